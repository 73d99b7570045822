import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type CodeAction, CodeActionKind } from 'vscode-languageserver/node';
import { rangeOf, rowsOf, textAt } from '../atf/positions';
import type { Position, Range } from '../atf/tree';
import { acceptRange, acceptText } from '../features/accepting';
import type { Document } from '../features/document';
import { draftable, type Translate } from '../features/drafting';
import { type Hovered, lineHover } from '../features/line-hover';
import type { LiveTranslations } from '../features/live-translations';
import { NO_DOUBT, nextDoubtful } from '../features/next-doubtful';
import { TranslationMemory } from '../features/translation-memory';
import type { Grouping, Unit } from '../translation/types';
import { unitAt, unitsIn } from '../translation/units';
import { Inline } from './inline';
import type { CommandTarget, HoverSection, Part, Session } from './session';
import { STATUS, type StatusParams, VIEW, type ViewParams } from './translation-messages';

/** A word's gloss shares the hover, and must not wait long for a model. */
const HOVER_MILLISECONDS = 300;
/** A code action looks no further into a selection than this for something to accept. */
const ACTION_ROWS = 200;

interface AcceptTarget extends CommandTarget {
  readonly alternative?: string;
  readonly by?: Grouping;
}

/** Machine English in the editor: beside the lines, in the hover, and accepted into the file. */
export function translating(session: Session, live: LiveTranslations): Part {
  const { connection } = session;
  const memory = new TranslationMemory(session.workspace);
  const inline = new Inline(session, live, memory);
  const translate: Translate = (units) => live.get(units);
  const grouping = (): Grouping => session.settings().translation.by;
  let reported: StatusParams | undefined;

  function report(): void {
    const status = live.status();
    if (inline.draws && !isDeepStrictEqual(status, reported)) {
      reported = status;
      void connection.sendNotification(STATUS, status);
    }
  }

  live.onDidTranslate(() => {
    inline.redraw();
    report();
  });
  session.workspace.onDidRead(() => inline.restart());
  connection.languages.inlayHint.on((params) => inline.hints(params));
  connection.onNotification(VIEW, (params: ViewParams) => {
    inline.look(params);
    report();
  });

  async function hover({ uri, file }: Document, { line: row }: Position): Promise<HoverSection | undefined> {
    const text = textAt(file, row);
    const line = unitAt(text, row, 'line');
    if (!line) return undefined;
    const passage = unitAt(text, row, 'passage')!;
    const units = passage.lines.length > 1 ? [line, passage] : [line];
    if (units.some((unit) => !live.known(unit))) await Promise.race([live.get(units), setTimeout(HOVER_MILLISECONDS)]);
    const hovered = (unit: Unit, by: Grouping): Hovered => ({
      unit,
      translation: live.known(unit),
      accept: inline.draws
        ? (alternative): AcceptTarget => ({ uri, range: rangeOf(line.lines[0]!), alternative, by })
        : undefined,
    });
    return { markdown: lineHover(hovered(line, 'line'), units[1] && hovered(passage, 'passage'), memory) };
  }

  function actions({ uri, file }: Document, range: Range): CodeAction[] {
    const [first, last] = rowsOf(range);
    const units = draftable(unitsIn(file, first, Math.min(last, first + ACTION_ROWS), grouping()));
    const known = units.length === 1 ? live.known(units[0]!) : undefined;
    if (units.length === 0 || known?.english === null) return [];
    const action = (title: string, command: string, alternative?: string): CodeAction => ({
      title,
      kind: CodeActionKind.RefactorRewrite,
      command: { title, command, arguments: [{ uri, range, alternative } satisfies AcceptTarget] },
    });
    return [
      action(known ? `Accept machine draft: ${known.english}` : 'Accept machine draft', 'emebal.acceptTranslation'),
      ...(known?.alternatives ?? []).map((other) =>
        action(`Accept alternative: ${other}`, 'emebal.acceptTranslation', other),
      ),
      action('Accept machine draft for the whole text', 'emebal.acceptText'),
    ];
  }

  return {
    capabilities: { inlayHintProvider: true },
    commands: {
      'emebal.acceptTranslation': ({ file }, { range, alternative, by }: AcceptTarget) =>
        acceptRange(
          file,
          range,
          by === 'line' || by === 'passage' ? by : grouping(),
          translate,
          alternative ?? undefined,
        ),
      'emebal.acceptText': ({ file }, { range }) => acceptText(file, range.start.line, grouping(), translate),
      'emebal.nextDoubtful': async ({ file }, { range }) => {
        const select = await nextDoubtful(file, range.end.line, grouping(), translate);
        return select ? { select } : { message: live.status().error ?? NO_DOUBT };
      },
    },
    hover,
    actions,
    changed: (document) => inline.changed(document),
    closed: (uri) => inline.closed(uri),
    settingsChanged() {
      live.configure(session.settings().model);
      inline.restart();
      report();
    },
    shutdown() {
      for (const uri of session.documents.keys()) inline.closed(uri);
      live.dispose();
    },
  };
}
