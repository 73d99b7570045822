import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { OWN_TARGET, packageFor, TARGETS } from './vsix';

const { target, out } = new Command('npm run package --')
  .addOption(new Option('--target <platform>').choices([...TARGETS, 'all']).default(OWN_TARGET))
  .option('--out <file>', "where to write a single platform's package", (file) => resolve(file))
  .parse()
  .opts<{ target: string; out?: string }>();

if (target === 'all') for (const each of TARGETS) await packageFor(each);
else await packageFor(target, out);
