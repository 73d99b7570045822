/** The editing aids on `../shared/atf`, in CPU time: `npx tsx test/bench/editing.ts`. */
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { URI } from 'vscode-uri';
import { convert } from '../../server/src/atf/convert';
import { renumber } from '../../server/src/atf/numbering-renumber';
import { parse } from '../../server/src/atf/parse';
import { catalogueLinksOf } from '../../server/src/features/catalogue-links';
import { Occurrences } from '../../server/src/features/occurrences';
import { outlineOf } from '../../server/src/features/outline';
import { semanticTokensOf } from '../../server/src/features/semantic-tokens';
import { signCompletions } from '../../server/src/features/sign-completion';
import { SignSearch, signsOfQuery } from '../../server/src/features/sign-search';
import { TextSymbols } from '../../server/src/features/text-symbols';
import { Workspace } from '../../server/src/features/workspace';
import { installed } from '../../server/src/folders';
import { signOf } from '../../server/src/lexicon/signs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

async function milliseconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

async function report(what: string, work: () => unknown, runs = 5): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await milliseconds(work));
  console.log(`| ${what} | ${times.sort((a, b) => a - b)[runs >> 1].toFixed(1)} ms |`);
}

function heap(): number {
  collect();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

async function measureWorkspace(): Promise<number> {
  const workspace = new Workspace(new Map());
  const [search, occurrences, symbols] = [
    new SignSearch(workspace),
    new Occurrences(workspace),
    new TextSymbols(workspace),
  ];
  workspace.read(URI.file(installed('../shared/atf')).toString());
  await report('Read, parse and index the workspace', () => workspace.ready(), 1);
  for (const query of ['AN EN x ... sza2', 'lugal-e mu-na-du3', 'a ... zu ... lum ... pirig', 'a x x x pirig', 'a'])
    await report(`Search for \`${query}\``, () => search.find(signsOfQuery(query)));
  const [word] = parse('1. lugal').texts[0].lines[0].content.words;
  await report(`The ${occurrences.of(word).length} occurrences of \`lugal\``, () => occurrences.of(word));
  await report('Texts named `saa 10 3`', () => symbols.matching('saa 10 3'));
  const used = heap();
  await workspace.ready();
  return used;
}

console.log('| Task | CPU time, median |\n|---|--:|');
await report(
  'Load the sign list',
  () => signOf({ kind: 'value', reading: 'an', qualifier: undefined, modifiers: '' }),
  1,
);
const withIndexes = await measureWorkspace();
console.log(`| Memory of the three indexes | ${(withIndexes - heap()).toFixed(1)} MiB |`);

const file = parse(readFileSync(installed('../shared/atf/oracc/pyoracc/SAA10.atf'), 'utf8'));
const size = `${file.rows.length.toLocaleString('en')} lines`;
const line = file.texts
  .flatMap((text) => text.lines)
  .findLast((each) => each.kind === 'text' && /^\S+\s+a-na/.test(each.source));
await report(`Complete \`a\`, in ${size}`, () =>
  signCompletions(file, { line: line.row, character: line.content.start + 1 }),
);
await report('Colour 100 lines', () => semanticTokensOf(file, line.row, line.row + 100));
await report(`Colour ${size}`, () => semanticTokensOf(file));
await report(`Outline and links of ${size}`, () => [outlineOf(file), catalogueLinksOf(file)]);
await report(`Renumber ${size}`, () => file.texts.map((text) => renumber(text)));
await report(`Convert ${size} to ASCII`, () => convert(file, 'ascii'));
