import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { LIST_MODELS } from '../../server/src/lsp/model-messages';
import { EXPORT } from '../../server/src/lsp/preview-messages';
import { INLINE, VIEW } from '../../server/src/lsp/translation-messages';
import { emebal, jsonLines, scratchFolder } from '../cli/run';
import { childrenOf, isRunning } from '../fixtures/processes';
import { tablet } from '../unit/translation/scripted';
import { at, span, startServer } from './client';

const GOODS = ['udu', 'gu₄', 'masz₂ niga', 'sila₄', 'ab₂'];
const account = (lines: number) =>
  tablet(
    Array.from({ length: lines }, (_, at) => `${Math.floor(at / 45) + 1}(u) ${(at % 9) + 1}(diš) ${GOODS[at % 5]}`),
    'sux',
  );

/** Each row's English as the command line gives it, with no cache and no edits behind it. */
async function expected(input: string) {
  const { stdout } = await emebal(['translate', '-', '--format', 'json', '--no-cache'], { input });
  return jsonLines(stdout).flatMap(({ firstLine, translation }) => (translation ? [[firstLine - 1, translation]] : []));
}

async function editor(source: string, env: object = { EMEBAL_HOME: scratchFolder() }, under = []) {
  const server = await startServer({ env, under });
  const uri = await server.open(source);
  await server.notify(VIEW, { uri, cursorRow: 4, visible: [[0, 400]] });
  const drawn = (least: number) =>
    server.notification(
      INLINE,
      ({ version, lines }) =>
        version === server.version(uri) && lines.filter(({ style }) => style !== 'stale').length >= least,
    );
  async function endsRight() {
    const wanted = await expected(server.text(uri));
    expect((await drawn(wanted.length)).lines.map(({ row, text }) => [row, text])).toEqual(wanted);
  }
  return { server, uri, drawn, endsRight };
}

describe.skipIf(process.platform === 'win32')('processes', () => {
  test('a model process killed in the middle of a file is replaced', async () => {
    const { server, drawn, endsRight } = await editor(account(200));
    expect((await drawn(1)).lines.length).toBeLessThan(200);
    const children = childrenOf(server.pid);
    expect(children).toHaveLength(1);
    process.kill(children[0], 'SIGKILL');
    await endsRight();
    await server.stop();
  });

  test.each(['shut down', 'killed'])('none outlives a server that is %s', async (fate) => {
    const { server, drawn } = await editor(account(200));
    await drawn(1);
    const children = childrenOf(server.pid);
    expect(children).not.toEqual([]);
    if (fate === 'killed') process.kill(server.pid, 'SIGKILL');
    else await server.stop();
    await server.exited;
    await vi.waitFor(() => expect(children.filter(isRunning)).toEqual([]), { timeout: 30_000, interval: 200 });
  });
});

test.runIf(spawnSync('strace', ['-o', '/dev/null', 'true']).status === 0)('no network socket is opened', async () => {
  const log = join(scratchFolder(), 'calls');
  const strace = ['strace', '-f', '-s', '4096', '-o', log, '-e', 'trace=socket,connect,execve'];
  // The product must turn onnxruntime's telemetry off by itself.
  const env = { EMEBAL_HOME: scratchFolder(), ORT_DISABLE_TELEMETRY: undefined };
  const { server, uri, drawn } = await editor(account(3), env, strace);
  await drawn(3);
  await server.request('textDocument/hover', { textDocument: { uri }, position: at(4, 16) });
  await server.request(EXPORT, { uri, format: 'html', layout: { view: 'interlinear', cuneiform: true } });
  await server.request(LIST_MODELS);
  await server.stop();
  expect(readFileSync(log, 'utf8')).toContain('model-process');
  expect(readFileSync(log, 'utf8')).not.toContain('AF_INET');
});

test('after 1,000 quick edits the right English is on the right lines', async () => {
  const { server, uri, drawn, endsRight } = await editor(account(30));
  await drawn(1);
  for (let edit = 0; edit < 1000; edit++) {
    const row = 4 + ((edit * 7) % 28);
    const line = `${100 + edit}. ${(edit % 9) + 1}(diš) ${GOODS[edit % 5]}`;
    if (edit % 4 === 0) await server.edit(uri, span(row), `${line}\n`);
    else if (edit % 4 === 1) await server.edit(uri, span(row, 0, row + 1, 0), '');
    else await server.edit(uri, span(row, 0, row, server.text(uri).split('\n')[row].length), line);
    await server.notify(VIEW, { uri, cursorRow: row, visible: [[0, 400]] });
    // Now and then the typing pauses, so that edits also overtake work that is under way.
    if (edit % 100 === 50) await new Promise((resolve) => setTimeout(resolve, 110));
  }
  await endsRight();
  await server.stop();
});

test('two servers share one cache, and a third reads it after damage', async () => {
  const env = { EMEBAL_HOME: scratchFolder() };
  const both = await Promise.all([editor(account(120), env), editor(account(120), env)]);
  for (const { endsRight } of both) await endsRight();
  await Promise.all(both.map(({ server }) => server.stop()));

  const folder = join(env.EMEBAL_HOME, 'cache', 'hypotheses');
  for (const [at, name] of readdirSync(folder).entries()) {
    const log = readFileSync(join(folder, name), 'utf8');
    writeFileSync(
      join(folder, name),
      [log.slice(0, -20), log.replaceAll('"text":"', '"text":"wrong '), '\0\0', log][at % 4],
    );
  }
  const third = await editor(account(120), env);
  await third.endsRight();
  await third.server.stop();
});
