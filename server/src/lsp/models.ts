import { MessageType } from 'vscode-languageserver/node';
import { messageOf } from '../errors';
import { listModels } from '../features/model-list';
import { announcement, download, megabytes } from '../translation/models/download';
import { describeModel } from '../translation/models/hub';
import { isHubName, isInstalled } from '../translation/models/store';
import { INSTALL_MODEL, type InstallParams, LIST_MODELS } from './model-messages';
import type { Part, Session } from './session';
import { show } from './show';

export function models({ connection }: Session, onInstalled: () => void): Part {
  async function install(name: string): Promise<boolean> {
    const model = await describeModel(name);
    if (!(await connection.window.showInformationMessage(announcement(model), { title: 'Download' }))) return false;
    const progress = await connection.window.createWorkDoneProgress();
    const cancel = new AbortController();
    progress.token.onCancellationRequested(() => cancel.abort());
    progress.begin(`Downloading ${name}`, 0, undefined, true);
    let shown = 0;
    const onProgress = (bytes: number): void => {
      const percentage = Math.floor((100 * bytes) / model.bytes);
      if (percentage > shown) progress.report(percentage, `${megabytes(bytes)} of ${megabytes(model.bytes)}`);
      shown = percentage;
    };
    try {
      await download(model, { signal: cancel.signal, onProgress });
    } catch (error) {
      if (cancel.signal.aborted) return false;
      throw error;
    } finally {
      progress.done();
    }
    onInstalled();
    return true;
  }

  connection.onRequest(LIST_MODELS, listModels);
  connection.onRequest<boolean, void>(INSTALL_MODEL, async ({ name }: InstallParams) => {
    if (isHubName(name) && isInstalled(name)) return true;
    return install(name).catch((error: unknown) => {
      void show(connection, MessageType.Error, messageOf(error));
      return false;
    });
  });
  return {};
}
