interface Determinative {
  /** The one reading that stands for all of its readings in a spelling key. */
  readonly key: string;
  readonly marks: string;
  /** The kind of name that it makes of any word. */
  readonly name?: string;
}

const LIST: readonly (readonly [readings: string, marks: string, name?: string])[] = [
  ['d dingir', 'a god', 'DN'],
  ['m 1 i p diš 1(diš)', 'a man’s name', 'PN'],
  ['f mi₂ munus sal', 'a woman, her name or her profession'],
  ['lu₂ lu₂v lu₂~v', 'a profession, a class of men or a people'],
  ['ki', 'a place', 'GN'],
  ['uru iri', 'a town', 'GN'],
  ['kur', 'a land or a mountain', 'GN'],
  ['hur.sag', 'a mountain', 'GN'],
  ['id₂ i₇', 'a river or a canal', 'WN'],
  ['mul mul₂', 'a star, a planet or a constellation', 'CN'],
  ['iti itu iti₂ itud', 'a month', 'MN'],
  // Unicode has no raised š, so `ᴳᴵˢ` stands for it.
  ['giš geš gis', 'a tree or a thing of wood'],
  ['gi', 'a reed or a thing of reed'],
  ['u₂', 'a plant'],
  ['sar nisig', 'a garden plant'],
  ['šim šem', 'an aromatic'],
  ['še', 'a grain'],
  ['zid₂ zi₃', 'a flour'],
  ['ninda', 'a bread'],
  ['kaš', 'a beer'],
  ['ga', 'a milk product'],
  ['na₄', 'a stone or a thing of stone'],
  ['im', 'a thing of clay, or a wind'],
  ['tu₁₅ tum₉ tumu', 'a wind'],
  ['sig₄', 'a brick'],
  ['dug', 'a vessel'],
  ['urudu uruda urud', 'a thing of copper or bronze'],
  ['zabar', 'a thing of bronze'],
  ['tug₂ tu₉', 'a textile or a garment'],
  ['gada gad', 'a thing of linen'],
  ['siki sig₂', 'a thing of wool'],
  ['kuš', 'a thing of leather'],
  ['uzu', 'a part of the body, or meat'],
  ['udu', 'a sheep or a goat'],
  ['gud gu₄', 'cattle'],
  ['anše', 'an equid or a camel, or a measure in homers'],
  ['mušen', 'a bird'],
  ['ku₆', 'a fish'],
  ['e₂', 'a building'],
  ['a.ša₃ a.šag₄', 'a field'],
  ['tul₂ pu₂', 'a well or a spring'],
];

const BY_READING = new Map<string, Determinative>(
  LIST.flatMap(([readings, marks, name]) => {
    const all = readings.split(' ');
    return all.map((reading) => [reading, { key: all[0]!.replace('.', ''), marks, name }] as const);
  }),
);

/** What stands between one pair of braces, if it is a determinative and not a complement or a plural sign. */
export function determinativeOf(readings: string): Determinative | undefined {
  return BY_READING.get(readings.toLowerCase().replaceAll('ŋ', 'g').replaceAll('-', '.'));
}
