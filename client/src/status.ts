import { basename } from 'node:path';
import { commands, type ExtensionContext, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { type LanguageClient, State } from 'vscode-languageclient/node';
import { unlinked } from '../../server/src/features/markdown';
import { STATUS, type StatusParams } from '../../server/src/lsp/translation-messages';
import { isAtf } from './atf-editors';

const SELECT_MODEL = 'emebal.selectModel';

/** The model, its device and its progress, shown while an ATF file is in sight. */
export function registerStatus(context: ExtensionContext, client: LanguageClient): void {
  const item = window.createStatusBarItem('emebal.status', StatusBarAlignment.Right, 100);
  item.name = 'Emebal';
  item.text = '$(loading~spin) Starting Emebal';
  item.command = SELECT_MODEL;

  const reveal = (): void => (window.visibleTextEditors.some(isAtf) ? item.show() : item.hide());
  const draw = ({ model, device, waiting, error }: StatusParams): void => {
    const icon = error ? 'warning' : waiting > 0 ? 'sync~spin' : 'globe';
    const facts = [basename(model), device, waiting > 0 && `${waiting} to go`].filter(Boolean).join(' · ');
    item.text = `$(${icon}) ${facts}`;
    item.tooltip = `${error ?? `Emebal translates with ${model}, on this machine.`}\nClick to choose a model.`;
    item.backgroundColor = error ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.accessibilityInformation = { label: `Emebal: ${error ?? facts}`, role: 'button' };
  };

  // The status bar is easily overlooked, and the English would just be missing.
  let told: string | undefined;
  const tell = async ({ error }: StatusParams): Promise<void> => {
    if (!error || error === told) return;
    told = error;
    if (await window.showWarningMessage(unlinked(error), 'Select Model…')) await commands.executeCommand(SELECT_MODEL);
  };

  const stopped = { model: 'Emebal stopped', device: undefined, waiting: 0, error: 'Its Output channel says why.' };
  context.subscriptions.push(
    client.onDidChangeState(
      ({ newState }) => (newState === State.Stopped || newState === State.StartFailed) && draw(stopped),
    ),
    item,
    client.onNotification(STATUS, (status: StatusParams) => {
      draw(status);
      void tell(status);
    }),
    window.onDidChangeVisibleTextEditors(reveal),
  );
  reveal();
}
