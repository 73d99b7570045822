import { isDeepStrictEqual } from 'node:util';
import { LiveEdition } from '../features/edition/live-edition';
import type { LiveTranslations } from '../features/live-translations';
import type { WordGlosses } from '../features/word-glosses';
import { answerExports } from './export';
import { EDITION, type EditionParams, PREVIEW, type PreviewParams } from './preview-messages';
import type { Part, Session } from './session';

/** Edits and arriving English come in bursts, and one drawing serves a burst. */
const DELAY_MILLISECONDS = 80;

/** The side panel and export. */
export function preview(session: Session, live: LiveTranslations, glosses: WordGlosses): Part {
  const { connection, documents } = session;
  const edition = new LiveEdition(live, glosses);
  let shown: PreviewParams['shown'];
  let sent: EditionParams | undefined;
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    clearTimeout(timer);
    timer = undefined;
    const document = shown && documents.get(shown.uri);
    if (!shown || !document) {
      edition.withdraw();
      return;
    }
    const { cuneiformFont } = session.settings().preview;
    const next = { uri: shown.uri, cuneiformFont, ...edition.around(document, shown.row, shown.layout) };
    if (isDeepStrictEqual(next, sent)) return;
    sent = next;
    void connection.sendNotification(EDITION, next);
  }

  function drawSoon(): void {
    if (shown) timer ??= setTimeout(draw, DELAY_MILLISECONDS);
  }

  connection.onNotification(PREVIEW, (params: PreviewParams) => {
    const scrolled = !params.fresh && isDeepStrictEqual({ ...shown, row: 0 }, { ...params.shown, row: 0 });
    if (params.shown?.uri !== shown?.uri) edition.withdraw();
    ({ shown } = params);
    if (params.fresh) sent = undefined;
    if (scrolled) drawSoon();
    else draw();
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
