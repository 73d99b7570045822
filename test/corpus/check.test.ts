import { describe, expect, test } from 'vitest';
import { check } from '../../server/src/atf/checks/check';
import { sourceOfFile } from '../../server/src/atf/edits';
import { parse } from '../../server/src/atf/parse';
import { signCheck } from '../../server/src/lexicon/sign-check';
import { sharedFiles } from './check-files';

const files = sharedFiles();
const problemsOf = (file) => check(file, { signs: signCheck });
const errorRows = (file) =>
  new Set(
    problemsOf(file)
      .filter(({ severity }) => severity === 'error')
      .map(({ range }) => range.start.line + 1),
  );

test('what ORACC’s server accepts has no error', () => {
  const valid = files.filter(({ status }) => status === 'valid-server');
  expect(valid.length).toBeGreaterThan(0);
  for (const { path, read } of valid) expect([...errorRows(parse(read()))], path).toEqual([]);
});

test('the recorded errors are found, and no others', () => {
  for (const { path, expected, read } of files.filter(({ status }) => status === 'known-errors')) {
    const rows = expected
      .split('; ')
      .filter(Boolean)
      .map((entry) => Number.parseInt(entry, 10));
    expect([...errorRows(parse(read()))], path).toEqual(rows);
    expect(problemsOf(parse(read())).length, path).toBeGreaterThan(0);
  }
});

test('under 0.5% of each published collection’s lines have an error, and each tree gives back its source', () => {
  const totals = new Map();
  for (const { collection, status, read } of files) {
    const source = read();
    const file = parse(source);
    expect(sourceOfFile(file) === source).toBe(true);
    if (status !== 'published') continue;
    const [errors, rows] = totals.get(collection) ?? [0, 0];
    totals.set(collection, [errors + errorRows(file).size, rows + file.rows.length]);
  }
  console.log([...totals].map(([name, [errors, rows]]) => `${name}: ${errors} of ${rows} lines`).join('\n'));
  for (const [name, [errors, rows]] of totals) expect(errors / rows, name).toBeLessThan(0.005);
});

describe('a slip planted in a real text is reported on its line', () => {
  let seed = 1;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  const put = (source, start, end, text) => source.slice(0, start) + text + source.slice(end);
  const main = (line) => line.kind === 'text' && line.stream === 'main' && line.number;
  const replacing = (pattern, text, fits) => (line) => {
    const found = fits(line) && pick([...line.source.matchAll(pattern)]);
    return found && put(line.source, found.index, found.index + found[0].length, text);
  };
  const atSign = (fits, change) => (line) => {
    const sign = main(line) && pick(line.content.words.flatMap((word) => word.signs).filter(fits));
    return sign && change(line.source, sign);
  };
  /** Each gives the line with the slip, or nothing where it does not fit. */
  const SLIPS = {
    'no dot after the line number': (line) => main(line) && put(line.source, line.number.end, line.number.end + 1, ''),
    '@revrese': replacing(/^@reverse/g, '@revrese', () => true),
    '$ rest brokn': replacing(/(?<=^\$[^(]*)broken/g, 'brokn', (line) => line.kind === 'state' && !line.block),
    '#tr.en without its colon': replacing(/^#tr\.en:/g, '#tr.en', () => true),
    'unclosed {': replacing(/\}/g, '', main),
    'a- -na': replacing(/(?<=[a-z])-(?=[a-z])/g, '- -', main),
    'unclosed [': replacing(/\]/g, '', main),
    'unopened ]': replacing(/\[/g, '', main),
    '# inside [ ]': atSign(
      (sign) => sign.marks === 1 && sign.kind === 'value',
      (source, { end }) => put(source, end, end, '#'),
    ),
    tuu: atSign(
      (sign) => sign.kind === 'value' && !sign.marks && !sign.qualifier,
      (source, { start, end }) => put(source, start, end, 'tuu'),
    ),
    'repeated line number': (line, above) =>
      main(line) && main(above) && put(line.source, 0, line.number.end, above.source.slice(0, above.number.end)),
    'too few lemmas': (line) =>
      line.kind === 'lemmas' && line.entries.length > 1 && line.source.slice(0, line.entries.at(-2).end),
    'label that does not exist': (line) =>
      line.kind === 'translation' &&
      line.block &&
      line.labels[0] &&
      put(line.source, line.labels[0].start, line.labels[0].end, line.source[0] === '@' ? 'o 999' : '999'),
  };
  // A file first, then a text, so that the large CDLI files do not crowd out the rest.
  const pool = files
    .filter(({ status, path }) => /published|parses|valid/.test(status) && !/chunk_[1-8]/.test(path))
    .map(({ read }) =>
      parse(read())
        .texts.filter((text) => text.lines.length < 600)
        .map((text) => text.lines),
    )
    .filter((texts) => texts.length);
  const count = (source, rows) =>
    problemsOf(parse(source)).filter(
      ({ severity, range }) => severity !== 'hint' && range.start.line >= rows[0] && range.start.line <= rows[1],
    ).length;

  test.each(Object.entries(SLIPS))('%s', (name, slip) => {
    const missed = [];
    let planted = 0;
    while (planted < 200) {
      const lines = pick(pick(pool));
      const at = pick([...lines.keys()]);
      const changed = at > 0 && slip(lines[at], lines[at - 1]);
      if (!changed) continue;
      planted++;
      const sources = lines.map((line) => line.source);
      const first = lines[at].row - lines[0].row;
      const rows = [first, first + changed.split('\n').length - 1];
      if (count(sources.with(at, changed).join('\n'), rows) <= count(sources.join('\n'), rows)) missed.push(changed);
    }
    console.log(`${name}: ${planted - missed.length} of ${planted}`, missed.slice(0, 4));
    expect(missed.length).toBeLessThanOrEqual(planted * 0.05);
  });
});
