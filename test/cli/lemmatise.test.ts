import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ORACC } from '../unit/features/marked';
import { emebal, scratchFolder } from './run';

test('prints the file with its #lem: lines, and all else as it was', async () => {
  const head = `\ufeff${ORACC}`.replaceAll('\n', '\r\n');
  const { code, stdout, stderr } = await emebal(['lemmatise', '-'], {
    input: `${head}1. a-na zu-qa-zu-qa {m}zu-qa-zu`,
  });
  expect(code).toBe(0);
  // The test's reader of standard output drops a byte-order mark.
  expect(stdout).toBe(`${head.slice(1)}1. a-na zu-qa-zu-qa {m}zu-qa-zu\r\n#lem: ana[to]PRP; X; PN`);
  expect(stderr).toMatch(/3 words: 1 unknown \(X\), 0 guessed/);
  expect((await emebal(['check', '-'], { input: stdout })).code).toBe(0);
});

test('follows the file’s own entries, those of --from, and a stated genre', async () => {
  const folder = scratchFolder({
    'a.atf': `${ORACC}1. zu-qa\n#lem: zuqu[a bird]N\n2. zu-qa zu-qi ŠE\n`,
    'project/akk.glo': '@lang akk\n@entry zuqû [a fish] N\n@form zu-qi\n@end entry\n',
  });
  const options = ['--from', join(folder, 'project'), '--genre', 'astronomical'];
  const { stdout } = await emebal(['lemmatise', join(folder, 'a.atf'), ...options]);
  expect(stdout).toContain('#lem: zuqu[a bird]N; zuqû[a fish]N; Addaru[');
});

test.each([
  [['--from', 'nowhere'], /nowhere: there is no such file/],
  [['--period', 'Jurassic'], /Neo-Assyrian/],
])('refuses %j', async (options, message) => {
  const { code, stdout, stderr } = await emebal(['lemmatise', '-', ...options], { input: '1. a-na' });
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});
