import { type Command, Option } from 'commander';
import { CONVENTIONS, type Convention } from '../atf/convert-sign';
import { tell, write } from './output';

export function addConvertCommand(program: Command): void {
  program
    .command('convert')
    .description('respell the signs of a file, and print it')
    .argument('<file>', 'an ATF file, or - for standard input')
    .addOption(new Option('--to <convention>', 'the spelling to convert to').choices(CONVENTIONS).makeOptionMandatory())
    .action(async (path: string, { to }: { to: Convention }) => {
      const { documentsOf } = await import('./inputs');
      const { convert, describeUnconverted } = await import('../atf/convert');
      const { applyEdits } = await import('../atf/edits');
      // A folder's files are printed as one, so each must start on a line of its own.
      let separator: string | undefined;
      for await (const { name, file, bom } of documentsOf([path])) {
        const { edits, unconverted } = convert(file, to);
        await write((separator ?? bom) + applyEdits(file, edits));
        separator = file.rows.at(-1) ? file.eol : '';
        if (unconverted.length > 0) tell(`${name}: ${describeUnconverted(unconverted)}`);
      }
    });
}
