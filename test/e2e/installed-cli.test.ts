import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { installed } from '../../server/src/folders';
import { scratchFolder } from '../cli/run';

// npm hands its settings to scripts, and a user's shell would not have the checkout's.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

function packed() {
  const folder = scratchFolder();
  run(installed(), 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ['npm pack', packed],
  ['a git URL', () => `git+${pathToFileURL(installed())}`],
])('the command line installs from %s and works outside the checkout', (_, source) => {
  const project = scratchFolder({ 'package.json': '{}', 'a.atf': '&X900001 = Test\n#atf: lang akk\n1. a-na LUGAL\n' });
  run(project, 'npm', 'install', source());
  const emebal = (...args) => run(project, join(project, 'node_modules/.bin/emebal'), ...args, 'a.atf');
  expect(emebal('translate')).toMatch(/king/);
  expect(emebal('translate', '--format', 'html', '--cuneiform')).toMatch(/<html/);
  expect(emebal('lemmatise')).toContain('[king]');
  expect(emebal('check')).not.toContain('error');
});
