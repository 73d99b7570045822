import { LSPErrorCodes, ResponseError, WorkDoneProgress } from 'vscode-languageserver/node';
import { URI, Utils } from 'vscode-uri';
import { applyEdits } from '../atf/edits';
import { draftsFor } from '../features/drafting';
import { exported } from '../features/edition/export';
import { AWAITED_BATCH, type LiveTranslations } from '../features/live-translations';
import type { WordGlosses } from '../features/word-glosses';
import type { Translation, Unit } from '../translation/types';
import { EXPORT, type ExportParams } from './preview-messages';
import type { Session } from './session';

const refusal = (message: string): Error => new ResponseError(LSPErrorCodes.RequestFailed, message);

export function answerExports(session: Session, live: LiveTranslations, glosses: WordGlosses): void {
  const { connection, documents } = session;
  connection.onRequest(EXPORT, async ({ uri, format, layout, workDoneToken }: ExportParams, token) => {
    const file = documents.get(uri)?.file;
    if (!file) throw refusal('the file is not open as ATF.');

    async function translate(units: readonly Unit[]): Promise<Translation[]> {
      const translations: Translation[] = [];
      for (let at = 0; at < units.length; at += AWAITED_BATCH) {
        if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
        const batch = await live.get(units.slice(at, at + AWAITED_BATCH));
        for (const each of batch) if (each.english === null && each.failed) throw refusal(each.reason);
        translations.push(...batch);
        const report = { kind: 'report', percentage: Math.floor((100 * translations.length) / units.length) } as const;
        if (workDoneToken) void connection.sendProgress(WorkDoneProgress.type, workDoneToken, report);
      }
      return translations;
    }

    if (format === 'atf') {
      return applyEdits(file, await draftsFor(file, file.texts, session.settings().translation.by, translate));
    }
    const { cuneiformFont } = session.settings().preview;
    const files = [{ name: Utils.basename(URI.parse(uri)), file }];
    let content = '';
    for await (const piece of exported(files, { format, layout, cuneiformFont, glosses, translate })) content += piece;
    return content;
  });
}
