import type { Line, TextLine } from './tree';

/** `a+4'b` is the series `a+`, the count 4, a prime and the part `b`. `4-5` has a last count too. */
export interface LineNumber {
  readonly series: string;
  readonly count: number;
  readonly last: number;
  /** With leading zeros, the number of digits; otherwise 1. */
  readonly width: number;
  readonly primes: string;
  readonly part: string;
}

const PRIMES = '[\'′’´″"]*';
const NUMBER = new RegExp(
  `^(.*?)(\\d{1,6})(?:${PRIMES}-(\\d{1,6}))?(${PRIMES})((?:\\.?[a-zA-Z][a-zA-Z\\d.]*${PRIMES})?)$`,
);
const MAX_LENGTH = 40;

export function readNumber(written: string): LineNumber | undefined {
  const found = written.length <= MAX_LENGTH ? NUMBER.exec(written) : null;
  if (!found) return undefined;
  const [, series = '', digits = '', last = digits, primes = '', part = ''] = found;
  const width = digits.startsWith('0') ? digits.length : 1;
  return { series, count: Number(digits), last: Math.max(Number(digits), Number(last)), width, primes, part };
}

export function writeNumber({ series, count, last, width, primes, part }: LineNumber): string {
  const digits = (value: number): string => String(value).padStart(width, '0');
  return `${series}${digits(count)}${last > count ? `${primes}-${digits(last)}` : ''}${primes}${part}`;
}

export function isMain(line: Line | undefined): line is TextLine {
  return line?.kind === 'text' && line.stream === 'main';
}

export function numberOfLine({ source, number }: TextLine): LineNumber | undefined {
  return number && readNumber(source.slice(number.start, number.end));
}

/** After `4a` comes `4b`, but after `4b` most often `5`. */
export function successor(number: LineNumber): LineNumber {
  if (/^\.?a['′’´″"]*$/.test(number.part)) return { ...number, part: number.part.replace('a', 'b') };
  const primes = number.primes || /['′’´″"]*$/.exec(number.part)![0];
  return { ...number, count: number.last + 1, last: number.last + 1, primes, part: '' };
}
