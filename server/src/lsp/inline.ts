import type { InlayHint, InlayHintParams } from 'vscode-languageserver/node';
import { rowsOf, textAt } from '../atf/positions';
import type { AtfFile } from '../atf/tree';
import type { Document } from '../features/document';
import { type InlineOptions, InlineView, type Rows } from '../features/inline-english';
import type { LiveTranslations } from '../features/live-translations';
import type { TranslationMemory } from '../features/translation-memory';
import { unitsIn } from '../translation/units';
import type { Session } from './session';
import { INLINE, type InlineParams, type ViewParams } from './translation-messages';

const DEBOUNCE_MILLISECONDS = 40;
const REFRESH_MILLISECONDS = 250;
/** Rows beyond those in sight that are drawn too, so that scrolling finds English there. */
const MARGIN = 40;
/** How far from the cursor the rest of a very long text is translated ahead of need. */
const REACH = 1000;
/** How many lines an editor waits for, if it cannot be told to ask again. */
const MAX_AWAITED = 200;

interface Watched {
  readonly view: InlineView;
  cursorRow: number;
  visible: Rows;
  debounce?: NodeJS.Timeout;
  sent?: string;
}

/** Keeps the English beside the lines current: by `INLINE` for a client that sends `VIEW`, else as inlay hints. */
export class Inline {
  /** Whether the client draws the English itself. */
  draws = false;
  private readonly watched = new Map<string, Watched>();
  private drawing: NodeJS.Immediate | undefined;
  private refreshing: NodeJS.Timeout | undefined;

  constructor(
    private readonly session: Session,
    private readonly live: LiveTranslations,
    private readonly memory: TranslationMemory,
  ) {}

  look({ uri, cursorRow, visible }: ViewParams): void {
    this.draws = true;
    this.watch(uri, cursorRow, visible);
    this.redraw();
  }

  async hints({ textDocument: { uri }, range }: InlayHintParams): Promise<InlayHint[]> {
    const document = this.session.documents.get(uri);
    if (!document || !this.offersHints()) return [];
    const { file } = document;
    const rows = rowsOf(range);
    const { view } = this.watch(uri, rows[0], [rows])!;
    if (!this.session.client().workspace?.inlayHint?.refreshSupport) {
      const units = unitsIn(file, ...rows, this.options().by).slice(0, MAX_AWAITED);
      await this.live.get(units.filter((unit) => view.showsMachine(unit, this.options())));
    }
    return (this.offersHints() ? view.lines(file, [rows], this.options()) : []).map(({ row, mark, text }) => ({
      position: { line: row, character: file.rows[row]!.length },
      label: `${mark} ${text}`,
      paddingLeft: true,
    }));
  }

  /** Work on the old text is dropped at once. New work waits for a pause in the typing. */
  changed({ uri }: Document): void {
    const watched = this.watched.get(uri);
    if (!watched) return;
    this.withdraw(uri);
    clearTimeout(watched.debounce);
    watched.debounce = setTimeout(() => {
      watched.debounce = undefined;
      this.ask(uri);
    }, DEBOUNCE_MILLISECONDS);
    if (this.draws) this.redraw();
  }

  closed(uri: string): void {
    clearTimeout(this.watched.get(uri)?.debounce);
    this.watched.delete(uri);
    this.withdraw(uri);
  }

  /** After a change of the settings or the workspace. */
  restart(): void {
    for (const uri of this.watched.keys()) this.ask(uri);
    this.redraw();
  }

  redraw(): void {
    if (this.watched.size === 0) return;
    if (this.draws) {
      this.drawing ??= setImmediate(() => {
        this.drawing = undefined;
        for (const [uri, watched] of this.watched) this.draw(uri, watched);
      });
    } else if (this.session.client().workspace?.inlayHint?.refreshSupport) {
      this.refreshing ??= setTimeout(() => {
        this.refreshing = undefined;
        this.session.connection.languages.inlayHint.refresh().catch(() => {});
      }, REFRESH_MILLISECONDS);
    }
  }

  private offersHints(): boolean {
    return !this.draws && this.session.settings().inline.enabled;
  }

  private options(): InlineOptions {
    const { translation, inline } = this.session.settings();
    return { by: translation.by, preferMachine: inline.preferMachine };
  }

  private watch(uri: string, cursorRow: number, visible: Rows): Watched | undefined {
    if (!this.session.documents.has(uri)) return undefined;
    const watched = this.watched.get(uri) ?? { view: new InlineView(this.live, this.memory), cursorRow, visible };
    this.watched.set(uri, Object.assign(watched, { cursorRow, visible }));
    if (!watched.debounce) this.ask(uri);
    return watched;
  }

  private withdraw(uri: string): void {
    for (const priority of ['cursor', 'visible', 'background'] as const)
      this.live.want(`${priority} ${uri}`, [], priority);
  }

  private ask(uri: string): void {
    const { view, cursorRow, visible } = this.watched.get(uri)!;
    const { file } = this.session.documents.get(uri)!;
    this.withdraw(uri);
    if (!this.session.settings().inline.enabled) return;
    const options = this.options();
    const within = (rows: Rows, by = options.by) => rows.flatMap(([first, last]) => unitsIn(file, first, last, by));
    const inSight = visible.map(([first, last]) => [first, Math.min(last, first + 2 * REACH)] as const);
    const seen = within(inSight);
    if (seen[0]) this.live.prepare(seen[0]);
    const shown = (unit: (typeof seen)[number]): boolean => !this.live.known(unit) && view.showsMachine(unit, options);
    this.live.want(`cursor ${uri}`, within([[cursorRow, cursorRow]]).filter(shown), 'cursor');
    this.live.want(`visible ${uri}`, seen.filter(shown), 'visible');
    // A hover shows the machine's English for both the line and its passage, whatever is drawn.
    const hoverable = this.draws ? [...within(inSight, 'line'), ...within(inSight, 'passage')] : [];
    const rest = within([...widened(inSight), ...tabletAround(file, cursorRow)]).filter(shown);
    this.live.want(`background ${uri}`, [...rest, ...hoverable.filter((unit) => !this.live.known(unit))], 'background');
  }

  private draw(uri: string, watched: Watched): void {
    const { file, version } = this.session.documents.get(uri)!;
    const rows = this.session.settings().inline.enabled ? widened(watched.visible) : [];
    const params: InlineParams = { uri, version, lines: watched.view.lines(file, rows, this.options()) };
    const sent = JSON.stringify(params);
    if (sent !== watched.sent) void this.session.connection.sendNotification(INLINE, params);
    watched.sent = sent;
  }
}

function widened(rows: Rows): Rows {
  return rows.map(([first, last]) => [first - MARGIN, last + MARGIN]);
}

/** What follows the row, then what comes before it. */
function tabletAround(file: AtfFile, row: number): Rows {
  const { firstRow, lastRow } = textAt(file, row);
  return [
    [row, Math.min(lastRow, row + REACH)],
    [Math.max(firstRow, row - REACH), row - 1],
  ];
}
