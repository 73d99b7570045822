/** Chooses among the lemmas of a spelling by the words around it. */
import { type Gloss, isName } from './gloss';
import type { Kind } from './kinds';

interface Neighbour {
  /** Its likeliest lemma out of context. */
  readonly gloss: Gloss | undefined;
  readonly numeral: boolean;
  /** It has the determinative of a profession. */
  readonly professional: boolean;
  /** Its last sign, without its index. */
  readonly ending: string;
}

/** The word so many places before or after. Undefined where the text ends or breaks off. */
export type Around = (offset: number) => Neighbour | undefined;

const tagAt = (around: Around, offset: number): string => around(offset)?.gloss?.partOfSpeech ?? '';

/** How many words may stand between `ša` and the verb of its clause. */
const CLAUSE = 5;

/** `ša` opens a clause if what follows is no genitive, or if the next verb is subordinate. */
function opensClause(around: Around, { period }: Kind): boolean {
  if (/^(V|PRP|MOD|AV|IP)$/.test(tagAt(around, 1))) return true;
  for (let offset = 2; offset <= CLAUSE; offset++) {
    const tag = tagAt(around, offset);
    // In Babylonian a ventive hides the subordinative: `ša šarru išpura`.
    if (tag === 'V')
      return (offset <= 3 && !period.endsWith('Assyrian') ? /(u|ni|am?)$/ : /(u|ni)$/).test(around(offset)!.ending);
    if (tag === 'DET' || tag === 'REL' || tag === 'CNJ') break;
  }
  return false;
}

/** A test for the lemma that a rule favours, or nothing where it has no opinion. */
type Rule = (glosses: readonly Gloss[], around: Around, kind: Kind) => ((gloss: Gloss) => boolean) | false;

const has = (glosses: readonly Gloss[], test: (gloss: Gloss) => boolean): boolean => glosses.some(test);
const tagged = (tag: string) => (gloss: Gloss) => gloss.partOfSpeech === tag;
const witness = (gloss: Gloss): boolean => gloss.guideWord === 'witness';
const front = (gloss: Gloss): boolean => /^(pān|mahr)/.test(gloss.citation) && gloss.partOfSpeech === 'N';

const RULES: readonly Rule[] = [
  (glosses, around, kind) =>
    has(glosses, tagged('REL')) && has(glosses, tagged('DET')) && tagged(opensClause(around, kind) ? 'REL' : 'DET'),
  // `ina IGI` is "before", and `IGI` with no preposition and a name after it is a witness.
  (glosses, around) => has(glosses, witness) && tagAt(around, -1) === 'PRP' && front,
  (glosses, around) => witness(glosses[0]!) && !isName(tagAt(around, 1)) && !!around(1)?.gloss && front,
  (_, around) => /^(month|moon)$/.test(around(-1)?.gloss?.guideWord ?? '') && tagged('MN'),
  (_, around) => !!around(-1)?.numeral && ((gloss) => /hundred|thousand/.test(gloss.guideWord) && gloss.share > 0.05),
];

const PERSONS = /^(king|lord|man|slave|son|daughter|father|mother|brother|people|woman|wife|god|somebody|all)$/;

/** The English of a relative pronoun depends on what it follows. */
function withAntecedent(gloss: Gloss, around: Around): Gloss {
  if (gloss.entry || gloss.citation !== 'ša' || gloss.partOfSpeech !== 'REL') return gloss;
  const tag = tagAt(around, -1);
  const person = /^[PRDE]N$/.test(tag) || around(-1)?.professional || PERSONS.test(around(-1)?.gloss?.guideWord ?? '');
  return { ...gloss, sense: person ? 'who' : /N$|^(AJ|DP)$/.test(tag) ? 'which' : 'what' };
}

/** A lemma rarer than this is not put first, whatever the context. */
const LEAST_SHARE = 0.005;

export function inContext(glosses: readonly Gloss[], around: Around, kind: Kind): readonly Gloss[] {
  for (const rule of RULES) {
    const favours = rule(glosses, around, kind);
    const favoured = favours && glosses.find((gloss) => favours(gloss) && (gloss.entry || gloss.share >= LEAST_SHARE));
    if (favoured) return [withAntecedent(favoured, around), ...glosses.filter((gloss) => gloss !== favoured)];
  }
  return glosses;
}
