import { baseLanguage, languageName } from '../atf/languages';
import { home } from '../folders';
import { Engine } from '../inference/engine';
import type { EngineStatus } from '../inference/protocol';
import { type Profile, profileOf } from '../lexicon/profile';
import { HypothesisCache } from './cache';
import { alternativesTo, compose, type Segment } from './composition';
import { type Calibration, calibrationOf } from './confidence/calibration';
import { judge } from './confidence/judgement';
import { type Signals, signalsOf } from './confidence/signals';
import { damageOf, whyIllegible } from './damage';
import type { Stretch } from './formats/format';
import type { Model, ModelChoice } from './model-choice';
import { type Route, routeOf } from './models/routing';
import { piecesOf } from './pieces';
import { render } from './rendering';
import { type EngineFactory, Runner } from './runner';
import { shadeOf } from './shades';
import { stretchesOf } from './stretches';
import type { Part, Translated, Translation, Unit, Untranslated } from './types';

export interface TranslatorOptions {
  /** Whether hypotheses are kept on disk. They are by default. */
  readonly cache?: boolean;
  /** Told when a model is loaded, moves to another device or is let go. */
  readonly onStatus?: (model: string, status: EngineStatus | undefined) => void;
  readonly createEngine?: EngineFactory;
}

/** A translation with what its confidence was worked out from. */
export interface Assessment {
  readonly translation: Translation;
  readonly evidence?: { readonly model: Model; readonly profile: Profile; readonly signals: Signals };
}

interface Outcome {
  readonly language: string;
  readonly segments: readonly Segment[];
  readonly parts: readonly Part[];
  readonly model?: Model;
  /** Why some or all of the stretch has no English. */
  readonly refusal?: Pick<Untranslated, 'reason' | 'untrained' | 'downloadable'>;
}

const TOO_LONG = 'A word is longer than the model can read.';

function gapFor({ lines }: Stretch): string {
  return damageOf(lines.flat()).hasBrackets ? '[...]' : '...';
}

function withAlternatives(rest: Omit<Translated, 'alternatives'>, alternatives: () => readonly string[]): Translated {
  return Object.defineProperty(rest, 'alternatives', { get: alternatives, enumerable: true }) as Translated;
}

/** The one path from lines to English, for the editor, the command line and the evaluation. */
export class Translator {
  private readonly routes = new Map<string, Route>();
  private readonly runners = new Map<string, Runner>();
  private readonly calibrations = new Map<string, Calibration>();
  private readonly cache: HypothesisCache | undefined;
  private disposed = false;

  constructor(
    private readonly choice: ModelChoice,
    private readonly options: TranslatorOptions = {},
  ) {
    this.cache = options.cache === false ? undefined : new HypothesisCache(home('cache', 'hypotheses'));
  }

  /** Starts loading a language's model, so that it loads while the tables do. A failure shows when it is used. */
  prepare(language: string): void {
    const load = async (): Promise<void> => {
      const route = this.routeOf(language);
      if ('folder' in route) await this.runnerOf(route).ready();
    };
    load().catch(() => {});
  }

  /** Rejects with a `ModelError` if a model that it needs is missing or fails. */
  translate(units: readonly Unit[]): Promise<Translation[]> {
    return Promise.all(units.map(async (unit) => (await this.assess(unit)).translation));
  }

  async assess({ text, lines }: Unit): Promise<Assessment> {
    const textProfile = profileOf(text);
    const stretches = stretchesOf(text, lines);
    const outcomes = await Promise.all(stretches.map((stretch) => this.read(stretch, textProfile)));
    const parts = outcomes.flatMap((outcome) => outcome.parts);
    const segments = outcomes.flatMap((outcome) => outcome.segments);
    const renderings = segments.flatMap((segment) => segment.rendering ?? []);
    const refusals = outcomes.flatMap((outcome) => outcome.refusal ?? []);
    const { model, language } = outcomes.find((outcome) => outcome.model) ??
      outcomes[0] ?? { ...textProfile, model: undefined };

    if (!model || !renderings.some(({ english }) => /[\p{L}\p{N}]/u.test(english))) {
      const reason = model ? 'The model could make nothing of it.' : whyIllegible([], language)!;
      return { translation: { english: null, language, parts, reason, ...refusals[0] } };
    }
    const profile = { ...textProfile, language };
    const calibration = this.calibrationOf(model);
    const signals = signalsOf(renderings, profile);
    const { confidence, reasons } = judge(renderings, refusals, signals, profile, calibration);
    const translated = {
      ...compose(segments),
      language,
      confidence,
      shade: shadeOf(confidence),
      calibrated: calibration.units > 0,
      reasons,
      parts,
    };
    return {
      translation: withAlternatives(translated, alternativesTo(segments)),
      evidence: { model, profile, signals },
    };
  }

  dispose(): void {
    this.disposed = true;
    for (const runner of this.runners.values()) runner.dispose();
  }

  private async read(stretch: Stretch, textProfile: Profile): Promise<Outcome> {
    const { language } = stretch;
    const without = (english: string, refusal: Outcome['refusal']): Outcome => ({
      language,
      segments: [{ english, apart: true }],
      parts: [],
      refusal,
    });
    const route = this.routeOf(language);
    if ('reason' in route) return without(`(${languageName(language)} not translated)`, { ...route, untrained: true });
    const reason = whyIllegible(stretch.lines.flat(), baseLanguage(language));
    if (reason) return without(gapFor(stretch), { reason });

    const runner = this.runnerOf(route);
    const pieces = await piecesOf(stretch, route.format, (input) => runner.run(input));
    const profile = { ...textProfile, language };
    const segments = pieces.map((piece, index): Segment => {
      const rendering = piece.hypotheses.length > 0 ? render(piece, route, profile) : undefined;
      return { english: rendering?.english ?? gapFor(piece.stretch), apart: index === 0, rendering };
    });
    const unread = pieces.some(
      (piece) => piece.hypotheses.length === 0 && damageOf(piece.stretch.lines.flat()).legible > 0,
    );
    const refusal = unread ? { reason: TOO_LONG } : undefined;
    return { language, segments, parts: pieces.flatMap((piece) => piece.parts), model: route, refusal };
  }

  private routeOf(language: string): Route {
    const route = this.routes.get(language) ?? routeOf(this.choice, language);
    this.routes.set(language, route);
    return route;
  }

  private runnerOf({ name, folder }: Model): Runner {
    if (this.disposed) throw new Error('The translator has been disposed of.');
    let runner = this.runners.get(folder);
    if (!runner) {
      const { device, precision, beams, runtime } = this.choice;
      const { createEngine = (options, onStatus) => new Engine(options, onStatus), onStatus } = this.options;
      const options = { folder, device, precision, beams, runtime: runtime || undefined };
      runner = new Runner(options, createEngine, this.cache, (status) => onStatus?.(name, status));
      this.runners.set(folder, runner);
    }
    return runner;
  }

  private calibrationOf(model: Model): Calibration {
    const calibration = this.calibrations.get(model.folder) ?? calibrationOf(model);
    this.calibrations.set(model.folder, calibration);
    return calibration;
  }
}
