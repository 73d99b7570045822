import { describe, expect, it } from 'vitest';
import { tabletOf } from '../../../models/training/corpus';
import { Cutting } from '../../../models/training/data/cuts';
import { examplesOf } from '../../../models/training/data/example';
import { faultOf } from '../../../models/training/data/faults';
import { Linker } from '../../../models/training/data/links';
import { pairOf, pairsOf } from '../../../models/training/data/pairs';
import { withMatchingBrackets } from '../../../models/training/data/restorations';
import { seededRandom, Variations } from '../../../models/training/data/variations';
import { projectMaterial } from '../../../models/training/project';
import { draftEdits } from '../../../server/src/atf/drafts';
import { applyEdits } from '../../../server/src/atf/edits';
import { parse } from '../../../server/src/atf/parse';
import { scratchFolder } from '../../cli/run';

function example(source, en, domain = 'na-letters') {
  return examplesOf([
    tabletOf([{ text: 'X', collection: '', domain, lang: 'akk', lines: source.split(' | '), en }]),
  ])[0];
}

/** Sure links, each from an English word's index to a source word's. */
function linked({ lines, english }, ...pairs) {
  const width = lines.flat().length;
  const links = new Float32Array(width * english.length);
  for (const [j, i] of pairs) links[j * width + i] = 1;
  return links;
}

describe('the English of a pair', () => {
  it.each([
    ['[To the ki]ng, (5) my @i{lord}(?)', '[ To the king], my lord'],
    ['the ox ... [......], “he” said', 'the ox […], "he" said'],
    ['ox] and [ass', '[ ox] and [ ass]'],
    ['oxen (Rest destroyed)', 'oxen'],
  ])('%s is taught as %s', (published, target) => expect(pairOf(example('GU₄', published)).target).toBe(target));

  it('has its Old Assyrian fractions back', () => {
    expect(pairOf(example('TÚG', '4.8333 minas, 2 -cloths', 'old-assyrian')).target).toBe('4 5/6 minas, 2 cloths');
  });
});

describe('a pair is left out', () => {
  it.each([
    ['[x x]', 'oxen', 'no legible source'],
    ['GU₄ ANŠE UDU', '...', 'no English'],
    ['GU₄ ša EN', 'das Rind des Herrn', 'not English'],
    ['GU₄', 'the ox that the governor sent to the palace last year has not been fed since', 'English too long'],
    ['GU₄ ANŠE UDU ša a-na E₂.GAL il-li-ku-u-ni la e-ku-lu', 'Oxen.', 'English too short'],
    ['GU₄ MIN', 'a fattened ox', 'ditto spelt out'],
    ['GU₄ ša EN', "the lord's ox", undefined],
    ['[...] ma [...]', '[...]', undefined],
  ])('%s = %s: %s', (source, english, fault) => expect(faultOf(example(source, english))).toBe(fault));

  it('or counted as the root of its repeats', () => {
    const pairs = pairsOf(Array(4).fill(example('GU₄', 'ox')), () => {});
    expect(pairs).toEqual([{ weight: 2, source: 'akk: GU4', target: 'ox' }]);
  });
});

describe('cutting', () => {
  it('gives each line its own words, though English has its verb first', () => {
    const whole = example('GU₄ a-na EN | at-ti-din', 'I gave an ox to the lord.');
    const cutting = new Cutting(whole, linked(whole, [1, 3], [3, 0], [4, 1], [6, 2]));
    expect([0, 1].map((line) => pairOf(cutting.piece(line, line + 1)).target)).toEqual([
      'an ox to the lord.',
      'I gave',
    ]);
  });

  it('learns links from what stands together', () => {
    const names = { GU4: 'ox', ANŠE: 'ass', UDU: 'sheep', EN: 'lord' };
    const wordings = Object.keys(names).flatMap((a) =>
      Object.keys(names).flatMap((b) => {
        const { lines, english } = example(`${a} ${b}`, `${names[b]} ${names[a]}`);
        return { language: 'akk', source: lines[0], english };
      }),
    );
    const linker = new Linker();
    for (let round = 0; round < 6; round++) linker.learn(wordings);
    const [assToOx, assToAss] = linker.links(wordings[1]);
    expect(assToAss).toBeGreaterThan(2 * assToOx);
  });
});

describe('brackets', () => {
  const target = (pair, ...links) => pairOf(withMatchingBrackets(pair, linked(pair, ...links))).target;

  it('are carried over where an edition has them only in the source', () => {
    expect(target(example('GU₄ [ša EN]', 'ox of the lord'), [0, 0], [1, 1], [3, 2])).toBe('ox [ of the lord]');
  });

  it('go where the source is whole', () => expect(target(example('GU₄ EN', "[lord's] ox"))).toBe("lord's ox"));

  it("turn an editor's guess into a gap", () => {
    expect(target(example('GU₄ [x x]', 'oxen [died].'), [0, 0])).toBe('oxen […].');
  });
});

it('varies a number and its ordinal on both sides', () => {
  const { source, target } = pairOf(
    new Variations(seededRandom(2)).vary(example('UD.12.KAM 1 GU₄', 'On the 12th, 1 ox')),
  );
  const [, day] = /^akk: UD\.(\d+)\.KAM 1 GU4$/.exec(source);
  expect(day).not.toBe('12');
  expect(target).toMatch(new RegExp(`^On the ${day}(st|nd|rd|th), 1 ox$`));
});

it("fine-tunes on a project's English, and never on a machine draft", async () => {
  const atf = '&X000001 = A\n#atf: lang akk\n1. GU4\n#tr.en: ox\n2. UDU\n#tr.de: Schaf\n3. EN\n';
  const file = parse(atf);
  const last = file.texts[0].lines.findLast((line) => line.kind === 'text');
  const drafted = applyEdits(file, draftEdits(file, file.texts[0], [{ lines: [last], english: 'lord' }]));
  expect(drafted).toContain('lord');
  const { train } = await projectMaterial([scratchFolder({ 'a.atf': drafted })]);
  expect([...train].flatMap(({ segments }) => segments.map(({ english }) => english))).toEqual(['ox']);
});
