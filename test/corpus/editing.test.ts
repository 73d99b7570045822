import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { labelReferences } from '../../server/src/atf/alignment';
import { convert } from '../../server/src/atf/convert';
import { applyEdits } from '../../server/src/atf/edits';
import { renumber } from '../../server/src/atf/numbering-renumber';
import { parse } from '../../server/src/atf/parse';
import { Mark } from '../../server/src/atf/tree';
import { filesAt } from '../../server/src/features/atf-files';
import { installed } from '../../server/src/folders';

const paths = await filesAt(installed('../shared/atf'));
const read = (path: string) => parse(readFileSync(path, 'utf8'));
const linesOf = (file) => file.texts.flatMap((text) => text.lines);
const to = (convention, file) => parse(applyEdits(file, convert(file, convention).edits));

/** The pairs that differ, few enough to print. */
const differences = (a: readonly string[], b: readonly string[]) =>
  a.flatMap((each, at) => (each === b[at] ? [] : [[each, b[at]]])).slice(0, 5);

/** What a line says, in a form that no conversion may change. */
function meaningOf(line): string {
  if (line.kind !== 'text') return line.source;
  const signs = line.content.words.flatMap((word) => word.signs.filter(({ kind }) => kind !== 'letters'));
  const harmed = Mark.Broken | Mark.PartlyBroken | Mark.Damaged;
  const said = signs.map((sign) =>
    [sign.reading, sign.qualifier, sign.modifiers, sign.marks & harmed ? '#' : ''].join(''),
  );
  return `${line.label} ${said.join(' ').replaceAll('ŋ', 'g').replaceAll('Ŋ', 'G')}`;
}

const meanings = (file) =>
  linesOf(file)
    .map(meaningOf)
    .filter((line) => !/^#atf: *use +(?:unicode|legacy)\s*$/.test(line));

test('ASCII → Unicode → ASCII is stable on every file, and only spelling changes on the way', () => {
  expect(paths.length).toBeGreaterThan(500);
  for (const path of paths) {
    const original = read(path);
    const ascii = to('ascii', original);
    const unicode = to('unicode', ascii);
    expect.soft(differences(ascii.rows, to('ascii', unicode).rows), path).toEqual([]);
    expect.soft(differences(meanings(original), meanings(unicode)), path).toEqual([]);
  }
});

test('accents say the same as indices', () => {
  for (const path of paths.filter((each) => !each.includes('sumerian'))) {
    const original = read(path);
    expect.soft(differences(meanings(original), meanings(to('accents', original))), path).toEqual([]);
  }
});

test('after renumbering, each translation names the line that it named before', () => {
  const targets = (file) =>
    file.texts.flatMap((text) => labelReferences(text).map(({ line, target }) => `${line.row} → ${target?.row}`));
  let moved = 0;
  for (const path of paths.filter((each) => !each.includes('sumerian'))) {
    const file = read(path);
    const results = file.texts.map((text) => renumber(text)).filter(({ repeated }) => repeated.length === 0);
    moved += results.reduce((sum, { labels }) => sum + labels, 0);
    const after = targets(
      parse(
        applyEdits(
          file,
          results.flatMap(({ edits }) => edits),
        ),
      ),
    );
    const named = targets(file).map((target, at) => (target.endsWith('undefined') ? after[at] : target));
    expect.soft(differences(named, after), path).toEqual([]);
  }
  expect(moved).toBeGreaterThan(0);
});
