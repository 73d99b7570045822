import { chmodSync, cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { installed } from '../server/src/folders';

const node: BuildOptions = {
  platform: 'node',
  target: 'node20',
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

/** Builds the named bundles, or all of them, into `dist/js`. */
export async function bundle(names: readonly string[]): Promise<void> {
  const chosen = Object.entries(BUNDLES).filter(([name]) => names.length === 0 || names.includes(name));
  await Promise.all(
    chosen.map(([name, [entry, options]]) =>
      build({
        entryPoints: { [name]: installed(entry) },
        outdir: installed('dist/js'),
        bundle: true,
        sourcemap: 'linked',
        minifyWhitespace: true,
        minifySyntax: true,
        logLevel: 'warning',
        ...options,
      }),
    ),
  );
  if (chosen.some(([name]) => name === 'emebal')) chmodSync(installed('dist/js/emebal.cjs'), 0o755);
  mkdirSync(installed('dist/fonts'), { recursive: true });
  cpSync(
    installed('node_modules/@fontsource/noto-sans-cuneiform/files/noto-sans-cuneiform-cuneiform-400-normal.woff2'),
    installed('dist/fonts/cuneiform.woff2'),
  );
}

/** Copies one platform's onnxruntime to where the bundled binding looks for it. */
export function copyRuntime(os: string, arch: string, from = installed('node_modules/onnxruntime-node')): void {
  const folder = join('bin/napi-v6', os, arch);
  if (existsSync(join(from, folder)))
    cpSync(join(from, folder), installed('dist', folder), { recursive: true, force: false });
}
