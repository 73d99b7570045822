import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emebal, jsonLines, scratchFolder } from './run';

const LETTER = `&X000001 = A letter
#atf: lang akk-x-neoass
#atf: use unicode
@tablet
@obverse
1. a-na LUGAL EN-ia
#tr.en: To His Majesty
2. [ARAD-ka {m}ki-ṣir]
3. [x x x]
$ single ruling
4. lu DI-mu a-na
 LUGAL EN-ia
`;
const json = async (input: string | Uint8Array, flags: string[] = [], env = {}) =>
  jsonLines((await emebal(['translate', '-', '--format', 'json', ...flags], { input, env })).stdout);

test('JSON has one object a line, in order, with the English of the model', async () => {
  const records = await json(LETTER);
  expect(records.map(({ firstLine, lastLine, label }) => [firstLine, lastLine, label])).toEqual([
    [6, 6, 'o 1'],
    [8, 8, 'o 2'],
    [9, 9, 'o 3'],
    [11, 12, 'o 4'],
  ]);
  expect(records[0]).toMatchObject({
    file: '-',
    text: 'X000001',
    language: 'akk',
    source: 'a-na LUGAL EN-ia',
    translation: expect.stringMatching(/king/),
    parts: [{ language: 'akk', input: 'akk: a-na LUGAL EN-ia', output: expect.stringMatching(/king/) }],
  });
  expect(records[0].confidence).toBeGreaterThan(0);
  expect(records[0].confidence).toBeLessThan(1);
  expect(records[1].translation).toMatch(/^\[[^[\]]+\]$/);
  expect(records[2]).toMatchObject({ translation: null, reason: expect.any(String), parts: [] });
});

test('passages cover every line once and stop at a ruling', async () => {
  const records = await json(LETTER, ['--by', 'passage']);
  expect(records[0].firstLine).toBe(6);
  expect(records.slice(-2).map(({ lastLine }) => lastLine)).toEqual([9, 12]);
});

test('a file as people save it gives the same result', async () => {
  const saved = `\ufeff${LETTER.normalize('NFD').replaceAll('\n', '\r\n').replace('. a-na LUGAL', '.\ta-na\u00a0LUGAL').trimEnd()}`;
  const results = (await Promise.all([json(LETTER), json(saved)])).map((records) =>
    records.map(({ source: _, ...rest }) => rest),
  );
  expect(results[1]).toEqual(results[0]);
});

test('the cache changes nothing, even when it is damaged, and --no-cache leaves none', async () => {
  const env = { EMEBAL_HOME: scratchFolder() };
  const folder = join(env.EMEBAL_HOME, 'cache', 'hypotheses');
  const uncached = await json(LETTER, ['--no-cache'], env);
  expect(existsSync(folder)).toBe(false);
  expect(await json(LETTER, [], env)).toEqual(uncached);
  expect(await json(LETTER, [], env)).toEqual(uncached);
  expect(readdirSync(folder).length).toBeGreaterThan(0);
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), Buffer.alloc(300, name));
  expect(await json(LETTER, [], env)).toEqual(uncached);
});

test('text names the tablet, says that it is machine output, and shows a guessed language', async () => {
  const { stdout } = await emebal(['translate', '-'], { input: 'a-na LUGAL EN-ia\n' });
  expect(stdout).toMatch(/^- \(machine translation, read as Akkadian\)\nline 1 +\w+ +.*king/);
});

test("ATF gains drafts that are valid, keeps the scholar's English, and a second run adds nothing", async () => {
  const { stdout } = await emebal(['translate', '-', '--format', 'atf'], { input: LETTER });
  expect(stdout.match(/^#tr\.en:/gm)).toHaveLength(3);
  expect(stdout).toContain('1. a-na LUGAL EN-ia\n#tr.en: To His Majesty\n2.');
  expect(jsonLines((await emebal(['check', '-', '--format', 'json'], { input: stdout })).stdout)).toEqual(
    jsonLines((await emebal(['check', '-', '--format', 'json'], { input: LETTER })).stdout),
  );
  expect((await emebal(['translate', '-', '--format', 'atf'], { input: stdout })).stdout).toBe(stdout);
});

test('files come out in their order, and one that is unreadable does not stop the rest', async () => {
  const many = Array.from({ length: 300 }, (_, at) => `${at + 1}. ${(at % 40) + 1} UDU`).join('\n');
  const cwd = scratchFolder({ 'a.atf': many, 'b.atf': new Uint8Array([0xff, 0]), 'c.atf': LETTER });
  const { code, stdout, stderr } = await emebal(['translate', '.', '--format', 'json'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('b.atf')]);
  expect(jsonLines(stdout).map(({ file, firstLine }) => `${file} ${firstLine}`)).toEqual([
    ...Array.from({ length: 300 }, (_, at) => `a.atf ${at + 1}`),
    ...[6, 8, 9, 11].map((line) => `c.atf ${line}`),
  ]);
});

test.each([
  [['--by', 'word'], 2],
  [['--cuneiform'], 2],
  [['--model', '/no/such/model'], 3],
])('%s gives one message and exit %i', async (flags, exit) => {
  const { code, stdout, stderr } = await emebal(['translate', '-', ...flags], { input: LETTER });
  expect([code, stdout, stderr.trim().split('\n').length]).toEqual([exit, '', 1]);
});

test('a line that only starts a formula is not finished', async () => {
  const lines = ['dub-sar', 'nu-banda3', 'sagi', 'lugal an-ub-da limmu2-ba-ke4'];
  const sumerian = await json(
    `&X1 = Seal\n#atf: lang sux\n${lines.map((line, at) => `${at + 1}. ${line}\n`).join('')}`,
  );
  const akkadian = await json('&X2 = Letter\n#atf: lang akk\n1. a-na LUGAL\n2. lu DI-mu\n');
  const letters = ({ translation }) => translation.toLowerCase().replace(/\bthe\b|[^a-z]/g, '');
  expect([...sumerian, ...akkadian].map(letters)).toEqual([
    'scribe',
    'overseer',
    'cupbearer',
    'kingoffourquarters',
    'toking',
    'goodhealth',
  ]);
});
