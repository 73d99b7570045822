import type { AtfText, Inline, LemmaEntry, Word } from '../../atf/tree';
import type { Gloss } from '../../lexicon/gloss';
import { isGlossable, languageOfWord } from '../../lexicon/glosses';
import { languageOf } from '../../lexicon/profile';
import { signsRead } from '../../lexicon/spelling-key';
import type { Workspace, WorkspaceIndex } from '../workspace';
import {
  aligned,
  glossOfEntry,
  isGuessed,
  type Lemmatised,
  lemmatisedIn,
  readingKey,
  reusable,
  sameLemma,
} from './entries';
import { type Use, useKey, usesInGlossary } from './glossary';

/** The uses of each lemmatised line of a text. A line's list keeps its identity until the line is edited. */
type Digest = readonly (readonly Use[])[];

/** How often each spelling has each entry. */
class Tallies {
  private readonly counts = new Map<string, Map<string, number>>();

  add(uses: readonly Use[], times: number): void {
    for (const [key, entry] of uses) {
      const entries = this.counts.get(key) ?? new Map<string, number>();
      const count = (entries.get(entry) ?? 0) + times;
      if (count > 0) entries.set(entry, count);
      else entries.delete(entry);
      if (entries.size > 0) this.counts.set(key, entries);
      else this.counts.delete(key);
    }
  }

  /** The commonest first. */
  of(key: string): [entry: string, count: number][] {
    return [...(this.counts.get(key) ?? [])].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  }
}

/** What is left of two lists when their common start and end are cut off. */
function changed<T>(before: readonly T[], after: readonly T[]): [gone: readonly T[], come: readonly T[]] {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (end < most - start && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return [before.slice(start, before.length - end), after.slice(start, after.length - end)];
}

/** The lemmas that the workspace's own texts and glossaries give each spelling. An edit costs its lines. */
export class OwnLemmas {
  private readonly index: WorkspaceIndex<Digest>;
  private readonly ofLine = new WeakMap<Inline, { entries: readonly LemmaEntry[]; language: string; uses: Use[] }>();
  private readonly ofText = new WeakMap<object, Digest>();
  private readonly inTexts = new Tallies();
  private readonly inGlossaries = new Tallies();
  private files = new Map<string, readonly Digest[]>();
  private readonly glossaries = new Map<string, { source: string; uses: readonly Use[] }>();

  constructor(private readonly workspace: Workspace) {
    this.index = workspace.index((text) => this.digest(text));
    workspace.onDidRead(() => this.update());
  }

  /** Takes in what has changed. Call it before a round of look-ups. */
  update(): void {
    const files = new Map(this.index.entries());
    for (const [uri, texts] of files) if (texts !== this.files.get(uri)) this.replace(this.files.get(uri) ?? [], texts);
    for (const [uri, texts] of this.files) if (!files.has(uri)) this.replace(texts, []);
    this.files = files;

    for (const [uri, { source, uses }] of this.glossaries) {
      if (this.workspace.glossaries.get(uri) === source) continue;
      this.inGlossaries.add(uses, -1);
      this.glossaries.delete(uri);
    }
    for (const [uri, source] of this.workspace.glossaries) {
      if (this.glossaries.has(uri)) continue;
      const uses = usesInGlossary(source);
      this.inGlossaries.add(uses, 1);
      this.glossaries.set(uri, { source, uses });
    }
  }

  /** Whether the workspace's texts mostly take these figures for a word, as the diaries take `30` for the moon. */
  takesForWord(word: Word, language: string): boolean {
    const [commonest] = this.inTexts.of(useKey(language, readingKey(word)));
    return commonest !== undefined && commonest[0] !== 'n';
  }

  /** The texts' lemmas, commonest first, then the glossaries'. Entries for one lemma count as the commonest of them. */
  glossesOf(word: Word, language: string): Gloss[] {
    const key = useKey(language, readingKey(word));
    const uses = this.inTexts.of(key);
    const all = uses.reduce((sum, [, count]) => sum + count, 0);
    const found = [
      ...uses.map(([entry, count]) => glossOfEntry(entry, 'workspace', count, count / all)),
      ...this.inGlossaries.of(key).map(([entry]) => glossOfEntry(entry, 'glossary', 0, 0)),
    ];
    const glosses: Gloss[] = [];
    for (const gloss of found) {
      if (!gloss) continue;
      const at = glosses.findIndex((each) => sameLemma(each, gloss));
      const same = glosses[at];
      if (same) glosses[at] = { ...same, count: same.count + gloss.count, share: same.share + gloss.share };
      else glosses.push(gloss);
    }
    return glosses.sort((a, b) => b.count - a.count);
  }

  private replace(before: readonly Digest[], after: readonly Digest[]): void {
    const [goneTexts, newTexts] = changed(before, after);
    const linesOf = (texts: readonly Digest[]): Digest => (texts.length === 1 ? texts[0]! : texts.flat());
    const [gone, come] = changed(linesOf(goneTexts), linesOf(newTexts));
    for (const uses of gone) this.inTexts.add(uses, -1);
    for (const uses of come) this.inTexts.add(uses, 1);
  }

  private digest(text: AtfText): Digest {
    let digest = this.ofText.get(text.revision);
    if (!digest) {
      const lines = lemmatisedIn(text);
      const language = lines.length > 0 ? languageOf(text).language : '';
      digest = lines.map((each) => this.usesIn(each, language));
      this.ofText.set(text.revision, digest);
    }
    return digest;
  }

  private usesIn({ line, lemmas }: Lemmatised, language: string): readonly Use[] {
    const known = this.ofLine.get(line.content);
    if (known?.entries === lemmas.entries && known.language === language) return known.uses;
    const uses = aligned({ line, lemmas }).flatMap(([word, { text }]): Use[] => {
      const entry = reusable(text);
      // A ditto means something else each time.
      const learnable =
        isGlossable(signsRead(word)) &&
        !/^[uX]?$/.test(entry) &&
        !isGuessed(entry) &&
        !/^(KI-)?MIN$/.test(readingKey(word));
      return learnable ? [[useKey(languageOfWord(word, { language }), readingKey(word)), entry]] : [];
    });
    this.ofLine.set(line.content, { entries: lemmas.entries, language, uses });
    return uses;
  }
}
