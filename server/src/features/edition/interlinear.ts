import type { Sign, TextLine } from '../../atf/tree';
import { type Gloss, meaningOf } from '../../lexicon/gloss';
import { type Quantity, quantitiesOf, wordingOf } from '../../lexicon/measures';
import type { TextGlosses } from '../word-glosses';
import { cuneiformOf } from './cuneiform';
import { type Content, html, joined } from './html';
import type { WordGroup } from './typeset';

/** What stands above one gloss: a word, or the numerals that write one quantity. */
interface Column {
  readonly groups: WordGroup[];
  readonly quantity: Quantity | undefined;
}

function beneath(lemma: Content, meaning: Content): Content {
  return html`<span class="lemma">${lemma} </span><span class="meaning">${meaning} </span>`;
}

function glossOf(gloss: Gloss | undefined): Content {
  if (!gloss) return undefined;
  const meaning = meaningOf(gloss);
  return beneath(meaning !== gloss.citation && gloss.citation, [meaning, gloss.guess && '?']);
}

/** A line's words, each with its likeliest gloss beneath it. */
export function interlinear(
  line: TextLine,
  groups: readonly WordGroup[],
  textGlosses: TextGlosses,
  language: string,
  cuneiform: boolean,
): Content {
  const { words } = line.content;
  const glosses = words.map((_, index) => textGlosses.of(line, index)[0]);
  const quantities = quantitiesOf(words, language);
  const columns: Column[] = [];
  for (const group of groups) {
    const index = group.words[0] ?? -1;
    const quantity = glosses[index] ? undefined : quantities.find(({ first, last }) => first <= index && index <= last);
    if (quantity && columns.at(-1)?.quantity === quantity) columns.at(-1)!.groups.push(group);
    else columns.push({ groups: [group], quantity });
  }
  return columns.map(({ groups, quantity }) => {
    const indices = groups.flatMap((group) => group.words);
    const signs = indices.flatMap((index): readonly Sign[] => words[index]!.signs);
    // Plain figures say their value themselves.
    const worded = quantity && indices[0] === quantity.first && (signs.length > 1 || signs[0]?.qualifier);
    const written = joined(
      groups.map((group) => group.html),
      ' ',
    );
    return html`<span class="word">
      ${cuneiform && html`<span class="cuneiform" aria-hidden="true">${cuneiformOf(signs)}</span>`}
      <span>${written} </span>
      ${worded ? beneath(undefined, wordingOf(quantity)) : indices.map((index) => glossOf(glosses[index]))}
    </span>`;
  });
}
