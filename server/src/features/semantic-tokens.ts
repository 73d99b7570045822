import { type SemanticTokens, SemanticTokensBuilder, type SemanticTokensLegend } from 'vscode-languageserver';
import { lineIndexAt, positionOf } from '../atf/positions';
import { type AtfFile, Mark, type Sign, type TextLine } from '../atf/tree';

/** Standard token types, because every theme and editor colours them. */
const TYPES = {
  lost: 'comment',
  damaged: 'string',
  number: 'number',
  determinative: 'function',
  logogram: 'type',
  akkadogram: 'enumMember',
  syllable: 'variable',
} as const;
const TYPE_NAMES = Object.keys(TYPES);

/** The field's own words are the modifiers, for users who style them. */
const MODIFIERS = [
  ['restored', Mark.Broken],
  ['damaged', Mark.Damaged | Mark.PartlyBroken],
  ['uncertain', Mark.Uncertain | Mark.Perhaps],
  ['supplied', Mark.Supplied | Mark.Surrogate],
  ['deprecated', Mark.Removed | Mark.Erased],
] as const;

export const LEGEND: SemanticTokensLegend = {
  tokenTypes: Object.values(TYPES),
  tokenModifiers: MODIFIERS.map(([name]) => name),
};

/** How much of a sign can be trusted matters more than what kind it is. */
function typeOf({ kind, role, marks }: Sign): keyof typeof TYPES {
  if (kind === 'gap' || kind === 'unreadable' || marks & (Mark.Broken | Mark.Supplied)) return 'lost';
  if (marks & (Mark.Damaged | Mark.PartlyBroken)) return 'damaged';
  if (role === 'determinative' || role === 'complement') return 'determinative';
  if (kind === 'number') return 'number';
  return role === 'syllable' && kind !== 'value' && kind !== 'letters' ? 'logogram' : role;
}

function modifiersOf(marks: number): number {
  return marks && MODIFIERS.reduce((bits, [, mask], index) => (marks & mask ? bits | (1 << index) : bits), 0);
}

function pushSigns(tokens: SemanticTokensBuilder, line: TextLine): void {
  for (const word of line.content.words) {
    const { line: row, character } = positionOf(line, word.start);
    for (const sign of word.signs) {
      const type = typeOf(sign);
      const modifiers = modifiersOf(sign.marks);
      if (type !== 'syllable' || modifiers)
        tokens.push(
          row,
          character + sign.start - word.start,
          sign.end - sign.start,
          TYPE_NAMES.indexOf(type),
          modifiers,
        );
    }
  }
}

/** What the grammar cannot see: the state of brackets, and logograms between underscores. */
export function semanticTokensOf(file: AtfFile, firstRow = 0, lastRow = file.rows.length): SemanticTokens {
  const tokens = new SemanticTokensBuilder();
  for (const text of file.texts) {
    if (text.lastRow < firstRow || text.firstRow > lastRow) continue;
    for (let index = lineIndexAt(text, firstRow); index < text.lines.length; index++) {
      const line = text.lines[index]!;
      if (line.row > lastRow) break;
      if (line.kind === 'text') pushSigns(tokens, line);
    }
  }
  return { data: tokens.build().data };
}
