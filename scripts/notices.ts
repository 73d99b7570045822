import { readdirSync, readFileSync } from 'node:fs';
import { installed } from '../server/src/folders';

/** The licence of each package that these files come from. */
export function noticesOf(files: readonly string[]): string {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...packages]
    .sort()
    .map((folder) => {
      const { name, version, license, repository } = JSON.parse(
        readFileSync(installed(folder, 'package.json'), 'utf8'),
      );
      const texts = readdirSync(installed(folder))
        .filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file))
        .map((file) => readFileSync(installed(folder, file), 'utf8').trim());
      // Its packages come without the text.
      if (name.startsWith('onnxruntime-'))
        texts.push(readFileSync(installed('scripts/licences/onnxruntime.txt'), 'utf8').trim());
      return [`${name} ${version} (${license})\n${repository?.url ?? repository ?? ''}`, ...texts].join('\n\n');
    })
    .join(`\n\n${'-'.repeat(80)}\n\n`);
}
