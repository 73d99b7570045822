import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tabletsOf } from '../../models/training/corpus';
import { parse } from '../../server/src/atf/parse';
import { textAt } from '../../server/src/atf/positions';
import { totalProblems } from '../../server/src/features/accounts/totals';
import { installed } from '../../server/src/folders';
import { profileOf } from '../../server/src/lexicon/profile';
import { objectionsTo } from '../../server/src/translation/checks/objections';
import { stretchesOf } from '../../server/src/translation/stretches';
import { share } from './lemmatised';

// The test set has more pairs whose English starts or ends in the next pair, which the checks rightly object to.
test.each([
  ['dev', 0.02],
  ['test', 0.03],
])('the checks seldom object to the editors’ own English in %s', (split, most) => {
  // A pair in two languages cannot be divided between its stretches.
  const pairs = [...tabletsOf(split)].flatMap(({ text, segments }) =>
    segments.flatMap(({ lines, english }) => {
      const stretches = stretchesOf(text, lines);
      return stretches.length === 1 ? [objectionsTo(stretches[0], profileOf(text))(english)] : [];
    }),
  );
  expect(pairs.length).toBeGreaterThan(2000);
  for (const kind of ['name', 'number', 'negation'])
    share(kind, pairs, (found) => found.some((each) => each.kind === kind));
  expect(share('any objection', pairs, (found) => found.length > 0)).toBeLessThan(most);
});

test('hints on totals are few, and spare accounts with a grand total or with totals that resume', () => {
  const folder = installed('../shared/atf/cdli/sumerian');
  const hinted = readdirSync(folder).flatMap((name) => {
    const file = parse(readFileSync(`${folder}/${name}`, 'utf8'));
    return totalProblems(file).map(({ range }) => textAt(file, range.start.line).header.id);
  });
  console.log(`${hinted.length} hints`);
  expect(hinted).toEqual(expect.arrayContaining(['P108546', 'P118359', 'P127988', 'P317339']));
  expect(hinted.filter((id) => ['P108575', 'P108663', 'P109333'].includes(id))).toEqual([]);
  expect(hinted.length).toBeLessThan(60);
});
