import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HypothesisCache } from '../../../server/src/translation/cache';
import { scratchFolder } from '../../cli/run';
import { hypothesis } from './scripted';

const result = (text: string) => [hypothesis(text)];
const filesOf = (folder: string) => readdirSync(folder).map((name) => join(folder, name));
const newFolder = () => join(scratchFolder(), 'cache', 'hypotheses');

test('another process finds a result, but only under the same fingerprint and input', () => {
  const folder = newFolder();
  new HypothesisCache(folder).set('one', 'a-na', result('to Šamaš\n\u2028'));
  const other = new HypothesisCache(folder);
  expect(other.get('one', 'a-na')).toEqual(result('to Šamaš\n\u2028'));
  expect(other.get('two', 'a-na')).toBeUndefined();
  expect(other.get('one', 'i-na')).toBeUndefined();
});

test.skipIf(process.platform === 'win32')('only the user can read it, and it holds no source text', () => {
  const folder = newFolder();
  new HypothesisCache(folder).set('one', 'unpublished', result('to'));
  const [file] = filesOf(folder);
  expect([statSync(folder).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
  expect(readFileSync(file, 'utf8')).not.toContain('unpublished');
});

test('a record that is torn or altered is a miss, and can be written again', () => {
  for (const damage of [(log) => log.slice(0, -9), (log) => log.replace('king', 'kong')]) {
    const folder = newFolder();
    const cache = new HypothesisCache(folder);
    cache.set('one', 'LUGAL', result('king'));
    const [file] = filesOf(folder);
    writeFileSync(file, damage(readFileSync(file, 'utf8')));
    expect(cache.get('one', 'LUGAL')).toBeUndefined();
    cache.set('one', 'LUGAL', result('king'));
    appendFileSync(file, '\n0123 half a rec');
    expect(cache.get('one', 'LUGAL')).toEqual(result('king'));
  }
});

test('it stays within its bound and keeps the newest', () => {
  const folder = newFolder();
  const bound = 256 * 1000;
  const cache = new HypothesisCache(folder, bound);
  for (let line = 0; line < 4000; line++) cache.set('one', `line ${line}`, result(`English ${line}`));
  expect(filesOf(folder).reduce((sum, file) => sum + statSync(file).size, 0)).toBeLessThan(bound);
  expect(cache.get('one', 'line 3999')).toEqual(result('English 3999'));
  expect(cache.get('one', 'line 0')).toBeUndefined();
});

test('a folder that cannot be made costs only the cache', () => {
  const cache = new HypothesisCache(join(scratchFolder({ file: '' }), 'file', 'cache'));
  cache.set('one', 'LUGAL', result('king'));
  expect(cache.get('one', 'LUGAL')).toBeUndefined();
});
