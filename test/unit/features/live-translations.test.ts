import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { parse, reparse } from '../../../server/src/atf/parse';
import { ModelError } from '../../../server/src/errors';
import { InlineView } from '../../../server/src/features/inline-english';
import { flowed } from '../../../server/src/features/inline-flow';
import { lineHover } from '../../../server/src/features/line-hover';
import { LiveTranslations } from '../../../server/src/features/live-translations';
import { nextDoubtful } from '../../../server/src/features/next-doubtful';
import { TranslationMemory } from '../../../server/src/features/translation-memory';
import { Workspace } from '../../../server/src/features/workspace';
import { unitsIn } from '../../../server/src/translation/units';
import { span } from '../../lsp/client';
import { CHOICE, hypothesis, linesOf, scripted, tablet } from '../translation/scripted';

const BY_LINE = { by: 'line', preferMachine: false } as const;
const numbered = (count: number) => Array.from({ length: count }, (_, at) => `${at + 1} UDU`);
const all = (file) => unitsIn(file, 0, file.rows.length, 'line');

function editor(script = (input) => [input.replace('akk: ', '').toLowerCase()], others: string[] = []) {
  const engine = scripted(script);
  const live = new LiveTranslations(engine);
  live.configure(CHOICE);
  const open = new Map(others.map((source, at) => [`file:///${at}.atf`, { uri: '', version: 1, file: parse(source) }]));
  const memory = new TranslationMemory(new Workspace(open));
  const view = new InlineView(live, memory);
  const drawn = (file, options = BY_LINE) => view.lines(file, [[0, 99]], options);
  const idle = () => vi.waitFor(() => expect(live.status().waiting).toBe(0));
  return { live, memory, drawn, idle, asked: () => engine.calls.flat() };
}

test("the cursor's line goes first and alone, then what is visible, then the rest", async () => {
  const { live, idle, asked } = editor();
  const units = linesOf(tablet(numbered(6)));
  live.want('rest', units, 'background');
  live.want('visible', units.slice(3, 5), 'visible');
  live.want('cursor', [units[4]], 'cursor');
  await idle();
  expect(asked().map((input) => Number(input.split(' ')[1]))).toEqual([5, 4, 1, 2, 3, 6]);
});

test('work that is no longer wanted is dropped', async () => {
  const { live, idle, asked } = editor();
  live.want('rest', linesOf(tablet(numbered(200))), 'background');
  live.onDidTranslate(() => asked().length > 0 && live.want('rest', [], 'background'));
  await idle();
  await setImmediate();
  expect(asked().length).toBeLessThan(40);
});

test('an edited line keeps its old English, as stale, and the others keep theirs wherever they move', async () => {
  const { live, drawn } = editor();
  let file = parse(tablet(['a-na LUGAL', 'EN-ia']));
  await live.get(all(file));
  drawn(file);
  file = reparse(file, { range: span(4, 13), newText: ' GAL' });
  expect(drawn(file)).toMatchObject([
    { row: 4, text: 'a-na lugal', style: 'stale' },
    { row: 5, text: 'en-ia', style: expect.not.stringMatching('stale') },
  ]);
  file = reparse(file, { range: span(5), newText: '2. ṭup-pi\n' });
  expect(drawn(file).map(({ row, text }) => [row, text])).toEqual([
    [4, 'a-na lugal'],
    [6, 'en-ia'],
  ]);
});

test('the English stands in one column', async () => {
  const { live, drawn } = editor();
  const file = parse(tablet(['a-na LUGAL EN-ia', 'ṭup-pi'.normalize('NFD')]));
  await live.get(all(file));
  const [first, second] = drawn(file).map(({ row, indent }) => file.rows[row].normalize().length + indent);
  expect(second).toBe(first);
});

test('a guessed language is shown, and so is the reason why a text gets no English', async () => {
  const { live, drawn } = editor();
  const [bare, ugaritic] = [parse('a-na LUGAL EN-ia\nARAD-ka'), parse(tablet(['a-ta', 'a-na'], 'uga'))];
  await live.get([...all(bare), ...all(ugaritic)]);
  expect(drawn(bare).map(({ text }) => text)).toEqual(['a-na lugal en-ia  (Read as Akkadian.)', 'arad-ka']);
  expect(drawn(ugaritic)).toMatchObject([{ text: expect.stringContaining('Ugaritic') }]);
});

test('a failed model gives its message, and is tried again on demand', async () => {
  let broken = true;
  const { live } = editor(() => (broken ? Promise.reject(new ModelError('It broke.')) : ['king']));
  const units = linesOf(tablet('LUGAL'));
  expect(await live.get(units)).toMatchObject([{ english: null, failed: true, reason: 'It broke.' }]);
  expect(live.status().error).toBe('It broke.');
  broken = false;
  expect(await live.get(units)).toMatchObject([{ english: 'king' }]);
  expect(live.status().error).toBeUndefined();
});

test("a #tr line needs no more, a block's English stands at its first line, and a toggle shows the machine's", async () => {
  const { live, drawn } = editor();
  const interlinear = parse(`${tablet('a-na LUGAL')}#tr.en: To His Majesty\n2. EN-ia\n#tr.de: meinem Herrn\n`);
  const block = parse(`${tablet(['a-na LUGAL', 'EN-ia'])}@translation labeled en project\n@(o 1 - o 2) To my king\n`);
  await live.get([...all(interlinear), ...all(block)]);
  expect(drawn(interlinear)).toMatchObject([{ row: 6, text: 'en-ia' }]);
  expect(drawn(block)).toMatchObject([{ row: 4, text: 'To my king', style: 'own' }]);
  expect(drawn(block, { by: 'line', preferMachine: true }).map(({ text }) => text)).toEqual(['a-na lugal', 'en-ia']);
});

test("a long paragraph runs down beside its lines, and so does a passage's machine English", async () => {
  const prose = 'Good health to the king, my lord! May the great gods of heaven and earth bless the king, my lord!';
  const { live, drawn } = editor(() => [prose]);
  const source = tablet(['lu DI-mu a-na', 'LUGAL EN-ia DINGIR-MEŠ GAL-MEŠ ša', 'AN-e u KI-tim lik-ru-bu']);
  const block = drawn(parse(`${source}@translation labeled en project\n@(o 1 - o 3) ${prose}\n`));
  expect(block.map(({ row, mark }) => [row, mark])).toEqual([
    [4, '✎'],
    [5, '┆'],
  ]);
  expect(block.map(({ text }) => text).join(' ')).toBe(prose);

  const file = parse(source);
  const passages = await live.get(unitsIn(file, 0, 99, 'passage'));
  const pieces = drawn(file, { by: 'passage', preferMachine: false });
  expect(pieces.map(({ mark }) => mark)).toContain('┆');
  expect(pieces.map(({ text }) => text).join(' ')).toBe(passages.map(({ english }) => english).join(' '));
});

test('flowing loses no word and no doubt, and never takes more lines than it has', async () => {
  const word = fc.tuple(fc.stringMatching(/^[a-z]{1,70}$/), fc.boolean());
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 40 }), fc.integer({ min: 1, max: 6 }), (words, lines) => {
      const text = words.map(([each]) => each).join(' ');
      const doubts = [...text.matchAll(/\S+/g)]
        .filter((_, at) => words[at][1])
        .map(({ index, 0: each }) => ({ start: index, end: index + each.length, kind: 'name' as const }));
      const marked = (piece) => piece.doubts.map(({ start, end }) => piece.text.slice(start, end));
      const pieces = flowed({ text, doubts }, lines);
      expect(pieces.length).toBeLessThanOrEqual(lines);
      expect(pieces.map((piece) => piece.text).join(' ')).toBe(text);
      expect(pieces.flatMap(marked)).toEqual(marked({ text, doubts }));
    }),
    { seed: 1 },
  );
});

const EDITION = '&P000009 = Other\n#atf: lang akk\n@obverse\n1. a-na sza2-ri be-li2-ia\n#tr.en: To His Majesty\n';

test('a line translated elsewhere shows that translation and its source, in any spelling', () => {
  const { drawn } = editor(undefined, [EDITION]);
  expect(drawn(parse(tablet('a-na šá-ri# be-lí-ia')))).toMatchObject([
    { text: 'To His Majesty  (P000009 o 1)', style: 'own' },
  ]);
});

test('but a near match, or the same words restored, is only a parallel', () => {
  const { memory } = editor(undefined, [EDITION]);
  for (const unit of linesOf(tablet(['[a-na šá-ri] be-lí-ia', 'a-na šá-ri be-lí-ni']))) {
    expect(memory.exact(unit)).toBeUndefined();
    expect(memory.parallels(unit, [])).toMatchObject([{ english: 'To His Majesty', citation: 'P000009 o 1' }]);
  }
  expect(memory.parallels(linesOf(tablet('a-na E₂ il-lik'))[0], [])).toEqual([]);
});

test('markup and links in a translation stay text in the hover', async () => {
  const attack = '[x](command:evil) <img src=x> $(alert)';
  const { live, memory } = editor(
    () => ['king <b', 'lord](command:evil)'],
    [EDITION.replace('To His Majesty', attack)],
  );
  const [unit] = linesOf(tablet('a-na šá-ri be-lí-ia'));
  const [translation] = await live.get([unit]);
  const hover = lineHover({ unit, translation, accept: (wording) => ({ wording }) }, undefined, memory);
  expect(hover).toContain('Translated in');
  expect([...new Set(hover.match(/(?<!\\)\]\(command:[\w.]+/g))]).toEqual(['](command:emebal.acceptTranslation']);
  expect(hover).not.toMatch(/(?<!\\)[<$]/);
});

test("the next doubtful line skips the scholar's own, and comes round to the top", async () => {
  const { live } = editor(() => [hypothesis('something else', -3)]);
  const file = parse(`${tablet(['ta-ri-ma-ki', 'ba-ri-ma-ki'])}#tr.en: mine\n3. [...]\n`);
  expect(await nextDoubtful(file, 4, 'line', (units) => live.get(units))).toEqual(span(4, 3));
});
