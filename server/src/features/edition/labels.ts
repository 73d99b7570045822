import { Labeller, plainPrimes } from '../../atf/lines/labels';
import { plainProse } from '../../atf/markup';
import type { TagLine } from '../../atf/tree';

/** A label as it is printed: `o 1′–3′`. */
export function printedLabel(label: string): string {
  return plainPrimes(label)
    .replace(/^(.* )(\S+) - \1/, '$1$2 - ')
    .replace(' - ', '–')
    .replaceAll("'", '′');
}

/** What an edition prints for a tag: `Left edge`, `Column ii′`, `Seal 1`. */
export function printedTag(line: TagLine): string {
  const { name, argument, level } = line;
  if (level === 'heading') return plainProse(argument);
  const labeller = new Labeller();
  if (level === 'column') labeller.enter(line);
  const edge = ['left', 'right', 'top', 'bottom'].includes(name) && !argument.includes('edge');
  const named = !['object', 'surface', 'div', 'm'].includes(name);
  const rest = level === 'column' ? `${labeller.prefix.trim()}${/[?!]/.exec(argument) ?? ''}` : plainProse(argument);
  return [named && name, edge && 'edge', rest]
    .filter(Boolean)
    .join(' ')
    .replace(/^=?(division|locator|textname|textdesc) |^=/, '')
    .replace(/ (?=[?!*'])/, '')
    .replace(/'+(?!\p{L})/gu, printedLabel)
    .replace(/^\p{Ll}(?=\p{Ll})/u, (initial) => initial.toUpperCase());
}
