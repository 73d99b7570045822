import { isDeepStrictEqual } from 'node:util';
import type { Inline } from '../atf/tree';
import { messageOf } from '../errors';
import { languageOf, profileOf } from '../lexicon/profile';
import type { ModelChoice } from '../translation/model-choice';
import { Translator, type TranslatorOptions } from '../translation/translator';
import type { Translation, Unit, Untranslated } from '../translation/types';

const PRIORITIES = ['cursor', 'visible', 'background'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Work that is with the model cannot be taken back, so it gets about this much at a time. */
const BATCH_MILLISECONDS = 60;
const MAX_BATCH = 32;
/** What a command waits for goes in larger batches, which the model runs faster. */
export const AWAITED_BATCH = 192;

export interface LiveStatus {
  readonly model: string;
  /** `cpu, int8`; undefined while no model is loaded. */
  readonly device: string | undefined;
  readonly waiting: number;
  readonly error: string | undefined;
}

interface Entry {
  readonly contents: readonly Inline[];
  /** What of the rest of its text it depends on. */
  readonly context: string;
  readonly arrival: Promise<Translation>;
  translation?: Translation;
  /** What stood here before the context changed. */
  earlier?: Translation;
}

interface Wish {
  readonly units: readonly Unit[];
  readonly priority: Priority;
  next: number;
}

function contextOf({ text }: Unit): string {
  const { language, period, genre } = profileOf(text);
  return `${language} ${period} ${genre}`;
}

/**
 * The editor's one queue. What it knows hangs on the lines' own nodes, so it outlasts edits elsewhere and is freed with
 * the line. Nothing runs unless something is wanted.
 */
export class LiveTranslations {
  private translator: Translator | undefined;
  private choice: ModelChoice | undefined;
  private entries = { line: new WeakMap<Inline, Entry>(), passage: new WeakMap<Inline, Entry>() };
  private readonly wishes = new Map<string, Wish>();
  private busy = new Set<Priority>();
  private readonly listeners: (() => void)[] = [];
  private batch = 4;
  private running = 0;
  private loaded: Pick<LiveStatus, 'model' | 'device'> | undefined;
  private error: string | undefined;

  constructor(private readonly options: Omit<TranslatorOptions, 'onStatus'> = {}) {}

  configure(choice: ModelChoice): void {
    if (isDeepStrictEqual(choice, this.choice)) return;
    this.choice = choice;
    this.reset();
  }

  /** Starts afresh with the same choice, as after a download. */
  reset(): void {
    if (!this.choice) return;
    this.translator?.dispose();
    const translator: Translator = new Translator(this.choice, {
      ...this.options,
      onStatus: (model, status) => {
        if (translator !== this.translator) return;
        const fallback = status?.fallback ? ` (${status.fallback})` : '';
        this.loaded = status && { model, device: `${status.device}, ${status.precision}${fallback}` };
        this.tell();
      },
    });
    this.translator = translator;
    this.entries = { line: new WeakMap(), passage: new WeakMap() };
    this.busy = new Set();
    this.loaded = undefined;
    this.error = undefined;
    for (const wish of this.wishes.values()) wish.next = 0;
    queueMicrotask(() => this.advance());
  }

  /** Starts loading the model that a text will need. */
  prepare(unit: Unit): void {
    if (!this.loaded && !this.error)
      this.translator?.prepare(unit.text.header.language ?? languageOf(unit.text).language);
  }

  known(unit: Unit): Translation | undefined {
    return this.entryOf(unit)?.translation;
  }

  /** What was last known of a unit that starts with the same line, to show until its own English arrives. */
  earlier(unit: Unit): Translation | undefined {
    const entry = this.shelfOf(unit).get(unit.lines[0]!.content);
    return entry?.translation ?? entry?.earlier;
  }

  /** Replaces that asker's earlier wish, whose units are dropped unless the model has them already. */
  want(asker: string, units: readonly Unit[], priority: Priority): void {
    if (units.length === 0) this.wishes.delete(asker);
    else this.wishes.set(asker, { units, priority, next: 0 });
    // So that wishes made together are served by their priority, not in the order of asking.
    queueMicrotask(() => this.advance());
  }

  /** Goes ahead of all wishes. It tries again where the model failed. */
  async get(units: readonly Unit[]): Promise<Translation[]> {
    const translations: Translation[] = [];
    for (let at = 0; at < units.length; at += AWAITED_BATCH) {
      const batch = units.slice(at, at + AWAITED_BATCH);
      const entries = batch.map((unit) => {
        const entry = this.entryOf(unit);
        const failed = entry?.translation?.english === null && entry.translation.failed;
        return entry && !failed ? entry : this.start(unit);
      });
      const fresh = entries.some((entry) => !entry.translation);
      translations.push(...(await Promise.all(entries.map((entry) => entry.arrival))));
      if (fresh) this.tell();
    }
    return translations;
  }

  /** Also called when the status changes. */
  onDidTranslate(listener: () => void): void {
    this.listeners.push(listener);
  }

  status(): LiveStatus {
    let waiting = 0;
    for (const { units, next } of this.wishes.values()) waiting = Math.max(waiting, units.length - next);
    const { model = this.choice?.name ?? '', device } = this.loaded ?? {};
    return { model, device, waiting: waiting + this.running, error: this.error };
  }

  dispose(): void {
    this.wishes.clear();
    this.listeners.length = 0;
    this.translator?.dispose();
    this.translator = undefined;
  }

  private shelfOf({ lines }: Unit): WeakMap<Inline, Entry> {
    return lines.length === 1 ? this.entries.line : this.entries.passage;
  }

  private entryOf(unit: Unit): Entry | undefined {
    const { lines } = unit;
    const entry = this.shelfOf(unit).get(lines[0]!.content);
    const same = entry?.contents.length === lines.length && entry.contents.every((at, i) => at === lines[i]!.content);
    return same && entry.context === contextOf(unit) ? entry : undefined;
  }

  private start(unit: Unit): Entry {
    const entry: Entry = {
      contents: unit.lines.map((line) => line.content),
      context: contextOf(unit),
      earlier: this.earlier(unit),
      arrival: this.translate(unit, (translation) => Object.assign(entry, { translation, earlier: undefined })),
    };
    this.shelfOf(unit).set(unit.lines[0]!.content, entry);
    return entry;
  }

  private async translate(unit: Unit, keep: (translation: Translation) => void): Promise<Translation> {
    const { translator } = this;
    this.running++;
    try {
      const [translation] = (await (translator?.translate([unit]) ?? Promise.reject('No model is chosen.'))) as [
        Translation,
      ];
      if (translator === this.translator && translation.parts.length > 0) this.error = undefined;
      keep(translation);
      return translation;
    } catch (error) {
      const { language } = languageOf(unit.text);
      const failure: Untranslated = { english: null, language, reason: messageOf(error), parts: [], failed: true };
      if (translator === this.translator) this.error = failure.reason;
      keep(failure);
      return failure;
    } finally {
      this.running--;
    }
  }

  /** A wish waits for those of its own or a higher priority, but not for lower ones. */
  private advance(): void {
    const { busy } = this;
    for (const priority of PRIORITIES) {
      if (busy.has(priority) || !this.translator) return;
      const started = this.startBatch(priority);
      if (started.length === 0) continue;
      busy.add(priority);
      const began = performance.now();
      void Promise.all(started.map((entry) => entry.arrival)).then(() => {
        const fitting = (BATCH_MILLISECONDS * started.length) / (performance.now() - began);
        if (started.length === this.batch) this.batch = Math.round(Math.max(2, Math.min(fitting, MAX_BATCH)));
        this.tell();
        // Cached lines arrive without a pause, and the editor's requests must still get their turn.
        setImmediate(() => {
          busy.delete(priority);
          this.advance();
          if (busy.size === 0) this.tell();
        });
      });
      return;
    }
  }

  private startBatch(priority: Priority): Entry[] {
    const started: Entry[] = [];
    for (const wish of this.wishes.values()) {
      while (wish.priority === priority && wish.next < wish.units.length && started.length < this.batch) {
        const unit = wish.units[wish.next++]!;
        if (!this.entryOf(unit)) started.push(this.start(unit));
      }
    }
    return started;
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
