import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

const INSTALLATION = process.env.EMEBAL_CODE_SERVER || join(homedir(), '.cache/emebal-ci/code-server');
export const VSIX = resolve(process.env.EMEBAL_VSIX || 'emebal-linux-x64.vsix');

export interface Setup {
  readonly settings?: object;
  readonly env?: Record<string, string>;
  readonly vsix?: string;
  /** If false, the folder opens in Restricted Mode. */
  readonly trusted?: boolean;
}

export interface CodeServer {
  readonly address: string;
  /** Of the process group that holds it and all that it starts. */
  readonly pid: number;
  stop(): Promise<void>;
}

/** VS Code with the packaged extension, on a free port of this machine. It keeps all its files under `root`. */
export async function startCodeServer(
  root: string,
  { settings, env: extraEnv, vsix = VSIX, trusted = true }: Setup,
): Promise<CodeServer> {
  const node = join(INSTALLATION, 'bin/node');
  if (!existsSync(node)) throw new Error(`No code-server in ${INSTALLATION}. Set EMEBAL_CODE_SERVER.`);
  if (!existsSync(vsix)) throw new Error(`${vsix} is missing. Run \`npm run package\`, or set EMEBAL_VSIX.`);
  mkdirSync(join(root, 'user/User'), { recursive: true });
  writeFileSync(join(root, 'user/User/settings.json'), JSON.stringify(settings));
  const env = {
    ...process.env,
    XDG_CONFIG_HOME: join(root, 'config'),
    XDG_DATA_HOME: join(root, 'data'),
    EMEBAL_HOME: join(root, 'emebal'),
    EXTENSIONS_GALLERY: '{}',
    ...extraEnv,
  };
  const common = [
    join(INSTALLATION, 'share/code-server/out/node/entry.js'),
    ...['--user-data-dir', join(root, 'user'), '--extensions-dir', join(root, 'extensions')],
    ...['--disable-telemetry', '--disable-update-check'],
  ];
  await promisify(execFile)(node, [...common, '--install-extension', vsix], { env });

  const serving = [
    ...['--auth', 'none', '--bind-addr', '127.0.0.1:0'],
    ...['--disable-proxy', '--disable-getting-started-override'],
    ...(trusted ? ['--disable-workspace-trust'] : []),
  ];
  const child = spawn(node, [...common, ...serving], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const kill = (): void => {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // The whole group has ended already.
    }
  };
  process.once('exit', kill);

  const address = await new Promise<string>((found, failed) => {
    createInterface(child.stdout).on('line', (line) => {
      const match = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line);
      if (match) found(match[1]!);
    });
    void exited.then(() => failed(new Error('code-server ended before it listened.')));
  });
  return {
    address,
    pid: child.pid!,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
