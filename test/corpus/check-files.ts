import { readFileSync } from 'node:fs';

const FOLDER = '../shared/atf';

/** The real ATF files, as their index lists them. */
export function sharedFiles() {
  const [, ...rows] = readFileSync(`${FOLDER}/INDEX.tsv`, 'utf8').trim().split('\n');
  return rows.map((row) => {
    const [path, , status, expected = ''] = row.split('\t');
    const collection = path.split('/').slice(0, -1).slice(0, 2).join('/');
    return { path, status, expected, collection, read: () => readFileSync(`${FOLDER}/${path}`, 'utf8') };
  });
}
