import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { installed } from '../server/src/folders';
import { bundle } from './bundle';
import { copyRuntime, HERE, runtimeFor } from './runtime';

/** `universal` has no native library: everything but translation works. */
export const TARGETS = [
  'linux-x64',
  'linux-arm64',
  'win32-x64',
  'win32-arm64',
  'darwin-arm64',
  'darwin-x64',
  'universal',
];
export const OWN_TARGET = TARGETS.includes(HERE) ? HERE : 'universal';

/** Builds in a folder of its own, so that a package holds no other platform's library. */
export async function packageFor(target: string, packagePath = installed(`emebal-${target}.vsix`)): Promise<string> {
  const stage = mkdtempSync(join(tmpdir(), 'emebal-vsix-'));
  try {
    const files = await listFiles({ cwd: installed(), packageManager: PackageManager.None });
    for (const file of [...files, '.vscodeignore']) {
      if (!file.startsWith('dist/')) cpSync(installed(file), join(stage, file));
    }
    await bundle(join(stage, 'dist'), [], { alias: { 'onnxruntime-node': runtimeFor(target) } });
    copyRuntime(join(stage, 'dist'), target);
    await createVSIX({
      cwd: stage,
      packagePath,
      target: target === 'universal' ? undefined : target,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
    return packagePath;
  } finally {
    rmSync(stage, { recursive: true });
  }
}
