/** Builds `signs.tsv` from the ORACC Sign List: `npx tsx models/lexicon/build-signs.ts`. */
import { readFileSync, writeFileSync } from 'node:fs';
import { installed } from '../../server/src/folders';

interface Entry {
  readonly name: string;
  cuneiform: string;
  deprecated: boolean;
  readonly aliases: Set<string>;
  /** A deprecated value starts with `-`. */
  readonly values: Set<string>;
  readonly listNumbers: Set<string>;
  readonly formOf: Set<string>;
}

/** Fonts lack the private and the newest code points, which would show as boxes. */
const IN_FONTS = /^[\u{12000}-\u{1254F}]+$/u;
/** Spellings of whole words, such as `a-gar₃` and `{kaš}dida`, and normalised words are not readings of one sign. */
const NOT_A_READING = /^%\w+\/n|[-{]/;

const entries = new Map<string, Entry>();

function entryOf(name: string, deprecated: boolean): Entry {
  const entry = entries.get(name) ?? {
    name,
    cuneiform: '',
    deprecated,
    aliases: new Set(),
    values: new Set(),
    listNumbers: new Set(),
    formOf: new Set(),
  };
  entry.deprecated &&= deprecated;
  entries.set(name, entry);
  return entry;
}

const fields = readFileSync(installed('../shared/corpus/osl.asl'), 'utf8')
  .normalize()
  .split('\n')
  .map((line) => /^@(\S+)\s*(.*)/.exec(line.trim()))
  .flatMap((match) => (match ? [{ tag: match[1]!, rest: match[2]!, word: match[2]!.split(/\s/)[0]! }] : []));

for (const { tag, word } of fields) if (tag === 'sign' || tag === 'sign-') entryOf(word, tag === 'sign-');

let sign: Entry | undefined;
let open: Entry | undefined;
const values: { owner: Entry; value: string; ofForm: boolean }[] = [];
for (const { tag, rest, word } of fields) {
  if (tag === 'sign' || tag === 'sign-') open = sign = entries.get(word);
  else if (tag === 'end') open = sign = undefined;
  else if (tag === '@') open = sign;
  else if (tag === 'compoundonly' || tag === 'lref') entryOf(word, false);
  else if (!sign || !open) continue;
  else if (/^form[-+]?$/.test(tag)) {
    open = entryOf(word, tag === 'form-');
    open.formOf.add(sign.name);
  } else if (tag === 'aka' || tag === 'pname') open.aliases.add(word);
  else if (tag === 'ucun' && IN_FONTS.test(word)) open.cuneiform ||= word;
  else if (tag === 'list' && !word.startsWith('U+')) open.listNumbers.add(word.replace(/\?$/, ''));
  else if ((tag === 'v' || tag === 'v-') && !NOT_A_READING.test(rest)) {
    const value = (tag === 'v-' ? '-' : '') + rest.replace(/^%\S+\s+/, '').replace(/\?.*|\s.*/, '');
    values.push({ owner: open, value, ofForm: open !== sign });
  }
}

// A form may repeat a value of the sign that it stands for. The value belongs to the sign.
const ofSigns = new Set(
  values.filter(({ ofForm, value }) => !ofForm && !value.endsWith('ₓ')).map(({ value }) => value),
);
for (const { owner, value, ofForm } of values) if (!ofForm || !ofSigns.has(value)) owner.values.add(value);

const rows = [...entries.values()].map((entry) =>
  [
    (entry.deprecated ? '-' : '') + entry.name,
    entry.cuneiform,
    ...[entry.values, entry.aliases, entry.formOf, entry.listNumbers].map((set) => [...set].join(' ')),
  ].join('\t'),
);
writeFileSync(installed('models/lexicon/signs.tsv'), `${rows.join('\n')}\n`);
console.log(`${rows.length} signs and forms`);
