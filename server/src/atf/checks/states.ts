import { memoised } from '../memo';
import { nearest } from '../nearest';
import type { Fault, StateLine } from '../tree';
import { STATE_WORDS } from '../vocabulary';
import { insertion, quoted, type Report, replacement } from './report';

const EBL_WORDS = new Set(['excerpt', 'omitted', 'continues', 'face']);
const NONE: readonly Fault[] = [];

function looseFault(body: string): Fault | undefined {
  const span = { start: 0, end: body.length };
  const wrong = (message: string, repair?: Fault['repair']): Fault => ({
    code: 'bad-state',
    message,
    ...span,
    ...(repair && { repair }),
  });
  if (!body.includes(')')) return wrong('This ( is not closed.', insertion(body.length, ')'));
  if (/^\(image\s/.test(body) && !body.includes('=')) return wrong('An image reads "$ (image 1 = description)".');
  if (/https?:\/\/\S*\[\[/.test(body) && !body.includes(']]')) return wrong('A link reads "http://address[[text]]".');
  const inside = body.slice(1, -1);
  if (!body.endsWith(')') || !inside || /ruling|seal/.test(inside) || strictFault(inside, false)) return undefined;
  const message = 'This is valid without its parentheses, and ORACC then understands it.';
  return {
    code: 'needless-parentheses',
    message,
    ...span,
    repair: replacement(span, inside, 'Remove the parentheses'),
  };
}

function strictFault(body: string, ebl: boolean): Fault | undefined {
  if (/^(?:seal(?:ing)?|docket)\b(?:\s*=.*|\s+\S{1,3}|\s+impression.*)?$/.test(body)) return undefined;
  const all = { start: 0, end: body.length };
  const loosen = replacement(all, `(${body})`, 'Put it in parentheses');
  let hasState = ebl;
  let named = false;
  for (const { 0: word, index: start } of body.replace(/[\s?!*°]{1,9}$/, '').matchAll(/\S+/g)) {
    const slot = STATE_WORDS.get(word)?.slot;
    hasState ||= slot === 'state' || word === 'ruling' || word === 'impression';
    if (slot || /^\d+(?:-\d+)?$/.test(word) || (ebl && (named || EBL_WORDS.has(word)))) {
      named ||= /^(?:object|fragment|surface|face|edge)$/.test(word);
      continue;
    }
    const span = { start, end: start + word.length };
    if (/^\d+-$/.test(word)) return { code: 'bad-state', message: 'This range has no end.', ...span };
    const meant = nearest(word, STATE_WORDS.keys());
    const advice = meant ? `Did you mean "${meant}"?` : 'Free text goes in parentheses.';
    const repair = meant ? replacement(span, meant) : loosen;
    return {
      code: 'bad-state',
      message: `${quoted(word)} is not a word of a strict $ line. ${advice}`,
      ...span,
      repair,
    };
  }
  const top = /^top(?= of)/.test(body) && { start: 0, end: 3 };
  if (top && !ebl)
    return {
      code: 'bad-state',
      message: 'ATF has "start of" for "top of".',
      ...top,
      repair: replacement(top, 'start'),
    };
  return hasState
    ? undefined
    : {
        code: 'bad-state',
        message: 'A strict $ line needs a state, such as broken, blank or traces.',
        ...all,
        repair: loosen,
      };
}

const faultsOf = [false, true].map((ebl) =>
  memoised((body) => {
    const fault = body.startsWith('(') ? looseFault(body) : strictFault(body, ebl);
    return fault ? [fault] : NONE;
  }, 2000),
);

export function checkState(line: StateLine, report: Report): void {
  const { start, end } = line.body;
  if (start === end) return;
  for (const fault of faultsOf[report.header.dialect === 'ebl' ? 1 : 0]!(line.source.slice(start, end))) {
    const { repair } = fault;
    const span = { start: start + fault.start, end: start + fault.end };
    report.add(
      line,
      span,
      fault.code,
      fault.message,
      repair && { ...repair, start: start + repair.start, end: start + repair.end },
    );
  }
}

/** Whether a line that lacks its `$` would be a valid one. */
export function isStrictState(body: string): boolean {
  return body !== '' && !strictFault(body, false);
}
