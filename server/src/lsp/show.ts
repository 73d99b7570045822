import { type Connection, type MessageType, ShowMessageNotification } from 'vscode-languageserver/node';
import { unlinked } from '../features/markdown';

/** Tells the user, without waiting for them to answer. */
export function show(connection: Connection, type: MessageType, message: string): Promise<void> {
  return connection.sendNotification(ShowMessageNotification.type, { type, message: unlinked(message) });
}
