import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type Browser, chromium, type FrameLocator, type Page } from 'playwright-core';
import type { RunnerTestCase } from 'vitest';
import { type CodeServer, type Setup, startCodeServer } from './code-server';

/** For `expect.poll`. A wait ends as soon as its condition holds, so it can afford to allow for a busy machine. */
export const PATIENTLY = { timeout: 1000 * Number(process.env.EMEBAL_E2E_WAIT || 120), interval: 200 };

export const THEMES = {
  dark: { label: 'Dark Modern', kind: 'vs-dark' },
  contrast: { label: 'Dark High Contrast', kind: 'hc-black' },
  'contrast-light': { label: 'Light High Contrast', kind: 'hc-light' },
  light: { label: 'Light Modern', kind: 'vs' },
};

const QUIET = {
  'workbench.colorTheme': THEMES.light.label,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.reduceMotion': 'on',
  'workbench.quickOpen.closeOnFocusLost': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'git.enabled': false,
  'window.autoDetectColorScheme': false,
  'telemetry.telemetryLevel': 'off',
};

export interface Options extends Setup {
  /** The workspace. The first file is opened. */
  readonly files: Record<string, string>;
  readonly viewport?: { width: number; height: number };
  readonly scale?: number;
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu'], ignoreDefaultArgs: ['--hide-scrollbars'] });
}

/** A real VS Code with the packaged extension, driven as a user would. Lines count from 1. */
export class Workbench {
  private constructor(
    readonly page: Page,
    readonly server: CodeServer,
    private readonly root: string,
  ) {}

  static async start({ files, viewport, scale, ...setup }: Options): Promise<Workbench> {
    const root = mkdtempSync(join(tmpdir(), 'emebal-e2e-'));
    const folder = join(root, 'tablets');
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    let server: CodeServer | undefined;
    let browser: Browser | undefined;
    try {
      server = await startCodeServer(root, { ...setup, settings: { ...QUIET, ...setup.settings } });
      browser = await launchBrowser();
      const context = await browser.newContext({
        viewport: viewport ?? { width: 1400, height: 850 },
        deviceScaleFactor: scale,
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      context.setDefaultTimeout(PATIENTLY.timeout);
      return await new Workbench(await context.newPage(), server, root).load(Object.keys(files)[0]!);
    } catch (error) {
      await browser?.close();
      await server?.stop();
      rmSync(root, { recursive: true, force: true });
      throw error;
    }
  }

  private async load(name: string): Promise<Workbench> {
    const { page, server } = this;
    const folder = this.path('');
    const file = `vscode-remote://${new URL(server.address).host}${this.path(name)}`;
    await page.goto(
      `${server.address}/?${new URLSearchParams({ folder, payload: JSON.stringify([['openFile', file]]) })}`,
    );
    await this.activated();
    // A reload must restore the window, not open the first file again.
    await page.evaluate((query) => history.replaceState(null, '', `?${query}`), `${new URLSearchParams({ folder })}`);
    return this;
  }

  /** A second window on the same folder, with an extension host of its own. */
  async anotherWindow(name: string): Promise<Workbench> {
    return new Workbench(await this.page.context().newPage(), this.server, this.root).load(name);
  }

  /** Trusts the folder, unless it is trusted already. */
  async trust(): Promise<void> {
    if (!(await this.restricted.isVisible())) return;
    await this.restricted.click();
    await this.page.locator('.workspace-trust-editor').getByRole('button', { name: 'Trust', exact: true }).click();
    await this.restricted.waitFor({ state: 'hidden' });
  }

  /** Keeps a picture of the window in `work/e2e` when a test fails. For `afterEach`. */
  async keepFailure({ id, result }: RunnerTestCase): Promise<void> {
    if (result?.state === 'fail') await this.page.screenshot({ path: `work/e2e/${id}.png` });
  }

  /** Waits for a message in the list of notifications, since a toast may be held back or be gone already. */
  async notification(text: string) {
    const centre = this.page.locator('.notifications-center.visible');
    if (!(await centre.isVisible())) await this.command('Notifications: Show Notifications');
    const message = centre.locator('.notification-list-item', { hasText: text });
    await message.waitFor();
    return message;
  }

  async stop(): Promise<void> {
    await this.page.context().browser()!.close();
    await this.server.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The path of a file in the workspace. */
  path(name: string): string {
    return join(this.root, 'tablets', name);
  }

  get statusItem() {
    return this.page.locator('[id="emebal.emebal.emebal.status"]');
  }

  /** The status bar's sign of an untrusted folder. */
  get restricted() {
    return this.page.locator('.statusbar-item', { hasText: 'Restricted Mode' });
  }

  /** The side panel's document. */
  get panel(): FrameLocator {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  /** Waits until the language server runs. */
  async activated(): Promise<void> {
    await this.statusItem
      .filter({ hasNotText: 'Starting' })
      .waitFor()
      .catch(async (cause) => {
        throw new Error(`Emebal did not start. The window says:\n${await this.page.locator('body').innerText()}`, {
          cause,
        });
      });
  }

  async theme(name: keyof typeof THEMES): Promise<void> {
    const { label, kind } = THEMES[name];
    await this.command('Preferences: Color Theme');
    await this.page.getByPlaceholder('Select Color Theme').waitFor();
    await this.pick(label);
    await this.page.locator(`.monaco-workbench.${kind}`).waitFor();
  }

  /** Types into the open quick pick, and chooses the first item that holds `label`. */
  async pick(label: string, typed = label): Promise<void> {
    await this.page.locator('.quick-input-box input').fill(typed);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  /** A key that arrives while VS Code moves the focus is lost, so it is pressed until the palette opens. */
  private async openPalette(): Promise<void> {
    const input = this.page.locator('.quick-input-box input:focus');
    for (const deadline = Date.now() + PATIENTLY.timeout; ; ) {
      await this.page.keyboard.press('F1');
      try {
        return await input.waitFor({ timeout: 3000 });
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  /** Runs a command by its title in the palette, such as `Emebal: Preview Tablet`. */
  async command(title: string): Promise<void> {
    await this.openPalette();
    await this.pick(title, `>${title}`);
  }

  async open(name: string): Promise<void> {
    await this.openPalette();
    await this.pick(basename(name), name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${encodeURI(name)}"]`).waitFor();
  }

  /** Moves the cursor of the active editor. */
  async goTo(line: number, column = 1): Promise<void> {
    await this.openPalette();
    await this.page.locator('.quick-input-box input').fill(`:${line}:${column}`);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: `line ${line}` }).waitFor();
    await this.page.locator('.quick-input-box input').press('Enter');
    await this.page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line},` }).waitFor();
  }

  async cursorLine(): Promise<number> {
    return Number(/Ln (\d+)/.exec(await this.page.locator('[id="status.editor.selection"]').innerText())![1]);
  }

  /** The first editor's visible lines, each with the English that is drawn after it, mark and all. */
  lines(): Promise<{ line: number; text: string; english: string }[]> {
    return this.page
      .locator('.editor-instance .view-lines')
      .first()
      .evaluate((view) =>
        [...view.querySelectorAll<HTMLElement>('.view-line')]
          .map((line) => ({
            line: Math.round(line.offsetTop / line.offsetHeight) + 1,
            text: line.textContent!.replace(/\s/g, ' '),
            // A decoration's text is generated content, and so is not in the DOM.
            english: [...line.querySelectorAll('span')]
              .map((span) => /^"(.*)"$/.exec(getComputedStyle(span, '::after').content)?.[1] ?? '')
              .join('')
              .replace(/\\(.)/g, '$1')
              .replace(/\s/g, ' '),
          }))
          .sort((a, b) => a.line - b.line),
      );
  }

  /** The visible text of the first editor. */
  async text(): Promise<string> {
    return (await this.lines()).map(({ text }) => text).join('\n');
  }

  /** The English after the first visible line that holds `source`; empty if there is none yet. */
  async english(source: string): Promise<string> {
    return (await this.lines()).find(({ text }) => text.includes(source))?.english ?? '';
  }

  /** Shows the hover at the cursor, and gives its element. */
  async hover() {
    await this.command('Show or Focus Hover');
    return this.page.locator('.monaco-hover:not(.hidden)').first();
  }
}
