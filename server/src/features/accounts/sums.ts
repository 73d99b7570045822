/** The sum of a selection, by unit and by goods. */
import { lineIndexAt, offsetOf, rowsOf, textAt } from '../../atf/positions';
import { spell, toAscii } from '../../atf/spelling';
import type { AtfFile, AtfText, Range, TextLine } from '../../atf/tree';
import { keyOf } from '../../lexicon/numerals/digits';
import { type Chosen, profileOf } from '../../lexicon/profile';
import { type Amount, amountsOf } from './entries';
import { inAtf, inFigures, piecesOf, type Standard, sizesOf, sumOf, USUAL } from './notation';

export interface Sum {
  /** `count`, `capacity`, `weight` or `area`; in `byGoods`, the goods. */
  readonly of: string;
  readonly figures: string;
  readonly atf: string;
  readonly entries: number;
}

export interface Sums {
  readonly byUnit: readonly (Sum & { readonly byGoods: readonly Sum[] })[];
  /** How many of the numbers are damaged, restored or incomplete. */
  readonly damaged: number;
  /** Sentences on what was left out, and on the units' sizes. */
  readonly notes: readonly string[];
}

const MOST_GOODS = 12;

function grouped(amounts: readonly Amount[], key: (amount: Amount) => string): Map<string, Amount[]> {
  const groups = new Map<string, Amount[]>();
  for (const amount of amounts) if (!groups.get(key(amount))?.push(amount)) groups.set(key(amount), [amount]);
  return groups;
}

/** The amounts that a range touches, and the lines that it does. */
function selected(file: AtfFile, range: Range, chosen?: Chosen): { amounts: Amount[]; lines: TextLine[] } {
  const [firstRow, lastRow] = rowsOf(range);
  const amounts: Amount[] = [];
  const lines: TextLine[] = [];
  for (
    let at = file.texts.indexOf(textAt(file, firstRow));
    at < file.texts.length && file.texts[at]!.firstRow <= lastRow;
    at++
  ) {
    const text = file.texts[at]!;
    const language = text.header.language ?? profileOf(text, chosen).language;
    for (const line of text.lines.slice(lineIndexAt(text, firstRow), lineIndexAt(text, lastRow) + 1)) {
      if (line.kind !== 'text' || line.stream !== 'main') continue;
      const from = range.start.line >= line.row ? offsetOf(line, range.start) : 0;
      const rows = line.source.split('\n').length;
      const to = range.end.line < line.row + rows ? offsetOf(line, range.end) : line.source.length;
      const { words } = line.content;
      lines.push(line);
      for (const amount of amountsOf(line.content, language))
        if (words[amount.quantity.first]!.start < to && words[amount.quantity.last]!.end > from) amounts.push(amount);
    }
  }
  return { amounts, lines };
}

const FOUR_BARIG = /sa[gŋ]-?[gŋ]al|gur[ -]si-sa₂/;

/** Whether a text measures in the gur saŋŋal or the gur si-sa₂, which have four barig. */
export function hasFourBarig(text: AtfText): boolean {
  return text.lines.some(
    (line) => line.kind === 'text' && FOUR_BARIG.test(line.content.words.map(({ signs }) => keyOf(signs)).join(' ')),
  );
}

function standardOf(text: AtfText, chosen?: Chosen): Standard {
  const { period, language } = profileOf(text, chosen);
  if (language.startsWith('akk')) return /^(?:Neo-|Late )Babylonian/.test(period) ? { ...USUAL, silaInBan: 6 } : USUAL;
  return hasFourBarig(text) ? { barigInGur: 4, silaInBan: period === 'Early Dynastic' ? 6 : 10 } : USUAL;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Undefined if the range holds nothing to add. Totals are added only if it holds nothing else. */
export function sumsOf(file: AtfFile, range: Range, chosen?: Chosen): Sums | undefined {
  const { amounts, lines } = selected(file, range, chosen);
  const roles = grouped(amounts, ({ role }) => role);
  const added = roles.get('entry') ?? roles.get('total');
  if (!added) return undefined;
  const text = textAt(file, range.start.line);
  const measures = grouped(added, ({ measure }) => measure);
  const standard = measures.has('capacity') ? standardOf(text, chosen) : USUAL;
  const ascii = lines.every(({ source }) => /^[\0-~]*$/.test(source));
  const spelt = (atf: string): string => (ascii ? toAscii(atf) : atf);

  function sum(of: string, some: readonly Amount[]): Sum {
    const sizes = sizesOf(some[0]!.measure, standard);
    const pieces = piecesOf(sumOf(some, sizes), sizes, some);
    const bare = added!.some(({ quantity }) => quantity.terms.some(({ shape, incomplete }) => !shape && !incomplete));
    const more = some.some(({ quantity }) => quantity.incomplete);
    return {
      of,
      figures: inFigures(pieces) + (more ? ' + n' : ''),
      atf: spelt(inAtf(pieces, bare)) + (more ? ' n' : ''),
      entries: some.length,
    };
  }

  const byUnit = [...measures].map(([measure, some]) => {
    const goods = [...grouped(some, ({ goods }) => goods).values()];
    // Where no word is repeated, they are the names of people and not of goods.
    const listed =
      goods.length > 1 && goods.length <= MOST_GOODS && (goods.length < some.length || some.length <= 3) ? goods : [];
    const nameOf = ([{ goodsWord }]: Amount[] & { 0: Amount }): string =>
      goodsWord ? spelt(spell(goodsWord.signs)) : 'unnamed';
    return { ...sum(measure, some), byGoods: listed.map((each) => sum(nameOf(each as [Amount]), each)) };
  });

  const left = [...roles].filter(([, some]) => some !== added).map(([role, some]) => counted(some.length, role));
  const notes = left.length > 0 ? [`Left out: ${left.join(', ')}.`] : [];
  if (lines.some(({ content }) => content.words.some(({ signs }) => signs.every(({ kind }) => kind === 'gap'))))
    notes.push('A break in these lines may have held more.');
  if (measures.has('capacity'))
    notes.push(`At ${standard.barigInGur} barig to the gur and ${standard.silaInBan} sila₃ to the ban₂.`);
  const damaged = added.filter(({ quantity }) => quantity.damaged || quantity.incomplete).length;
  return { byUnit, damaged, notes };
}

export function describeDamage({ damaged }: Sums): string {
  return `It includes ${counted(damaged, 'damaged number')}.`;
}

/** All of it in one paragraph of plain text. */
export function describeSums(sums: Sums): string {
  const parts = sums.byUnit.map(({ of, figures, atf }) => `${of} ${figures}${atf === figures ? '' : ` = ${atf}`}`);
  return [`Sum: ${parts.join('; ')}.`, ...(sums.damaged > 0 ? [describeDamage(sums)] : []), ...sums.notes].join(' ');
}
