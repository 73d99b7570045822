import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runtimeFor } from '../../scripts/runtime';
import { packageFor } from '../../scripts/vsix';
import { DEFAULT_LAYOUT } from '../../server/src/features/edition/layout';
import { EXPORT } from '../../server/src/lsp/preview-messages';
import { scratchFolder } from '../cli/run';
import { startServer } from '../lsp/client';
import { VSIX } from './code-server';
import { PATIENTLY, Workbench } from './workbench';

const TABLET = '&X900001 = Test\n#atf: lang akk\n1. a-na LUGAL\n2. [EN-ia\n';
const packaged = (target: string) => packageFor(target, join(scratchFolder(), `${target}.vsix`));

/** The platforms whose libraries a package holds. */
function platformsIn(vsix: string): string[] {
  const listing = execFileSync('python3', ['-m', 'zipfile', '--list', vsix], { encoding: 'utf8' });
  return [...new Set([...listing.matchAll(/napi-v6\/(\w+)\/(\w+)\//g)].map(([, os, cpu]) => `${os}-${cpu}`))];
}

test('the Linux package is under 60 MB', () => {
  expect(statSync(VSIX).size).toBeLessThan(60e6);
  expect(platformsIn(VSIX)).toEqual(['linux-x64']);
});

test.each(['win32-x64', 'darwin-arm64', 'darwin-x64'])('the %s package holds only its own library', async (target) => {
  expect(platformsIn(await packaged(target))).toEqual([target]);
});

test("the model runs on the Intel Macs' older onnxruntime", async () => {
  const server = await startServer({
    settings: { model: { runtime: runtimeFor('darwin-x64') } },
    env: { EMEBAL_HOME: scratchFolder() },
  });
  onTestFinished(server.stop);
  const uri = await server.open(TABLET);
  expect(await server.request(EXPORT, { uri, format: 'csv', layout: DEFAULT_LAYOUT })).toMatch(/a-na LUGAL,.*king/i);
});

test('on any other platform one message says why there is no English, and the rest works', async () => {
  const vsix = await packaged('universal');
  expect(platformsIn(vsix)).toEqual([]);
  const vs = await Workbench.start({ files: { 'a.atf': TABLET }, vsix });
  onTestFinished(() => vs.stop());
  await vs.page.locator('.squiggly-error').first().waitFor();
  await vs.goTo(3, 11);
  const hover = await vs.hover();
  await expect.poll(() => hover.innerText(), PATIENTLY).toMatch(/šarru.*No machine translation/s);
  await vs.command('Emebal: Preview Tablet');
  await vs.panel.locator('.source', { hasText: 'LUGAL' }).waitFor();
  await vs.notification('Translation is not available');
  expect(await vs.page.locator('.notifications-center .notification-list-item').count()).toBe(1);
});
