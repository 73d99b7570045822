import { type ChildProcess, fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { messageOf } from '../errors';
import { installed } from '../folders';
import type { Reply, Request } from './protocol';

/** The program of the model's process, and of each further thread in it. */
export const ENTRY = installed('dist/js/model-process.cjs');

/** A model's process, seen from outside. However it ends, unless by `stop`, its last reply is `failed`. */
export class Child {
  private readonly process: ChildProcess | undefined;
  private over = false;

  constructor(first: Request, listener: (reply: Reply) => void) {
    const hear = (reply: Reply) => {
      if (this.over) return;
      if (reply.kind === 'failed') this.stop();
      listener(reply);
    };
    const fail = (message: string, lasting = false) => hear({ kind: 'failed', message, lasting });
    if (!existsSync(ENTRY)) {
      setImmediate(fail, `Emebal is incomplete: ${ENTRY} is missing. Build or install it again.`, true);
      return;
    }
    this.process = fork(ENTRY, {
      // Desktop VS Code's Node is Electron.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ORT_DISABLE_TELEMETRY: '1' },
      // Not the parent's flags, such as a debugger's port. The garbage here is little and short-lived.
      // Inlining would cost the optimiser more time, for each thread, than it saves.
      execArgv: ['--max-semi-space-size=2', '--no-turbo-inlining'],
      // The parent's output is a protocol or a result, and drivers chatter.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    });
    this.process.on('message', hear);
    this.process.on('error', (error) => fail(messageOf(error)));
    this.process.on('close', (code, signal) => fail(`its process ended with ${signal ?? `code ${code}`}`));
    this.send(first);
  }

  send(request: Request): void {
    // If the channel is closed, so is the process, and that is reported.
    this.process?.send(request, () => {});
  }

  /** Whether the parent stays alive for this process. */
  hold(held: boolean): void {
    for (const handle of [this.process, this.process?.channel]) handle?.[held ? 'ref' : 'unref']();
  }

  stop(): void {
    this.over = true;
    this.process?.kill('SIGKILL');
  }
}
