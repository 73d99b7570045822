/** Hints at a `šunigin` that is not the sum of its entries, only where it is plain which those are. */
import { rangeOf } from '../../atf/positions';
import { spell } from '../../atf/spelling';
import { type AtfFile, type AtfText, type Line, Mark, type Problem, type Span, type TextLine } from '../../atf/tree';
import { keyOf } from '../../lexicon/numerals/digits';
import { compare } from '../../lexicon/numerals/rational';
import { languageOf } from '../../lexicon/profile';
import { type Amount, amountsOf, isTotalWord } from './entries';
import { inFigures, piecesOf, type Sizes, sizesOf, sumOf, USUAL } from './notation';
import { hasFourBarig } from './sums';

export const TOTAL_CODE = 'total-disagrees';

/** In lines. No longer account is plain, and each keystroke in it would be slow. */
const LONGEST_ACCOUNT = 600;

interface Placed extends Amount {
  /** An index into the text's lines. */
  readonly line: number;
}

interface Disagreement {
  readonly line: number;
  readonly span: Span;
  readonly message: string;
}

/** Words that open a balance, an equivalent or a subtraction, after which entries are not simply added. */
const RECKONING =
  /^(?:ša₃-bi-ta|la₂-ia₃|la₂-ni|diri|si-i₃-tum|sa[gŋ]-ni[gŋ]₂-gur₁₁.*|igi|la₂|ni[gŋ]in₂?-ba|gu₂-an-še₃|(?:še|ku₃|a₂|i₃|zi₃|kaš|ninda|maš₂?|ki-la₂|gan₂|siki|kin|ziz₂|esir₂|sahar|gi|dah|bala|še-ba|tug₂)-b[ie]₆?)$/;

const LOST = Mark.Broken | Mark.Supplied | Mark.Removed | Mark.Erased | Mark.Corrected;

/** Whether every number of a line is there, legible and understood. */
function isWhole({ content }: TextLine, amounts: readonly Amount[]): boolean {
  const inQuantity = new Set<number>();
  for (const { quantity } of amounts) {
    if (quantity.incomplete || quantity.terms.some(({ places, reciprocal }) => places || reciprocal)) return false;
    for (let at = quantity.first; at <= quantity.last; at++) inQuantity.add(at);
  }
  return (
    !content.symbols.some(({ kind }) => kind === 'remark') &&
    content.words.every(({ signs }, at) => {
      if (inQuantity.has(at)) return !signs.some(({ marks }) => marks & (Mark.Removed | Mark.Erased));
      const unread = signs.every(({ kind }) => kind === 'unreadable') || signs.some(({ kind }) => kind === 'gap');
      const stray =
        signs.some(({ kind, role }) => kind === 'number' && role !== 'determinative') ||
        /^\d/.test(signs[0]?.reading ?? '');
      return !unread && !stray && !(at === 0 && signs[0] && signs[0].marks & LOST) && !RECKONING.test(keyOf(signs));
    })
  );
}

/** How a line writes "total", if it does. A grand total often has another sign than those that it sums. */
function totalWordOf(line: Line): string | undefined {
  const word = line.kind === 'text' && line.stream === 'main' ? line.content.words.find(isTotalWord) : undefined;
  return word && keyOf(word.signs);
}

/** Whether more totals of the same rank follow, before the account turns to what was spent. */
function resumes(lines: readonly Line[], word: string): boolean {
  for (const line of lines) {
    if (totalWordOf(line) === word) return true;
    if (line.kind === 'text' && keyOf(line.content.words[0]?.signs ?? []) === 'ša₃-bi-ta') break;
  }
  return false;
}

const kindOf = ({ measure, goods }: Amount): string => `${measure} ${goods}`;

/** The entries that each kind of total sums, or nothing if any entry is left over. */
function matched(entries: readonly Placed[], totals: readonly Placed[]): [totals: Placed[], entries: Placed[]][] {
  const [only] = totals;
  if (totals.length === 1) {
    // A list names its goods in the first entry, and then people. So does a list of several goods: tell them apart.
    const list = entries.every(({ measure, quantity }) => measure === only!.measure && quantity.first === 0);
    const named = only!.measure === 'count' ? entries.every(({ goods }) => goods === only!.goods) : true;
    return list && named ? [[[only!], [...entries]]] : [];
  }
  const kinds = new Map<string, [Placed[], Placed[]]>();
  for (const total of totals) if (!kinds.get(kindOf(total))?.[0].push(total)) kinds.set(kindOf(total), [[total], []]);
  for (const entry of entries) if (!entry.goods || !kinds.get(kindOf(entry))?.[1].push(entry)) return [];
  return [...kinds.values()].every(([, some]) => some.length > 0) ? [...kinds.values()] : [];
}

/** Whether the entries from some line on, or up to one, give the total: the rest would then belong elsewhere. */
function partAgrees(entries: readonly Amount[], total: Amount, sizes: Sizes): boolean {
  const wanted = sumOf([total], sizes);
  const agrees = (run: readonly Amount[]): boolean => {
    let sum = sumOf([], sizes);
    return run.some((entry) => {
      sum = sumOf([entry], sizes, sum);
      return compare(sum, wanted) === 0;
    });
  };
  return agrees(entries) || agrees(entries.toReversed());
}

function disagreementsOf(text: AtfText, entries: readonly Placed[], totals: readonly Placed[]): Disagreement[] {
  const groups = matched(entries, totals);
  const archaic = (): boolean =>
    hasFourBarig(text) || totals.some(({ line }) => /@c|\{c\}/.test(text.lines[line]!.source));
  const wrong = groups.filter(([stated, summed]) => {
    const sizes = sizesOf(stated[0]!.measure, USUAL);
    return compare(sumOf(stated, sizes), sumOf(summed, sizes)) !== 0;
  });
  // With several totals, those that agree show that the entries have been understood.
  if (totals.length > 1 && wrong.length > groups.length / 2) return [];
  return wrong.flatMap(([stated, summed]) => {
    const [total] = stated as [Placed];
    const sizes = sizesOf(total.measure, USUAL);
    if (summed.length < 2 || stated.concat(summed).some(({ quantity }) => quantity.damaged)) return [];
    // Before Ur III the sizes of the units vary from tablet to tablet.
    if (total.measure === 'capacity' && archaic()) return [];
    if (groups.length === 1 && partAgrees(summed, total, sizes)) return [];
    const { words } = (text.lines[total.line] as TextLine).content;
    const worded = (some: readonly Amount[]): string => inFigures(piecesOf(sumOf(some, sizes), sizes, some));
    const goods = groups.length > 1 && total.goodsWord ? ` of ${spell(total.goodsWord.signs)}` : '';
    const subject = stated.length > 1 ? `The ${stated.length} totals${goods} come to` : `The total${goods} is`;
    return {
      line: total.line,
      span: { start: words[total.quantity.first]!.start, end: words[total.quantity.last]!.end },
      message: `${subject} ${worded(stated)}, but the ${summed.length} entries above add up to ${worded(summed)}.`,
    };
  });
}

/** Only a text's first run of totals is checked: later ones may sum entries, totals or both. */
function check(text: AtfText): Disagreement[] {
  const first = text.lines.length > LONGEST_ACCOUNT ? -1 : text.lines.findIndex(totalWordOf);
  const language = first < 0 ? '' : languageOf(text).language;
  if (!language.startsWith('sux')) return [];
  const entries: Placed[] = [];
  const totals: Placed[] = [];
  for (let at = 0; at < text.lines.length; at++) {
    const line = text.lines[at]!;
    if (
      line.kind === 'state' &&
      !line.block &&
      (line.reports === 'break' || line.reports === 'other') &&
      (at < first || totals.length > 1)
    )
      return [];
    if (line.kind === 'unknown') return [];
    if (line.kind !== 'text' || line.stream !== 'main') continue;
    const amounts = amountsOf(line.content, language);
    const counted = amounts.filter(({ role }) => role !== 'date');
    const word = totalWordOf(line);
    if (at > first && (word ? word !== totalWordOf(text.lines[first]!) : counted[0]?.quantity.first !== 0)) {
      if (resumes(text.lines.slice(at), totalWordOf(text.lines[first]!)!)) return [];
      break;
    }
    if (!isWhole(line, amounts) || counted.some(({ role }) => role === 'rate') || (at >= first && counted.length === 0))
      return [];
    if (amounts.some(({ role, quantity }) => role === 'date' && keyOf(quantity.terms[0]!.after) === 'še₃')) return [];
    for (const amount of counted) (at < first ? entries : totals).push({ ...amount, line: at });
  }
  return totals.length > 0 ? disagreementsOf(text, entries, totals) : [];
}

const known = new WeakMap<object, readonly Disagreement[]>();

export function totalProblems(file: AtfFile): Problem[] {
  return file.texts.flatMap((text) => {
    if (!known.has(text.revision)) known.set(text.revision, check(text));
    return known.get(text.revision)!.map(
      ({ line, span, message }): Problem => ({
        code: TOTAL_CODE,
        severity: 'hint',
        message,
        range: rangeOf(text.lines[line]!, span),
      }),
    );
  });
}
