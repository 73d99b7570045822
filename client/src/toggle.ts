import { ConfigurationTarget, workspace } from 'vscode';

/** Flips a setting where it is in force: a user's value would have no effect under a workspace's. */
export async function toggle(setting: string): Promise<void> {
  const settings = workspace.getConfiguration('emebal');
  const inWorkspace = settings.inspect(setting)?.workspaceValue !== undefined;
  await settings.update(
    setting,
    !settings.get<boolean>(setting),
    inWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global,
  );
}
