import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { home, installed } from '../../folders';
import { BUNDLED } from '../model-choice';

export function isHubName(name: string): boolean {
  return /^\w[\w.-]{0,95}\/\w[\w.-]{0,95}$/.test(name) && !name.includes('--');
}

/** A Hugging Face name never means a folder of the workspace, which could otherwise pose as that model. */
export function folderOf(name: string): string {
  if (name === BUNDLED) return installed('models/compact');
  if (isHubName(name)) return home('models', name.replace('/', '--'));
  return /^~[/\\]/.test(name) ? join(homedir(), name.slice(2)) : resolve(name);
}

export function isInstalled(name: string): boolean {
  return existsSync(folderOf(name));
}

export function downloadedNames(): string[] {
  const folders = existsSync(home('models')) ? readdirSync(home('models')) : [];
  return folders.map((folder) => folder.replace('--', '/')).filter(isHubName);
}
