/** The places in a Sumerian word, in order, and the morphemes that can fill each. */

export interface Morpheme {
  /** As dictionaries cite it. */
  readonly form: string;
  readonly meaning: string;
  /** How it is spelt, anchored where the rest of the word starts. */
  readonly spelling: RegExp;
}

export type Slot = readonly Morpheme[];

function slots(...rows: (readonly (readonly [form: string, spelling: string, meaning: string])[])[]): Slot[] {
  return rows.map((row) =>
    row.map(([form, spelling, meaning]) => ({ form, meaning, spelling: new RegExp(spelling, 'y') })),
  );
}

export const VERBAL_PREFIXES = slots(
  [
    ['nu', 'nu|la(?=ba)|li(?=bi)', 'not'],
    ['ha', 'h[aeu]', 'let, or indeed'],
    ['ga', 'g[aui]', 'let me'],
    ['bara', 'bara(?=[mbne])', 'certainly not'],
    ['na', 'n[ae]', 'do not, or indeed'],
    ['ša', 'š[aiu]', 'indeed'],
    ['u', 'u', 'after'],
    ['i', '[ie]', 'finite prefix'],
    ['al', 'al$', 'stative prefix'],
    ['a', 'a', 'stative prefix'],
  ],
  [['nga', 'nga', 'also']],
  [
    ['m.ba', 'mma', 'ventive and middle'],
    ['m.bi', 'mm[ie]', 'ventive, and on it'],
    ['ma', 'ma', 'ventive, and to me'],
    ['mu', 'mu|mi(?=[nr]i)|m', 'ventive'],
    ['ba', 'ba', 'middle or passive'],
    ['bi', 'b[ie]', 'on it'],
  ],
  [
    ['na', 'na', 'to him or her'],
    ['ra', 'ra', 'to you, or out'],
    ['ne', 'ne', 'them'],
    ['n', 'n(?=[dtš])', 'him or her'],
    ['b', 'b(?=[dtš])', 'it'],
    ['e', 'e(?=[dtš])', 'you'],
  ],
  [['da', 'd[aei]', 'with']],
  [
    ['ta', 't[ae]|ra', 'from'],
    ['ši', 'š[ie]', 'towards'],
  ],
  [
    ['ni', 'n[ie]', 'in or on'],
    ['ri', 'ri', 'on you'],
  ],
  [
    ['n', 'n', 'he or she, him or her'],
    ['b', 'b', 'it, or they'],
    ['e', 'e', 'you'],
  ],
);

const ENCLITICS = slots(
  [
    ['ŋu', 'gu|g(?=a)', 'my'],
    ['zunene', 'zunene', 'your (pl.)'],
    ['zu', 'zu|z(?=a)', 'your'],
    ['anene', 'a?nene', 'their'],
    ['ani', 'a?ni|a?n(?=a)', 'his or her'],
    ['bi', 'b[ie]|b(?=a)', 'its, their, this'],
  ],
  [['ak', 'a?k(?=[ae])|a(?=[štdrg])', 'genitive']],
  [['ak', 'ak(?=[ae])', 'genitive']],
  [['ene', 'e?ne', 'plural']],
  [
    ['ra', 'ra|r$', 'dative'],
    ['še', 'še|[eau]?š$', 'terminative'],
    ['ta', 'ta', 'ablative'],
    ['da', 'da', 'comitative'],
    ['gin', 'gi[nm]', 'equative'],
    ['e', 'e|(?<=u.?)u', 'ergative or directive'],
    ['a', '(?<=k)a', 'locative'],
    ['a', 'a', 'locative, or genitive -a(k)'],
  ],
  [
    ['am', 'a?m$', 'copula, it is'],
    ['men', 'men$', 'copula, I am or you are'],
    ['meš', 'meš$', 'copula, they are'],
  ],
);

export const NOMINAL_SUFFIXES = ENCLITICS;

export const VERBAL_SUFFIXES = [
  ...slots(
    [['ed', '[eu]?d(?=[aei])', 'future or purpose']],
    [
      ['enden', '[eu]?nden', 'we or us'],
      ['enzen', '[eu]?nzen', 'you (pl.)'],
      ['ene', '[eu]?ne', 'they'],
      ['eš', '[eu]?š', 'they or them'],
      ['en', '[eu]?n(?![ie])', 'I or you'],
      ['e', 'e|(?<=u.?)u', 'he or she, imperfective'],
    ],
    [['a', 'a', 'nominaliser']],
  ),
  ...ENCLITICS,
];

/** The fewest morphemes that spell `sounds` from an offset to its end. */
export function morphemesOf(sounds: string, from: number, places: readonly Slot[], place = 0): Morpheme[] | undefined {
  if (from === sounds.length) return [];
  let best: Morpheme[] | undefined;
  for (let at = place; at < places.length; at++)
    for (const morpheme of places[at]!) {
      morpheme.spelling.lastIndex = from;
      if (!morpheme.spelling.test(sounds)) continue;
      const rest = morphemesOf(sounds, morpheme.spelling.lastIndex, places, at + 1);
      if (rest && (!best || rest.length + 1 < best.length)) best = [morpheme, ...rest];
    }
  return best;
}
