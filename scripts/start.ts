import { execFileSync, spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { installed } from '../server/src/folders';
import { OWN_TARGET, packageFor } from './vsix';

const SAMPLE = 'media/sample.atf';
const vsix = basename(await packageFor(OWN_TARGET));

console.log(`\n$ emebal translate ${SAMPLE}`);
execFileSync(process.execPath, ['dist/js/emebal.cjs', 'translate', SAMPLE], { cwd: installed(), stdio: 'inherit' });

// Through a shell, since on Windows `code` is a batch file.
const shell = (command: string, stdio: 'ignore' | 'inherit'): boolean =>
  spawnSync(command, { cwd: installed(), shell: true, stdio }).status === 0;
const editor = ['code', 'code-insiders', 'codium'].find((name) => shell(`${name} --version`, 'ignore'));

if (!editor || !shell(`${editor} --install-extension ${vsix} --force && ${editor} ${SAMPLE}`, 'inherit')) {
  console.log(`\nTo use Emebal in VS Code, run "Extensions: Install from VSIX…" there and choose ${installed(vsix)}`);
  console.log('Then run "Emebal: Open Sample Tablet".');
}
