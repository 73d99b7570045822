import { languageName } from '../atf/languages';
import { languageOf } from '../lexicon/profile';
import { T5_BASE } from '../translation/models/catalogue';
import { LEGEND, SHADES } from '../translation/shades';
import type { Translated, Translation, Unit } from '../translation/types';
import { labelOfUnit } from '../translation/units';
import { piecesOf, SHADE_MARKS } from './edition/shades';
import { plain } from './markdown';
import { isScholars, ownEnglishAt } from './own-english';
import type { Recalled, TranslationMemory } from './translation-memory';

export interface Hovered {
  readonly unit: Unit;
  /** Undefined while the model is still at it. */
  readonly translation: Translation | undefined;
  /** The arguments that accept some wording of it, in an editor that follows command links. */
  readonly accept?: (wording: string) => object;
}

function link(title: string, command: string, argument: object | string): string {
  const query = `?${encodeURIComponent(JSON.stringify([argument]))}`;
  return `[${title}](command:${command}${query.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}

/** Line breaks in one paragraph: a hover is short, and a quotation's margins would push the rest out of it. */
const together = (...lines: string[]): string => lines.join('  \n');

function withDoubts({ english, doubts }: Translated): string {
  return piecesOf(english, doubts)
    .map(({ text, doubtful }) => (doubtful ? `*${plain(text)}*` : plain(text)))
    .join('');
}

function machine({ unit, translation, accept }: Hovered, title: string, brief: boolean): string[] {
  if (!translation) return brief ? [] : [`**${title}** is on its way.`];
  if (translation.english === null) {
    const download = translation.downloadable ? ` ${link('Download it', 'emebal.downloadModel', T5_BASE)}` : '';
    return brief ? [] : [`**No machine translation.** ${plain(translation.reason)}${download}`];
  }
  const { english, shade, confidence, calibrated, reasons } = translation;
  const acceptLink = (wording: string): string =>
    accept && !isScholars(unit) ? ` · ${link('Accept', 'emebal.acceptTranslation', accept(wording))}` : '';
  const score = `${Math.round(100 * confidence)} of 100${calibrated ? '' : ', uncalibrated'}`;
  const why = brief || reasons.length === 0 ? '' : `: ${plain(reasons.join('; '))}`;
  const others = brief ? [] : translation.alternatives;
  return [
    together(
      `**${title}** · ${SHADE_MARKS[shade]} ${SHADES[shade].words} (${score})${why}`,
      `${withDoubts(translation)}${acceptLink(english)}`,
      ...others.map((other) => `*or* ${plain(other)}${acceptLink(other)}`),
    ),
  ];
}

function cite({ citation, uri }: Recalled): string {
  const name = uri.slice(Math.max(uri.lastIndexOf('/'), uri.indexOf(':')) + 1);
  return plain([citation, decodeURIComponent(name)].filter(Boolean).join(', '));
}

/** The scholar's English first, then the machine's for the line and for its passage, then parallels. */
export function lineHover(line: Hovered, passage: Hovered | undefined, memory: TranslationMemory): string {
  const { unit, translation } = line;
  const paragraphs: string[] = [];
  const own = ownEnglishAt(unit.text, unit.lines[0]!);
  const recalled = own && !own.draft ? undefined : memory.exact(unit);
  if (own && !own.draft && !own.interlinear) {
    const label = plain(labelOfUnit({ ...unit, lines: own.lines }));
    paragraphs.push(together(`**This edition** · ${label}`, plain(own.prose)));
  }
  if (recalled) paragraphs.push(together(`**Translated in** ${cite(recalled)}`, plain(recalled.english)));
  paragraphs.push(...machine(line, 'Machine translation', false));
  if (passage) {
    const label = labelOfUnit(passage.unit);
    paragraphs.push(...machine(passage, `Its passage${label && `, ${plain(label)}`}`, true));
  }
  const parallels = memory
    .parallels(unit, [own?.prose ?? '', recalled?.english ?? ''])
    .map((each) => `${plain(each.english)} · *${plain(each.source)}* (${cite(each)})`);
  if (parallels.length > 0) paragraphs.push(together('**Parallels**', ...parallels));
  const { language, guessed } = languageOf(unit.text);
  if (guessed) paragraphs.push(`Read as ${languageName(language)}, since the text declares no language.`);
  if (translation?.english) paragraphs.push(`*${plain(LEGEND)}*`);
  return paragraphs.join('\n\n');
}
