/** Retakes the README's picture from the packaged extension: `npm run package && npx tsx test/e2e/screenshot.ts`. */
import { mkdirSync, readFileSync } from 'node:fs';
import { Workbench } from './workbench';

const vs = await Workbench.start({
  files: { 'sample.atf': readFileSync('media/sample.atf', 'utf8') },
  settings: { 'workbench.activityBar.location': 'hidden', 'breadcrumbs.enabled': false, 'editor.lineNumbers': 'off' },
  viewport: { width: 1500, height: 760 },
  scale: 1.25,
});
try {
  await vs.command('View: Close Primary Side Bar');
  await vs.command('Emebal: Preview Tablet');
  await vs.panel.getByRole('button', { name: 'Cuneiform' }).click();
  await vs.panel.getByRole('group', { name: 'o 3', exact: true }).first().click();
  await vs.page.mouse.move(0, 0);
  await vs.panel.locator('body:not(.busy) .cuneiform').first().waitFor();
  await vs.panel.locator('body').evaluate(() => document.fonts.ready.then(() => true));
  await vs.statusItem.filter({ hasNotText: 'to go' }).waitFor();
  mkdirSync('docs/images', { recursive: true });
  const { y, height } = (await vs.page.locator('.part.titlebar').boundingBox()) ?? { y: 0, height: 0 };
  const clip = { x: 0, y: y + height, ...vs.page.viewportSize()! };
  await vs.page.screenshot({ path: process.argv[2] ?? 'docs/images/editor.png', clip });
} finally {
  await vs.stop();
}
