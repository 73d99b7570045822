import type { Location } from 'vscode-languageserver';
import { parse } from '../atf/parse';
import { positionOf } from '../atf/positions';
import type { AtfFile, AtfText, Position, Range, Sign } from '../atf/tree';
import { InputError } from '../errors';
import { signOf } from '../lexicon/signs';
import { titleOf } from './outline';
import { packed, rangeReader } from './places';
import { codesOfCuneiform, SignCodes } from './sign-codes';
import { matchesIn, type Pattern, type SignRun, signRunOf } from './sign-runs';
import type { Workspace, WorkspaceIndex } from './workspace';

export const MAX_HITS = 500;
const MAX_QUERY_SIGNS = 200;
const MAX_WILDCARD_GAPS = 10;

export interface SignHit extends Location {
  readonly title: string;
  readonly label: string;
}

export interface SignResults {
  /** The query as signs. */
  readonly cuneiform: string;
  readonly hits: readonly SignHit[];
  /** Whether there are more than those given. */
  readonly more: boolean;
}

/** A sign of a query: transliterated, or a character of cuneiform. */
type QuerySign = Sign | string;

interface Digest extends SignRun {
  readonly title: string;
  /** One a row from the first sign's, joined by line breaks. */
  readonly labels: string;
}

const precedes = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;

/** The signs that a range touches. */
export function signsIn(file: AtfFile, range: Range): Sign[] {
  return file.texts
    .filter((text) => text.firstRow <= range.end.line && text.lastRow >= range.start.line)
    .flatMap((text) => text.lines)
    .flatMap((line) =>
      line.kind !== 'text' || line.row > range.end.line
        ? []
        : line.content.words
            .flatMap((word) => word.signs)
            .filter(
              ({ start, end }) =>
                precedes(positionOf(line, start), range.end) && precedes(range.start, positionOf(line, end)),
            ),
    );
}

/** Typed signs in any spelling, with or without a line number. */
export function signsOfQuery(query: string): QuerySign[] {
  return query.split(/([\u{12000}-\u{1254F}])/u).flatMap((part, index): QuerySign[] => {
    if (index % 2 === 1) return [part];
    const file = parse(`1. ${part.replace(/^\s*\d+['′]*\.\s/, '').replace(/\s+/g, ' ')}`);
    return signsIn(file, { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } });
  });
}

function labelsOf(text: AtfText, firstRow: number): string {
  const labels: string[] = [];
  for (const line of text.lines)
    if (line.kind === 'text' && line.row >= firstRow) labels[line.row - firstRow] = line.label;
  return labels.join('\n');
}

function shown(sign: QuerySign): string {
  if (typeof sign === 'string') return sign;
  return sign.kind === 'gap' ? '…' : signOf(sign)?.cuneiform || sign.reading;
}

/** Finds a run of signs in the workspace, whatever its readings, damage or word division. */
export class SignSearch {
  private readonly codes = new SignCodes();
  private readonly index: WorkspaceIndex<Digest>;

  constructor(workspace: Workspace) {
    this.index = workspace.index((text) => {
      const run = signRunOf(text, this.codes);
      // A copy, since a slice would keep its whole file in memory.
      return { ...run, title: structuredClone(titleOf(text.header)), labels: labelsOf(text, run.places.firstRow) };
    });
  }

  find(query: readonly QuerySign[]): SignResults {
    const pattern = this.patternOf(query);
    const cuneiform = query.map(shown).join(' ');
    const hits: SignHit[] = [];
    for (const [uri, digests] of this.index.entries())
      for (const digest of digests) {
        if (!digest.codes.includes(pattern[0].codes)) continue;
        const rangeAt = rangeReader(digest.places);
        let labels: string[] | undefined;
        for (const [first, last] of matchesIn(digest, pattern)) {
          if (hits.length === MAX_HITS) return { cuneiform, hits, more: true };
          const range = { start: rangeAt(first).start, end: rangeAt(last).end };
          labels ??= digest.labels.split('\n');
          hits.push({
            uri,
            range,
            title: digest.title,
            label: labels[range.start.line - digest.places.firstRow] ?? '',
          });
        }
      }
    return { cuneiform, hits, more: false };
  }

  private patternOf(query: readonly QuerySign[]): Pattern {
    if (query.length > MAX_QUERY_SIGNS) throw new InputError(`Search for at most ${MAX_QUERY_SIGNS} signs.`);
    const steps: Pattern[number][] = [];
    for (const sign of query) {
      const last = steps.at(-1);
      if (typeof sign !== 'string' && sign.kind === 'gap') {
        if (last && last !== 'some') steps.push('some');
      } else if (typeof sign !== 'string' && !signOf(sign) && (sign.kind === 'unreadable' || sign.reading === 'n')) {
        if (last) steps.push('one');
      } else {
        const codes = packed(typeof sign === 'string' ? codesOfCuneiform(sign) : this.codes.of(sign));
        if (typeof last === 'object') last.codes += codes;
        else if (codes) steps.push({ codes });
      }
    }
    while (typeof steps.at(-1) === 'string') steps.pop();
    const [first, ...rest] = steps;
    if (typeof first !== 'object') throw new InputError('Give at least one legible sign to search for.');
    if (rest.filter((step) => step === 'some').length > MAX_WILDCARD_GAPS)
      throw new InputError(`Search for a run with at most ${MAX_WILDCARD_GAPS} gaps.`);
    return [first, ...rest];
  }
}
