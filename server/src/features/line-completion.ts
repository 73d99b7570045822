import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { labelReferences } from '../atf/alignment';
import { labelIndexOf } from '../atf/label-index';
import { LANGUAGE_TAGS, languageName, SHORT_CODES } from '../atf/languages';
import { lineIndexAt, sourceOf, textAt } from '../atf/positions';
import type { AtfFile, AtfText, Position } from '../atf/tree';
import { OPTIONS, PROTOCOLS, STATE_WORDS, TAGS } from '../atf/vocabulary';

/** What to insert, and what it means. */
type Offer = readonly [text: string, description: string];

const MAX_LABELS = 200;
const SHOWN_LENGTH = 60;

/** In order of use. */
const COMMON_TAGS = ['obverse', 'reverse', 'column', 'tablet', 'translation', 'seal', 'left', 'bottom', 'top'];
const COMMON_PROTOCOLS = ['tr', 'lem', 'note', 'atf', 'project'];
const COMMON_STATES = [
  'blank space',
  'single ruling',
  'rest broken',
  'beginning broken',
  'double ruling',
  'rest of obverse broken',
  'beginning of reverse broken',
  'rest of column broken',
  'rest blank',
  'n lines broken',
  '1 line broken',
  '1 line traces',
  'reverse blank',
  'seal impression',
  'broken',
];

const inOrderOf = (common: readonly string[], all: Iterable<string>): string[] => [...new Set([...common, ...all])];

function tagOffers(inTranslation: boolean): Offer[] {
  return inOrderOf(inTranslation ? ['label'] : COMMON_TAGS, TAGS.keys()).flatMap((name): Offer[] => {
    const { level, argument, description } = TAGS.get(name)!;
    if (name === 'translation')
      return [
        ['@translation labeled en project', 'A translation in paragraphs, each tied to a label'],
        ['@translation parallel en project', 'A translation that repeats the line numbers'],
      ];
    if (level === 'translation' && !inTranslation) return [];
    return [[`@${name}${argument.startsWith('=') ? '=' : /^[A-Z]/.test(argument) ? ' ' : ''}`, description]];
  });
}

function protocolOffers(): Offer[] {
  return inOrderOf(COMMON_PROTOCOLS, PROTOCOLS.keys()).flatMap((name): Offer[] => {
    if (name !== 'atf') return [[name === 'tr' ? '#tr.en: ' : `#${name}: `, PROTOCOLS.get(name)!]];
    return [
      ...[...OPTIONS].map(([option, description]): Offer => [`#atf: use ${option}`, description]),
      ...LANGUAGE_TAGS.map((tag): Offer => [`#atf: lang ${tag}`, languageName(tag)]),
    ];
  });
}

/** The lines after the last one translated so far come first. */
function labelOffers(text: AtfText, { line: row, character }: Position, typed: string): Offer[] {
  const index = labelIndexOf(text);
  const last = labelReferences(text).findLast(
    ({ line, span, match }) => match && (line.row < row || (line.row === row && span.end < character - typed.length)),
  );
  const offers: Offer[] = [];
  for (let step = 0; step < index.lines.length && offers.length < MAX_LABELS; step++) {
    const at = ((last?.match?.index ?? -1) + 1 + step) % index.lines.length;
    const line = index.lines[at]!;
    const label = index.labelFor(at);
    if (label?.includes(typed)) offers.push([label, sourceOf(line, line.content).slice(0, SHOWN_LENGTH)]);
  }
  return offers;
}

const LABEL = /(?:^\$?\s*@\(|^@label\+? |^@span |@notelabel\{)(?:[^)}]{0,60} - )?([^)}]{0,60})$/;

/** What has been typed of a keyword or label, and what it could become. */
function offersAt(text: AtfText, position: Position, before: string): [typed: string, Offer[]] | undefined {
  const opener = text.lines.slice(0, lineIndexAt(text, position.line)).findLast((line) => line.kind === 'tag');
  const inTranslation = opener?.block !== undefined;
  const label = LABEL.exec(before)?.[1];
  if (label !== undefined) return [label, labelOffers(text, position, label)];
  if (/^@(?:[a-z]*|translation [a-z ]*)$/.test(before)) return [before, tagOffers(inTranslation)];
  if (/^#(?:[a-z.]*|atf: ?[a-z -]*)$/.test(before)) return [before, protocolOffers()];
  if (!/^\$[a-z\d -]*$/.test(before) || inTranslation) return undefined;
  const phrases = COMMON_STATES.filter((phrase) => phrase.startsWith(before.slice(1).trimStart()));
  if (phrases.length > 0) return [before, phrases.map((phrase) => [`$ ${phrase}`, ''])];
  return [/[a-z]{0,20}$/.exec(before)![0], [...STATE_WORDS].map(([word, { description }]) => [word, description])];
}

function shiftOffers(): Offer[] {
  return inOrderOf(['sux', 'akk'], [...SHORT_CODES.keys(), 'hit']).map((code) => [
    `%${code}`,
    code === 'n' ? 'Normalised text' : languageName(code),
  ]);
}

/** Tags, protocols, `$` lines, language shifts and the labels of a translation. */
export function lineCompletions(file: AtfFile, position: Position): CompletionItem[] {
  const before = file.rows[position.line]?.slice(0, position.character) ?? '';
  const text = textAt(file, position.line);
  const isText = text.lines[lineIndexAt(text, position.line)]!.kind === 'text';
  const shift = isText ? /%[a-z]{0,8}$/.exec(before)?.[0] : undefined;
  const [typed, offers] = (isText ? shift && [shift, shiftOffers()] : offersAt(text, position, before)) || ['', []];
  const range = { start: { line: position.line, character: before.length - typed.length }, end: position };
  return offers.map(([newText, description], rank) => ({
    label: newText.trim(),
    labelDetails: { description },
    detail: description,
    kind: CompletionItemKind.Keyword,
    sortText: String(rank).padStart(3, '0'),
    textEdit: { range, newText },
  }));
}
