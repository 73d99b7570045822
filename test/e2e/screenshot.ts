/**
 * Retakes the README's picture from the packaged extension: `npm run package && npx tsx test/e2e/screenshot.ts`.
 * It looks best with Debian's fonts-noto-core, fonts-noto-mono and fonts-sil-gentiumplus.
 */
import { mkdirSync, readFileSync } from 'node:fs';
import { Workbench } from './workbench';

const VIEWPORT = { width: 1480, height: 840 };
const EDITOR_WIDTH = 860;

const vs = await Workbench.start({
  files: { 'sample.atf': readFileSync('media/sample.atf', 'utf8') },
  settings: {
    'workbench.activityBar.location': 'hidden',
    'breadcrumbs.enabled': false,
    'editor.lineNumbers': 'off',
    'editor.glyphMargin': false,
    'editor.hover.above': false,
    'editor.lightbulb.enabled': 'off',
    'editor.stickyScroll.enabled': false,
  },
  viewport: VIEWPORT,
  scale: 1.5,
});
try {
  const { mouse } = vs.page;
  await vs.command('View: Close Primary Side Bar');
  await vs.command('Emebal: Preview Tablet');
  await vs.panel.locator('.entry').first().waitFor();
  await mouse.move(VIEWPORT.width / 2, 300);
  await mouse.down();
  await mouse.move(EDITOR_WIDTH, 300, { steps: 4 });
  await mouse.up();
  await vs.panel.getByRole('button', { name: 'Cuneiform' }).click();
  await vs.panel.getByRole('group', { name: 'o 3', exact: true }).first().click();
  await vs.panel.locator('body:not(.busy) .cuneiform').first().waitFor();
  await vs.panel.locator('body').evaluate(() => document.fonts.ready.then(() => true));
  await vs.statusItem.filter({ hasNotText: 'to go' }).waitFor();
  await vs.page.locator('.view-line', { hasText: 'u₂-da' }).getByText('LUGAL').hover();
  await vs.page.locator('.monaco-hover', { hasText: 'confidence' }).waitFor();
  mkdirSync('docs/images', { recursive: true });
  const { y, height } = (await vs.page.locator('.part.titlebar').boundingBox()) ?? { y: 0, height: 0 };
  await vs.page.screenshot({
    path: process.argv[2] ?? 'docs/images/editor.png',
    clip: { x: 0, y: y + height, ...VIEWPORT },
  });
} finally {
  await vs.stop();
}
