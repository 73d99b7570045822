import { createToken, Lexer, type TokenType } from 'chevrotain';
import { LIMITS } from '../limits';
import { LIST_NUMBER } from '../spelling';
import { BRACKET_LOOKALIKES } from './brackets';

/** The few things about a line that change how its words are cut up. */
export const Mode = {
  /** The line has eBL's `°old\new°`, so `\` starts no form variant. */
  Overwriting: 1,
  /** Hittite restores from duplicates with `( )` in the middle of a sign. */
  Hittite: 2,
} as const;

const LOOKALIKES = [...BRACKET_LOOKALIKES.keys()].filter((key) => key.length === 1).join('');
const DOUBLED = [...BRACKET_LOOKALIKES.keys()].filter((key) => key.length === 2).join('|');
const INVISIBLE = '\\u00ad\\u200b-\\u200f\\u202a-\\u202e\\u2060\\ufeff';
const RAISED = 'ᵃᵇᵈᵉᶠᵍʰⁱᵏˡᵐⁿᵖʳˢᵗᵘᶻᴬᴮᴰᴱᴳᴴᴵᴷᴸᴹᴺᴾᴿᵀᵁ';
const LETTER = `(?:[sthSTH],(?!![a-z]{2})|(?![${RAISED}ₓ˹˺])[\\p{L}\\p{M}'’‘])`;
const OPENERS = `[\\[(<{⸢_${LOOKALIKES}]`;
const CLOSERS = `[\\])>}⸣_${LOOKALIKES}]`;
const FLAG = '[#?!*†‡•‣]';
const NAME = '(?:[STH],|[\\p{Lu}ʾ]\\p{M}*)+[\\d₀-₉ₓ]*(?:@[a-wyz]|~[a-wyz\\d]+)*';
const GROUP = '\\((?:[^()]|\\([^()]*\\))*\\)';

function graphemePattern(hittite: boolean): string {
  const brackets = `[\\[\\]⸢⸣<>${LOOKALIKES}${INVISIBLE}${hittite ? ')' : ''}]{1,4}`;
  const restored = `(?:${brackets})?\\((?=\\p{Ll}|\\p{Lu}+[-.])`;
  const between = `(?:${hittite ? restored : '\\[\\(|\\((?=\\p{Ll}[^()]*\\)\\])'}|\\)\\]|${brackets})`;
  const letters = `${LETTER}(?:(?:${between}(?!x(?![\\p{L}(])))?${LETTER})*`;
  const index = `(?:(?:${brackets})?(?:\\d+|[₀-₉ₓ₊])(?:(?:${brackets})?[₀-₉])*(?:vy?(?!\\p{L}))?)?`;
  const prefix = "(?:(?<![\\p{L}\\p{N})|,'#?\\]⸣])[$~])?";
  return `${prefix}(?:${LIST_NUMBER}(?![\\d₀-₉])|[xX](?![\\p{L}\\d₀-₉])|${letters}${index})`;
}

let mode = 0;

function sticky(source: string): (text: string, offset: number) => number {
  const pattern = new RegExp(source, 'uy');
  return (text, offset) => {
    pattern.lastIndex = offset;
    return pattern.test(text) ? pattern.lastIndex : -1;
  };
}

export const TOKENS: TokenType[] = [];

/** Chevrotain's own patterns have no look-behind and no Unicode classes, so each token gives the offset of its end. */
function token(name: string, pattern: string | ((text: string, offset: number) => number)): TokenType {
  const endOf = typeof pattern === 'string' ? sticky(pattern) : pattern;
  const exec = (text: string, offset: number): [string] | null => {
    const end = endOf(text, offset);
    return end < 0 ? null : [text.slice(offset, end)];
  };
  TOKENS.push(createToken({ name, pattern: exec, line_breaks: false }));
  return TOKENS.at(-1)!;
}

const touchesSign = sticky(`(?<=[\\p{L}\\p{M}\\d₀-₉'’,|!*/)][#?*\\]⸣]{0,4})(?<!\\$\\))\\((?![$#=]|[?!]\\)|sic)`);
const isRestoration = sticky('(?<![!\\d]|[xₓ])\\((?:\\p{Ll}|\\p{Lu}+[-.])');

function qualifierEnd(text: string, offset: number): number {
  if (text[offset] !== '(' || touchesSign(text, offset) < 0) return -1;
  if (mode & Mode.Hittite && isRestoration(text, offset) >= 0) return -1;
  // `x(x)`, `[x](x)` and `(x)(x)` are traces, not qualified signs.
  if (/^\((?:x\)|\.\.\.)/.test(text.slice(offset, offset + 4)) && text[offset - 1] !== '!') return -1;
  let depth = 0;
  for (let at = offset; at < text.length && depth <= LIMITS.nesting; at++) {
    if (text[at] === '(') depth++;
    else if (text[at] === ')' && --depth === 0) return at + 1;
  }
  return -1;
}

const grapheme = sticky(graphemePattern(false));
const hittiteGrapheme = sticky(graphemePattern(true));
const modifier = sticky('@(?:aš|[a-z]|\\d{1,3})|~[a-wyz\\d+]+|\\\\[a-z\\d]+|\\$\\d|\\^[a-z](?![a-z\\d]*\\^)');

export const Punctuation = token(
  'Punctuation',
  `(?<=^${OPENERS}*|\\{[(\\[<]*|\\$\\))(?:\\*|:[:'".?]?:?|//?|\\|\\|?|[·;—–→←±=•ø𒑱𒀹𒑲]+|[-+]\\.)(?=(?:${GROUP})?(?:${FLAG}|${CLOSERS}|\\$>|°|\\^\\w+\\^)*$)|[𒑱𒀹]+|(?<=\\{<\\[?|<<):\\.?`,
);
export const Joiner = token('Joiner', '--|[-+=—–‐‑−˽]|,(?!![a-z]{2}$)|\\.(?!\\.)|:(?!\\d\\))|/(?!/)');
export const BareCompound = token('BareCompound', `${NAME}(?:[×x&%](?:${NAME}|\\d+|${GROUP}))+(?!\\p{Ll})`);
export const Grapheme = token('Grapheme', (text, at) => (mode & Mode.Hittite ? hittiteGrapheme : grapheme)(text, at));
export const Numeral = token(
  'Numeral',
  '(?<!\\d\\.)(?:0\\.\\d+|\\d+\\.(?:\\d{3,}|[27]?5))(?![\\d(]|\\.\\d)|\\d+(?:[\\[\\]⸢⸣]{1,2}\\d+)*(?:[\\[\\]]?[/⁄][\\[\\]]?\\d+)?|[½⅓⅔¼¾⅙⅚]',
);
/** Determinatives as other traditions type them: `ᵈUTU`, Hittite `°D°UTU`, Old Assyrian `(d)UTU`. */
export const Raised = token('Raised', `[${RAISED}]+|°[\\p{L}₀-₉]+°|\\([dmf]\\)(?=[\\p{L}(])|(?<=[\\p{L}₀-₉])\\(ki\\)`);
export const Qualifier = token('Qualifier', qualifierEnd);
export const Gap = token('Gap', '\\.{2,}|…+|<(?:big_)?gap>');
export const Field = token('Field', '(?<=^|&\\d*),?![a-z]{2}(?=[\\[\\]]?$)|^["~^@#]$');
export const Flags = token('Flags', `${FLAG}+|\\((?:[?!]|sic!?)\\)`);
export const Remark = token('Remark', '\\(\\$[^]*?\\$\\)|\\(#[^]*?#\\)|\\(=[^)]*\\)|\\(\\d+:|:\\d+\\)');
export const OpenRemark = token('OpenRemark', '\\((?:\\$(?!\\p{Lu})|#|=)[^]*');
export const Bracket = token(
  'Bracket',
  `<[<($]|>>|${DOUBLED}|\\$>|\\)[>})]|\\(\\(|\\{[{(+]|\\}\\}|\\[\\[|\\]\\]|[\\[\\]⸢⸣()<>{}_°${LOOKALIKES}]`,
);
export const Compound = token('Compound', '[$~]?\\|[^|]+\\|');
export const Modifier = token('Modifier', (text, at) =>
  mode & Mode.Overwriting && text[at] === '\\' ? -1 : modifier(text, at),
);
export const Shift = token('Shift', '%[a-z\\d]+(?:-[a-z\\d]+)*(?:/[ng])?');
export const Cell = token('Cell', `(?<=^${OPENERS}*)&[&\\d]*(?=${CLOSERS}*$|,?![a-z]{2}$)`);
export const Note = token('Note', '\\^[\\p{L}\\d,]+\\^');
export const Wrap = token('Wrap', `;|//|\\\\`);

// Passed over here, and reported as look-alikes.
token('Invisible', `[${INVISIBLE}]+`);
export const Stray = token('Stray', '[^]');

let lexer: Lexer | undefined;

export function tokenise(chunk: string, modeOfLine: number): ReturnType<Lexer['tokenize']>['tokens'] {
  lexer ??= new Lexer(TOKENS, { positionTracking: 'onlyOffset', skipValidations: true, safeMode: true });
  mode = modeOfLine;
  return lexer.tokenize(chunk).tokens;
}
