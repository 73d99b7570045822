/** The one renderer of the panel and of the exported page. */
import type { OwnTranslation } from '../../atf/alignment';
import { isDraftOf } from '../../atf/drafts';
import { languageName } from '../../atf/languages';
import { sourceOf } from '../../atf/positions';
import type { AtfText, TextLine } from '../../atf/tree';
import { languageOf } from '../../lexicon/profile';
import type { Translation, Unit } from '../../translation/types';
import { labelOfUnit } from '../../translation/units';
import type { TextGlosses, WordGlosses } from '../word-glosses';
import { type Block, type Entry, entriesIn } from './blocks';
import { cuneiformOf } from './cuneiform';
import { machineEnglish, ownEnglish } from './english';
import { type Content, type Html, html, joined, markupOf } from './html';
import { interlinear } from './interlinear';
import { printedLabel } from './labels';
import type { Layout } from './layout';
import { doubtStrip } from './strip';
import { typeset } from './typeset';

export interface Sources {
  /** The title of a text that has none. */
  readonly fileName: string;
  readonly glosses: Pick<WordGlosses, 'ofText'>;
  /** Undefined while it is being translated. */
  translationOf(unit: Unit): Translation | undefined;
  /** What stands in meanwhile. */
  staleOf?(unit: Unit): Translation | undefined;
}

export interface RenderedText {
  /** The start tag of the `article` that holds the blocks. */
  readonly start: string;
  /** The heading first. No markup holds a row: `data-at` counts from the block's own. */
  readonly blocks: readonly { readonly row: number; readonly markup: string }[];
}

/** A longer one, such as a witness's siglum, widens the margin of its text. */
const SHORT_NUMBER = 4;

function numberOf(line: TextLine): string {
  if (line.number) return printedLabel(sourceOf(line, line.number).replaceAll('_', ' '));
  return line.stream === 'main' ? '' : line.stream;
}

function cuneiformLine(lines: readonly TextLine[]): Html {
  const words = lines.flatMap((line) => line.content.words.map((word) => cuneiformOf(word.signs)));
  return html`<p class="cuneiform" aria-hidden="true">${joined(words, ' ')}</p>`;
}

class TextRenderer {
  private readonly language: string;
  private readonly explained = new Set<string>();
  private underHeading = false;
  private glosses: TextGlosses | undefined;

  constructor(
    private readonly text: AtfText,
    private readonly layout: Layout,
    private readonly sources: Sources,
  ) {
    this.language = languageOf(text).language;
  }

  heading(entries: readonly Entry[]): Html {
    const { id, name } = this.text.header;
    const { language, guessed } = languageOf(this.text);
    const facts = [name && id, entries.length > 0 && `${languageName(language)}${guessed ? ' (guessed)' : ''}`];
    const judged = entries.flatMap(({ unit }) => (unit ? { unit, translation: this.sources.translationOf(unit) } : []));
    return html`<header>
      <h2><bdi>${name || id || this.sources.fileName}</bdi></h2>
      <p>${facts.filter(Boolean).join(' · ')}</p>
      ${doubtStrip(judged, this.text.firstRow)}
      ${this.layout.cuneiform && html`<p class="forms">Cuneiform in standard sign forms, not a copy of the tablet</p>`}
    </header>`;
  }

  block(block: Block): Html {
    switch (block.kind) {
      case 'entry':
        return this.entry(block);
      case 'heading': {
        // A column with no surface above it would skip a level.
        const major = block.major || !this.underHeading;
        this.underHeading ||= block.major;
        return major ? html`<h3>${block.words}</h3>` : html`<h4>${block.words}</h4>`;
      }
      case 'ruling':
        return html`<hr class="${/double|triple/.exec(block.words)?.[0]}" aria-label="${block.words}" title="${block.words}">`;
      default:
        return html`<p class="${block.kind}" dir="auto">${block.words}</p>`;
    }
  }

  private entry({ row, lines, unit, own }: Entry): Html {
    const { text } = this;
    const translation = unit && this.sources.translationOf(unit);
    const stale = unit && !translation ? this.sources.staleOf?.(unit) : undefined;
    const reason = translation?.english === null ? translation.reason : undefined;
    const explain = reason !== undefined && !this.explained.has(reason);
    if (reason) this.explained.add(reason);
    // A draft that is still word for word the machine's would only say it twice.
    const repeats = ({ draft, prose }: OwnTranslation): boolean => draft && isDraftOf(prose, translation?.english);
    const beside = own.filter((each) => lines.includes(each.lines[0]!) && !repeats(each));
    const beneath = own.filter((each) => !lines.includes(each.lines[0]!));
    const number = numberOf(lines[0]!);
    return html`<div class="entry" role="group" tabindex="-1" aria-label="${printedLabel(labelOfUnit({ text, lines })) || 'Line'}">
      ${this.layout.cuneiform && this.layout.view !== 'interlinear' && cuneiformLine(lines)}
      <span class="number${number.length > SHORT_NUMBER && ' long'}">${number}</span>
      <div class="source">${this.source(lines)}</div>
      <div class="english">
        ${unit && machineEnglish(translation ?? stale, stale !== undefined, explain)}
        ${beside.map((each) => ownEnglish(text, each, row, each.lines.length < lines.length))}
      </div>
      ${beneath.map((each) => ownEnglish(text, each, row, true))}
    </div>`;
  }

  private source(lines: readonly TextLine[]): Content {
    const first = lines[0]!;
    const { text, language, layout } = this;
    const groupsOf = (line: TextLine) => typeset(line, text.header, language);
    if (layout.view === 'interlinear') {
      this.glosses ??= this.sources.glosses.ofText(text);
      return interlinear(first, groupsOf(first), this.glosses, language, layout.cuneiform);
    }
    const set = lines.map((line, index) => {
      // A passage may run on to the next surface, where a number alone would mislead.
      const place = (each: TextLine): string => each.label.replace(/\S+$/, '');
      const number =
        index > 0 && (place(line) === place(lines[index - 1]!) ? numberOf(line) : printedLabel(line.label));
      const numbered = number && html`<span class="number">(${number})</span>\u00a0`;
      const words = groupsOf(line).map(
        (group, at) => html`<span class="whole">${at === 0 && numbered}${group.html}</span>`,
      );
      return html`<span class="line" data-at="${line.row - first.row}">${joined(words, ' ')}</span>`;
    });
    return joined(set, ' ');
  }
}

/** Nothing for the blank lines and comments above a file's first text. */
export function renderText(
  text: AtfText,
  blocks: readonly Block[],
  layout: Layout,
  sources: Sources,
): RenderedText | undefined {
  if (blocks.length === 0 && text.header.id === undefined) return undefined;
  const renderer = new TextRenderer(text, layout, sources);
  return {
    start: markupOf(html`<article class="text ${layout.view}" data-id="${text.header.id}">`),
    blocks: [
      { row: text.firstRow, markup: markupOf(renderer.heading(entriesIn(blocks))) },
      ...blocks.map((block) => ({ row: block.row, markup: markupOf(renderer.block(block)) })),
    ],
  };
}
