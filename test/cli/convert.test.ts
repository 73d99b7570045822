import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BIN, emebal, scratchFolder } from './run';

const file = (option: string, signs: string) =>
  `\ufeff&X000001 = Sample\r\n#project: test\r\n#atf: lang akk\r\n${option}1. ${signs}\r\n#tr.en: sza2`;

test('convert prints the file with nothing but its signs and options changed', () => {
  const printed = execFileSync(process.execPath, [BIN, 'convert', '-', '--to', 'unicode'], {
    input: file('', 'sza2 {lu2}SIPA'),
  });
  expect(printed.toString()).toBe(file('#atf: use unicode\r\n', 'ša₂ {lu₂}SIPA'));
});

test('the files of a folder do not run together', async () => {
  const folder = scratchFolder({ 'a.atf': '1. sza2', 'b.atf': '\ufeff1. u3\n' });
  expect((await emebal(['convert', folder, '--to', 'unicode'])).stdout).toBe('1. ša₂\n1. u₃\n');
});

test('it names the lines that ASCII cannot spell', async () => {
  const { code, stdout, stderr } = await emebal(['convert', '-', '--to', 'ascii'], { input: '1. ša\n2. %n šarrū' });
  expect([code, stdout]).toEqual([0, '1. sza\n2. %n šarrū']);
  expect(stderr).toContain('line 2');
});

test.each([[['-']], [['-', '--to', 'latin']], [['missing.atf', '--to', 'ascii']]])(
  '%j is a wrong call',
  async (args) => {
    expect(await emebal(['convert', ...args], { input: '' })).toMatchObject({ code: 2, stdout: '' });
  },
);
