import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import type { TextLine } from '../../../server/src/atf/tree';
import { cuneiformOf } from '../../../server/src/features/edition/cuneiform';
import { joined, markupOf } from '../../../server/src/features/edition/html';
import { piecesOf } from '../../../server/src/features/edition/shades';
import { typeset } from '../../../server/src/features/edition/typeset';

const { header } = parse('&X900001 = Test').texts[0]!;

function lineOf(source: string, language = 'akk') {
  const [text] = parse(`&X900001 = Test\n#atf: lang ${language}\n1. ${source}\n`).texts;
  return text!.lines.find((line): line is TextLine => line.kind === 'text')!;
}

const set = (source: string, language = 'akk') =>
  markupOf(
    joined(
      typeset(lineOf(source, language), header, language).map((group) => group.html),
      ' ',
    ),
  ).replace(/<span class="logogram">(.*?)<\/span>/g, '<sc>$1</sc>');
const printed = (source: string, language?: string) => set(source, language).replace(/<.*?>/g, '');

test.each([
  ['akk', 'a-na LUGAL EN-ia', '<i>a-na</i> <sc>LUGAL</sc> <sc>EN</sc>-<i>ia</i>'],
  ['sux', 'lugal-e {d}en-lil2', 'lugal-e <sup>d</sup>en-lil₂'],
  ['akk', '_e2-gal_-szu', '<sc>E₂</sc>-<sc>GAL</sc>-<i>šu</i>'],
  ['akk', 'KUR{+ti} asz-szur{ki}', '<sc>KUR</sc><sup><i>ti</i></sup> <i>aš-šur</i><sup>ki</sup>'],
  ['hit', 'nu _%akk A-NA_ LUGAL-uš', '<i>nu</i> <i>A-NA</i> <sc>LUGAL</sc>-<i>uš</i>'],
  ['sux', 'e2 %akk bi-tum', 'e₂ <i>bi-tum</i>'],
  ['akk', '[a]-na? x', '[<i>a</i>]-<i>na</i><sup>?</sup> x'],
  ['akk', 'a-n[a]', '<i>a-n</i>[<i>a</i>]'],
  ['akk', 'a-na <$ma$>', '<i>a-na</i> <s><i>ma</i></s>'],
])('in %s, %s is set in the right faces', (language, source, expected) => {
  expect(set(source, language)).toBe(expected);
});

test.each([
  ['a#-na# be#-li2', '⸢a-na be⸣-li₂'],
  ['a#-[na] be#?-li2', '⸢a⸣-[na] ⸢be?⸣-li₂'],
  ['{d#}UTU# u', '⸢dUTU⸣ u'],
  ['⸢a-na⸣ x#', '⸢a-na⸣ ⸢x⸣'],
  ['<a>-na <<na>> [...]', '⟨a⟩-na «na» […]'],
  ['˹a–na˺ ⌈be⌉', '⸢a-na⸣ ⸢be⸣'],
  ['ᵐᵈPA', 'mdPA'],
  ['t[u]2 sz[a2]', 't[u]₂ š[a₂]'],
  ['qí-bi-ma a-ḫi KÙ.BABBAR', 'qí-bi-ma a-ḫi KÙ.BABBAR'],
  ['3(ban2) gir3!(GAR)', '3(ban₂) gir₃!(GAR)'],
  ['a-na ($ blank space $) szu', 'a-na (blank space) šu'],
  ['a-na^1^ szu', 'a-na1 šu'],
])('%s is printed %s', (source, expected) => {
  expect(printed(source)).toBe(expected);
});

test('Akkadograms are italic in a text that is only guessed to be Hittite', () => {
  const [text] = parse('nu A-NA LUGAL').texts;
  const groups = typeset(text!.lines[0] as TextLine, text!.header, 'hit');
  expect(markupOf(groups[1]!.html)).toBe('<i>A-NA</i>');
});

test('a decomposed letter, a tab and a no-break space print as the clean line does', () => {
  expect(set('šá\ta-ḫi\u00a0ṣa'.normalize('NFD'))).toBe(set('šá a-ḫi ṣa'));
});

test('whatever a line holds, each word is in a group and only our own elements come out', async () => {
  const piece = fc.constantFrom(
    ...'a na LUGAL 3(u) x ... - . [ ] { } < > # ? _ & " %sux <b> ($ $) |'.split(' '),
    ' ',
    ' ',
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const line = lineOf(pieces.join(''));
      const grouped = new Set(typeset(line, header, 'akk').flatMap((group) => group.words));
      expect(line.content.words.filter((word, index) => word.signs.length > 0 && !grouped.has(index))).toEqual([]);
      expect(set(pieces.join('')).replace(/<\/?(i|s|sc|sup|span( class="remark")?)>/g, '')).not.toMatch(/[<>"]/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('cuneiform leaves out what the editor supplied and fades what is restored', () => {
  const [word] = lineOf('<a>-[na]-LUGAL-x').content.words;
  expect(markupOf(cuneiformOf(word!.signs))).toBe('<span class="restored">𒈾</span>𒈗<span class="lost">×</span>');
});

test('doubts that overlap or are out of order cut the English without losing any', () => {
  const doubts = [
    { start: 8, end: 99 },
    { start: 0, end: 2 },
    { start: 1, end: 3 },
  ];
  expect(piecesOf('one two three', doubts)).toEqual([
    { text: 'one', doubtful: true },
    { text: ' two ', doubtful: false },
    { text: 'three', doubtful: true },
  ]);
});
