import { expect, test } from 'vitest';
import { parse } from '../../../server/src/atf/parse';
import { type ExportOptions, exported } from '../../../server/src/features/edition/export';
import { WordGlosses } from '../../../server/src/features/word-glosses';
import type { Translation, Unit } from '../../../server/src/translation/types';
import { sourceOfUnit } from '../../../server/src/translation/units';

const HEADER = '&X900001 = Test\n#project: test\n#atf: lang akk\n#atf: use unicode\n#atf: use mylines\n';

/** Says its source back. A line with `x` is doubtful, and one that is only a gap gets nothing. */
function echo(unit: Unit): Translation {
  const source = sourceOfUnit(unit);
  const common = { language: 'akk', parts: [] };
  if (source === '[...]') return { ...common, english: null, reason: 'Too little is left.' };
  const judged = source.includes('x')
    ? ({ confidence: 0.2, shade: 'poor' } as const)
    : ({ confidence: 0.9, shade: 'high' } as const);
  return { ...common, ...judged, english: `EN ${source}`, calibrated: true, reasons: [], doubts: [], alternatives: [] };
}

async function output(source: string, options: Partial<ExportOptions> = {}, name = 'a.atf') {
  let all = '';
  const defaults: ExportOptions = {
    format: 'html',
    layout: { view: 'lines', cuneiform: false },
    cuneiformFont: '',
    glosses: new WordGlosses(),
    translate: async (units) => units.map(echo),
  };
  for await (const piece of exported([{ name, file: parse(source) }], { ...defaults, ...options })) all += piece;
  return all;
}

const bodyOf = (page: string) => page.slice(page.indexOf('<main'), page.indexOf('</main>'));
const all = (page: string, pattern: RegExp) => [...bodyOf(page).matchAll(pattern)].map((match) => match[1]);

test('surfaces, columns, rulings, breaks and notes are set, and comments are not published', async () => {
  const page = await output(
    `${HEADER}@tablet\n@obverse\n@column 2'\n1. a-na\n# private\n#note: See @i{below}.\n$ double ruling\n$ (rest lost)\n@left\n1. um-ma\n`,
  );
  expect(all(page, /<h[34]>(.*?)<\/h/g)).toEqual(['Obverse', 'Column ii′', 'Left edge']);
  expect(all(page, /<hr class="(.*?)"/g)).toEqual(['double']);
  expect(all(page, /<p class="(?:state|note)".*?>(.*?)<\/p>/g)).toEqual(['See below.', 'rest lost']);
  expect(page).not.toContain('private');
});

test("an editor's translation follows the last line that it covers, told apart from the machine's", async () => {
  const page = await output(
    `${HEADER}@obverse\n1. a-na\n#tr.de: zu\n2. LUGAL\n3. EN-ia\n@translation labeled en project\n@(o 2 - o 3) the king, my lord\n\n@(r 9) astray\n`,
  );
  expect(all(page, /<span class="words".*?>(.*?)<\/span>/g)).toEqual([
    'EN a-na',
    'zu',
    'EN LUGAL',
    'EN EN-ia',
    'the king, my lord',
  ]);
  expect(all(page, /class="note".*?>(.*?)</g)).toEqual(['(r 9) astray']);
  expect(all(page, /class="credit">(.*?) </g)).toEqual(['Editor · German', 'Editor · o 2–3']);
  expect(all(page, /class="unseen">(Machine English)/g)).toHaveLength(3);
});

test("a draft is printed only once it differs from the machine's English", async () => {
  const mark = '# machine draft (Emebal)';
  const page = await output(`${HEADER}1. a-na\n#tr.en: EN a-na\n${mark}\n2. LUGAL\n#tr.en: king\n${mark}\n`);
  expect(all(page, /<span class="words".*?>(.*?)<\/span>/g)).toEqual(['EN a-na', 'EN LUGAL', 'king']);
  expect(all(page, /class="credit">(.*?) </g)).toEqual(['Machine draft in the file']);
});

test("a text with no title has its file's name", async () => {
  expect(all(await output('1. a-na', {}, 'fragments/K.1.atf'), /<h2><bdi>(.*?)</g)).toEqual(['K.1.atf']);
});

test('the strip names the doubtful lines, and a reason is printed once', async () => {
  const page = await output(`${HEADER}@obverse\n1. a-na\n2'. x LUGAL\n3. [...]\n4. [...]\n`);
  expect(page).toContain('aria-label="Doubtful: 1 of 4. o 2′"');
  expect(all(page, /class="(reason|unseen)">Too little/g)).toEqual(['reason', 'unseen']);
});

test("the interlinear view prefers the file's own lemma", async () => {
  const layout = { view: 'interlinear', cuneiform: false } as const;
  const page = await output(`${HEADER}1. a-na LUGAL\n#lem: ana[to]PRP; malku[prince]N\n`, { layout });
  expect(all(page, /class="meaning">(.*?) </g)).toEqual(['to', 'prince']);
});

test('the interlinear view gives the value beneath the numerals of a quantity', async () => {
  const layout = { view: 'interlinear', cuneiform: false } as const;
  const page = await output('&X900001 = Test\n#atf: lang sux\n1. 3(gesz2) 2(u) udu\n', { layout });
  expect(all(page, /class="meaning">(.*?) </g)).toEqual(['200', 'sheep']);
  expect(page).toContain('3(geš₂) 2(u) </span>');
});

test('the font is embedded only with cuneiform, and its name cannot leave the style', async () => {
  const source = `${HEADER}1. LUGAL\n`;
  expect(await output(source)).not.toContain('@font-face');
  const cuneiformFont = '"}</style><script>';
  const page = await output(source, { layout: { view: 'lines', cuneiform: true }, cuneiformFont });
  expect(page).toContain('data:font/woff2;base64,');
  expect(bodyOf(page)).toMatch(/standard sign forms.*𒈗/s);
  expect(page.match(/<\/style|<script/g)).toEqual(['</style']);
});

test.each(['lines', 'passages', 'interlinear'] as const)(
  'markup stays text wherever it stands, in %s',
  async (view) => {
    const bad = `"'><img/src=x/onerror=f()>`;
    const source = [
      `&X${bad} = ${bad}`,
      `#atf: lang ${bad}`,
      ...['#note:', '@surface', '@h1', '$', '$ ruling', '', '1. a-na', '#lem:', '#tr.en:', '2. ($'].map(
        (start) => `${start} ${bad}`,
      ),
      `${bad}. LUGAL`,
      `#lem: ${bad}[${bad}]N`,
      `@translation labeled ${bad} project`,
      `@(1) ${bad}`,
    ].join('\n');
    const page = await output(source, { layout: { view, cuneiform: true } });
    expect(page).toContain('&lt;img');
    expect(page).not.toMatch(/<img|"'/);
  },
);

test('a file saved with CRLF, a byte order mark and decomposed letters gives the same page', async () => {
  const source = `${HEADER}1. ša₂ ṭe₄-mu\n#tr.en: of the report\n`;
  const translate = async (units: readonly Unit[]) =>
    units.map((): Translation => ({ english: null, language: 'akk', reason: 'No.', parts: [] }));
  const saved = `\ufeff${source.normalize('NFD').replaceAll('\n', '\r\n').trimEnd()}`;
  expect(await output(saved, { translate })).toBe(await output(source, { translate }));
});

test('CSV has a row for each line, with quotes doubled', async () => {
  const table = await output(`${HEADER}@obverse\n1. a-na\n#tr.en: to "him", I said\n2. [...]\n`, { format: 'csv' });
  expect(table.split('\r\n')).toEqual([
    '\ufefffile,text,name,line,label,language,transliteration,machine translation,confidence,remarks,own translation',
    'a.atf,X900001,Test,7,o 1,akk,a-na,EN a-na,0.90,,"to ""him"", I said"',
    'a.atf,X900001,Test,9,o 2,akk,[...],,,Too little is left.,',
    '',
  ]);
});

test('no CSV cell starts a formula', async () => {
  const table = await output(
    '&X900001 = =1+1\n#atf: lang akk\n1. -ma\n#tr.en: +SUM(A1)\n',
    { format: 'csv' },
    '@a.atf',
  );
  expect(table.split('\r\n')[1]).toBe("'@a.atf,X900001,'=1+1,3,1,akk,'-ma,EN -ma,0.90,,'+SUM(A1)");
});

test('nothing is given out if the model fails', async () => {
  const pieces = exported([{ name: 'a.atf', file: parse('1. a-na') }], {
    format: 'csv',
    layout: { view: 'lines', cuneiform: false },
    cuneiformFont: '',
    glosses: new WordGlosses(),
    translate: () => Promise.reject(new Error('damaged')),
  });
  await expect(pieces[Symbol.asyncIterator]().next()).rejects.toThrow('damaged');
});
