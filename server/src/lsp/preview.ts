import { isDeepStrictEqual } from 'node:util';
import { groupingOf } from '../features/edition/layout';
import { LiveEdition } from '../features/edition/live-edition';
import type { LiveTranslations } from '../features/live-translations';
import { NO_DOUBT, nextDoubtful } from '../features/next-doubtful';
import type { WordGlosses } from '../features/word-glosses';
import { answerExports } from './export';
import { EDITION, type EditionParams, NEXT_DOUBT, PREVIEW, type PreviewParams, type Shown } from './preview-messages';
import type { Part, Session } from './session';

/** Edits and arriving English come in bursts, and one drawing serves a burst. */
const DELAY_MILLISECONDS = 30;
/** A drawing waits this many times as long as the last one took, so that a costly panel cannot slow the typing. */
const PATIENCE = 2;
const MAX_DELAY_MILLISECONDS = 250;

/** The side panel and export. */
export function preview(session: Session, live: LiveTranslations, glosses: WordGlosses): Part {
  const { connection, documents } = session;
  const edition = new LiveEdition(live, glosses);
  let shown: Shown | undefined;
  let sent: EditionParams | undefined;
  let timer: NodeJS.Timeout | undefined;
  let took = 0;

  function draw(): void {
    clearTimeout(timer);
    timer = undefined;
    const document = shown && documents.get(shown.uri);
    if (!shown || !document) {
      edition.withdraw();
      return;
    }
    const began = performance.now();
    const { cuneiformFont } = session.settings().preview;
    const next = { uri: shown.uri, cuneiformFont, ...edition.around(document, shown.row, shown.layout) };
    took = performance.now() - began;
    if (isDeepStrictEqual(next, sent)) return;
    sent = next;
    void connection.sendNotification(EDITION, next);
  }

  function drawSoon(): void {
    if (shown)
      timer ??= setTimeout(draw, Math.max(DELAY_MILLISECONDS, Math.min(PATIENCE * took, MAX_DELAY_MILLISECONDS)));
  }

  connection.onNotification(PREVIEW, (params: PreviewParams) => {
    const scrolled = !params.fresh && isDeepStrictEqual({ ...shown, row: 0 }, { ...params.shown, row: 0 });
    if (params.shown?.uri !== shown?.uri) edition.withdraw();
    ({ shown } = params);
    if (params.fresh) sent = undefined;
    if (scrolled) drawSoon();
    else draw();
  });
  connection.onRequest<number | string, void>(NEXT_DOUBT, async ({ uri, row, layout }: Shown) => {
    const file = documents.get(uri)?.file;
    const found = file && (await nextDoubtful(file, row, groupingOf(layout.view), (units) => live.get(units)));
    return found?.start.line ?? live.status().error ?? NO_DOUBT;
  });
  live.onDidTranslate(drawSoon);
  session.workspace.onDidRead(drawSoon);
  answerExports(session, live, glosses);

  return {
    changed: drawSoon,
    closed: drawSoon,
    settingsChanged: drawSoon,
    shutdown() {
      shown = undefined;
      clearTimeout(timer);
    },
  };
}
