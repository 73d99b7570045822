import { type Genre, type Kind, type Period, periodOfDialect } from '../../../server/src/lexicon/kinds';

/**
 * What each source holds, by the start of its name. The first match counts. A language tag with a dialect overrides the
 * period.
 */
const SOURCES: readonly (readonly [RegExp, Period, Genre])[] = [
  [/^adsd/, 'Late Babylonian', 'astronomical'],
  [/amarna/, 'Middle Babylonian', 'letter'],
  [/^(cams-anzu|saao-saa03|caspo)/, 'Standard Babylonian', 'literary'],
  [/^(cams|ccpo|glass|ninmed|saao-saa08)/, 'Standard Babylonian', 'scholarly'],
  [/^ckst/, 'Middle Babylonian', 'royal'],
  [/^ctij/, 'Late Babylonian', 'legal'],
  [/^dcclt/, 'Old Babylonian', 'lexical'],
  [/^dccmt/, 'Old Babylonian', 'mathematical'],
  [/^(drehem|epsd2_ur3|mtaac|ur3_ur)/, 'Ur III', 'administrative'],
  [/^epsd2_literary/, 'Old Babylonian', 'literary'],
  [/^(epsd2_royal|etcsri|oracc_gudea)/, 'unknown', 'royal'],
  [/^hit_/, 'Hittite', 'unknown'],
  [/^oa_/, 'Old Assyrian', 'unknown'],
  [/^ob_list/, 'Old Babylonian', 'letter'],
  [/^obmc/, 'Old Babylonian', 'legal'],
  [/^(obta|rimanum)/, 'Old Babylonian', 'administrative'],
  [/^(ribo-babylon(6|7|8|10)|suhu)/, 'Neo-Babylonian', 'royal'],
  [/^ribo/, 'Middle Babylonian', 'royal'],
  [/^(riao|rinap)/, 'Neo-Assyrian', 'royal'],
  [/^saao-saa(17|18)/, 'Neo-Babylonian', 'letter'],
  [/^saao-saa(01|05|10|13|15|16|19|21)/, 'Neo-Assyrian', 'letter'],
  [/^saao-saa(02|06|12|14)/, 'Neo-Assyrian', 'legal'],
  [/^saao-saa(07|11|s2)/, 'Neo-Assyrian', 'administrative'],
  [/^saao-saa04/, 'Neo-Babylonian', 'scholarly'],
  [/^saao-saa09/, 'Neo-Assyrian', 'literary'],
  [/^saao-saa20/, 'Neo-Assyrian', 'ritual'],
];

export function kindOfSource(source: string, tag: string): Kind | undefined {
  const found = SOURCES.find(([pattern]) => pattern.test(source));
  return found && { period: periodOfDialect(tag) ?? found[1], genre: found[2] };
}

/** The volumes of one series hold different texts, so their counts add up. Two series of one kind may overlap. */
export function seriesOf(source: string): string {
  return /^(adsd|saao|cams|ri)(?!manum)/.exec(source)?.[0] ?? source;
}
