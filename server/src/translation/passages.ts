/** Groups lines into sentences: as the file's own translation does, or else where editors tend to end them. */
import { ownTranslations } from '../atf/alignment';
import type { AtfText, Line, TextLine } from '../atf/tree';
import { edgesOf, oddsOfEnd } from './passages-odds';

/** In words. The model reads longer passages less well, so one is ended at its likeliest place before this. */
const LONGEST = 32;
/** The log odds above which a sentence ends. A wrong cut costs less than a wrong join. */
const THRESHOLD = -0.4;

const CROSSABLE = new Set(['surface', 'column']);

/** Runs of main lines that nothing on the tablet parts. A sentence may run on round an edge or into a new column. */
function runsOf(text: AtfText): TextLine[][] {
  const runs: TextLine[][] = [[]];
  let onSeal = false;
  let language: string | undefined;
  const parts = (line: Line): boolean => {
    if (line.kind === 'state') return !line.block && line.reports !== 'other' && line.reports !== 'blank';
    if (line.kind === 'text') return line.stream !== 'main' && line.stream !== '=.' && line.stream !== '=:';
    if (line.kind !== 'tag' || line.block) return false;
    const leavesSeal = onSeal && line.level === 'surface';
    if (line.level !== 'column') onSeal = line.name === 'seal';
    return leavesSeal || line.name === 'seal' || !CROSSABLE.has(line.level);
  };
  for (const line of text.lines) {
    if (parts(line)) runs.push([]);
    if (line.kind !== 'text' || line.stream !== 'main') continue;
    const { languages } = edgesOf(text, line);
    if (languages && language && languages[0] !== language) runs.push([]);
    language = languages?.[1] ?? language;
    runs.at(-1)!.push(line);
  }
  return runs.filter((run) => run.length > 0);
}

function sentencesOf(text: AtfText, lines: readonly TextLine[]): TextLine[][] {
  if (text.header.options.has('lexical')) return lines.map((line) => [line]);
  const edges = lines.map((line) => edgesOf(text, line));
  const odds = edges.map((edge, at) => (edges[at + 1] ? oddsOfEnd(edge, edges[at + 1]!) : Number.POSITIVE_INFINITY));
  const sentences: TextLine[][] = [];
  for (let start = 0; start < lines.length; ) {
    let [end, words] = [start, edges[start]!.length];
    for (let at = start + 1; odds[end]! < THRESHOLD; at++) {
      words += Math.max(1, edges[at]!.length);
      if (words > LONGEST) break;
      if (odds[at]! >= odds[end]!) end = at;
    }
    sentences.push(lines.slice(start, end + 1));
    start = end + 1;
  }
  return sentences;
}

/** The paragraph of the file's own `@translation` block that each line belongs to, an English one if there is one. */
function paragraphsOf(text: AtfText): Map<TextLine, object> {
  const paragraphs = new Map<TextLine, object>();
  const all = ownTranslations(text).filter(({ interlinear }) => !interlinear);
  const language = all.some((paragraph) => paragraph.language === 'en') ? 'en' : all[0]?.language;
  for (const paragraph of all)
    if (paragraph.language === language) for (const line of paragraph.lines) paragraphs.set(line, paragraph);
  return paragraphs;
}

/** The main lines, in order. Witnesses and interlinear versions are in no passage. */
export function passagesOf(text: AtfText): readonly (readonly TextLine[])[] {
  const paragraphs = paragraphsOf(text);
  return runsOf(text).flatMap((run) => {
    const groups: TextLine[][] = [];
    for (const [at, line] of run.entries()) {
      if (at > 0 && paragraphs.get(line) === paragraphs.get(run[at - 1]!)) groups.at(-1)!.push(line);
      else groups.push([line]);
    }
    return groups.flatMap((lines) => (paragraphs.has(lines[0]!) ? [lines] : sentencesOf(text, lines)));
  });
}
