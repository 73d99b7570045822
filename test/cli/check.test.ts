import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ACCOUNT, LETTER, ORACC } from '../unit/atf/parser/samples';
import { emebal, jsonLines, scratchFolder } from './run';

const BROKEN = `${ORACC}1. [a-na\n3. tuu\n`;

test('valid files print nothing and exit with 0', async () => {
  const folder = scratchFolder({ 'a.atf': LETTER, 'more/b.atf': ACCOUNT });
  expect(await emebal(['check', folder])).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('JSON has one problem a line, counted from 1, and errors exit with 1', async () => {
  const cwd = scratchFolder({ 'a.atf': BROKEN });
  const { code, stdout } = await emebal(['check', 'a.atf', '--format', 'json'], { cwd });
  expect(code).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { file: 'a.atf', line: 5, column: 4, endColumn: 5, severity: 'error', code: 'unclosed-bracket' },
    { line: 6, column: 1, endColumn: 2, severity: 'hint', code: 'numbering-gap' },
    { line: 6, column: 4, endColumn: 7, severity: 'error', code: 'unknown-sign' },
  ]);
});

test('codes can be turned off, and a hint is no failure', async () => {
  const { code, stdout } = await emebal(['check', '-', '--disable', 'unclosed-bracket,unknown-sign'], {
    input: BROKEN,
  });
  expect([code, stdout]).toEqual([0, '-:6:1: hint: Line 3 follows line 1. [numbering-gap]\n']);
});

test('UTF-16, as Word saves it, reads like UTF-8', async () => {
  const text = `\ufeff${BROKEN}4. ša₂-ṭir\n`;
  const inputs = [text, Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()];
  const [clean, ...others] = await Promise.all(inputs.map((input) => emebal(['check', '-'], { input })));
  expect(clean.code).toBe(1);
  expect(others).toEqual([clean, clean]);
});

test('a file past the limit is refused', async () => {
  const path = join(scratchFolder({ 'a.atf': BROKEN }), 'a.atf');
  truncateSync(path, 33 * 2 ** 20);
  expect(await emebal(['check', path])).toMatchObject({ code: 2, stderr: expect.stringContaining('32 MiB') });
});

test('the dialect can be chosen', async () => {
  const input = `${ORACC}$ end of side\n`;
  expect((await emebal(['check', '-'], { input })).code).toBe(1);
  expect((await emebal(['check', '-', '--dialect', 'ebl'], { input })).code).toBe(0);
});

test.each([[['missing.atf']], [['-', '--disable', 'no-such-code']], [['-', '--dialect', 'other']], [[]]])(
  'a wrong call exits with 2: %j',
  async (args) => {
    const { code, stdout, stderr } = await emebal(['check', ...args]);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).not.toBe('');
  },
);
