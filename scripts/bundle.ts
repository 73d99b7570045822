import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { installed } from '../server/src/folders';
import { noticesOf } from './notices';

const node: BuildOptions = {
  platform: 'node',
  // The extension runs on the Node inside VS Code.
  target: 'node22',
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['vscode', '*.node'],
  define: { 'import.meta.dirname': '__dirname' },
  outExtension: { '.js': '.cjs' },
};

const BUNDLES: Record<string, [entry: string, options: BuildOptions]> = {
  emebal: ['server/src/cli/main.ts', { ...node, banner: { js: '#!/usr/bin/env node' } }],
  'model-process': ['server/src/inference/model-process.ts', node],
  extension: ['client/src/extension.ts', node],
  preview: ['client/src/preview/webview.ts', { platform: 'browser', target: 'es2022', format: 'iife' }],
};

const FONT = 'node_modules/@fontsource/noto-sans-cuneiform/files/noto-sans-cuneiform-cuneiform-400-normal.woff2';

/** Builds the named bundles, or all of them, into a `dist` folder, with the font and the libraries' licences. */
export async function bundle(dist: string, names: readonly string[], shared: BuildOptions): Promise<void> {
  const chosen = Object.entries(BUNDLES).filter(([name]) => names.length === 0 || names.includes(name));
  const results = await Promise.all(
    chosen.map(([name, [entry, options]]) =>
      build({
        absWorkingDir: installed(),
        entryPoints: { [name]: entry },
        outdir: join(dist, 'js'),
        bundle: true,
        metafile: true,
        minifyWhitespace: true,
        minifySyntax: true,
        // Node prints the whole line of an uncaught error.
        lineLimit: 500,
        logLevel: 'warning',
        ...options,
        ...shared,
      }),
    ),
  );
  if (chosen.some(([name]) => name === 'emebal')) chmodSync(join(dist, 'js/emebal.cjs'), 0o755);
  cpSync(installed(FONT), join(dist, 'fonts/cuneiform.woff2'));
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  writeFileSync(join(dist, 'NOTICES.txt'), noticesOf([FONT, ...inputs]));
}
