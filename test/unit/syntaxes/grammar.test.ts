import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { installed } from '../../../server/src/folders';

const read = (path: string) => readFileSync(installed(path));
await oniguruma.loadWASM(read('node_modules/vscode-oniguruma/release/onig.wasm'));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve({
    createOnigScanner: (patterns) => new oniguruma.OnigScanner(patterns),
    createOnigString: (text) => new oniguruma.OnigString(text),
  }),
  loadGrammar: async () => JSON.parse(read('syntaxes/atf.tmLanguage.json').toString()),
}).loadGrammar('source.atf');

/** The pieces of the last line, each with its innermost scope. */
function scopes(source: string): Map<string, string> {
  let state = textmate.INITIAL;
  let pieces = new Map();
  for (const line of source.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    pieces = new Map(tokens.map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)]));
  }
  return pieces;
}

const BLOCK = '@translation labeled en project\n';

test.each([
  ['&X000001 = Sample', '&X000001', 'entity.name.section'],
  ['#atf: lang akk', '#atf:', 'keyword.other.protocol'],
  ['#CHECK: later', '#CHECK: later', 'comment.line'],
  ['@column 2', '@column', 'keyword.control'],
  ['$ rest broken', 'rest broken', 'string.other.state'],
  ['>> A o 3', '>>', 'keyword.other.link'],
  ["a+4'. a-na", "a+4'.", 'entity.name.label'],
  ['A,o_3: a-na', 'A,o_3:', 'entity.name.tag.siglum'],
  ['1. {d}UTU', '{d}', 'entity.name.function.determinative'],
  ['1. KU₃.BABBAR', 'KU₃', 'support.type.logogram'],
  ['1. S,I2-ir', 'S,I2', 'support.type.logogram'],
  ['1. |KA×(ŠE.A)|', '|KA×(ŠE.A)|', 'support.type.logogram'],
  ['1. 3(ban2) sze', '3(ban2)', 'keyword.control.numeral'],
  ['1. sza2 kux', 'kux', 'meta.transliteration'],
  ['1. [x ...] a#', '...', 'comment.other.lost'],
  ['1. [x ...] a#', '#', 'keyword.other.flag'],
  ['1. ($blank 3$) a', '($blank 3$)', 'comment.block.remark'],
  ['1. %sux lugal', '%sux', 'keyword.control.shift'],
  ['1. a-na\n  LUGAL', 'LUGAL', 'support.type.logogram'],
  ['#lem: +šarru[king]N$šarri; X', 'king', 'string.unquoted.guide-word'],
  ['#lem: ana[to]PRP; X', 'X', 'markup.deleted'],
  ['#tr.en: To\n  the KING', 'the KING', 'string.unquoted.translation'],
  ['#note: One\n# two', '# two', 'comment.block.note'],
  ['#note: One\n#lem: u', '#lem:', 'keyword.other.protocol'],
  [`${BLOCK}@(o 1 - o 2) To the KING`, '(o 1 - o 2)', 'entity.name.label'],
  [`${BLOCK}@(o 1) To the KING`, 'To the KING', 'meta.translation'],
  [`${BLOCK}@kispu offerings`, '@kispu', 'markup.italic'],
  [`${BLOCK}&X000002 = Next\n1. LUGAL`, 'LUGAL', 'support.type.logogram'],
  [`${BLOCK}@end translation\n1. LUGAL`, 'LUGAL', 'support.type.logogram'],
  ['1. [a {d ($ open\n@reverse', '@reverse', 'keyword.control'],
])('in %j, %s is %s', (source, piece, scope) => {
  expect(scopes(source).get(piece)).toMatch(scope);
});
