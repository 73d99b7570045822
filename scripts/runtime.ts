import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { installed } from '../server/src/folders';

/** The last release with a library for Intel Macs. */
const INTEL_MAC_VERSION = '1.23.2';

export const HERE = `${process.platform}-${process.arch}`;

/** The onnxruntime-node package that serves a platform, such as `linux-x64`. */
export function runtimeFor(platform: string): string {
  if (platform !== 'darwin-x64') return installed('node_modules/onnxruntime-node');
  const cwd = installed('work', `onnxruntime-${INTEL_MAC_VERSION}`);
  const runtime = join(cwd, 'node_modules/onnxruntime-node');
  if (!existsSync(runtime)) {
    mkdirSync(cwd, { recursive: true });
    execSync(`npm install --prefix . --no-save --ignore-scripts onnxruntime-node@${INTEL_MAC_VERSION}`, { cwd });
  }
  return runtime;
}

/** Copies one platform's library, if it has one, to where the bundled binding looks for it. */
export function copyRuntime(dist: string, platform: string): void {
  const folder = join('bin/napi-v6', ...platform.split('-'));
  const from = join(runtimeFor(platform), folder);
  if (!existsSync(from)) return;
  mkdirSync(join(dist, folder), { recursive: true });
  const binding = readFileSync(join(from, 'onnxruntime_binding.node'));
  for (const name of readdirSync(from)) {
    // macOS has its library twice, and CUDA's is the user's to supply.
    if (name.endsWith('.dylib') ? !binding.includes(name) : name.includes('_providers_')) continue;
    const to = join(dist, folder, name);
    // Rewriting a library would crash an editor that is running on it.
    if (statSync(to, { throwIfNoEntry: false })?.size !== statSync(join(from, name)).size)
      copyFileSync(join(from, name), to);
  }
}
