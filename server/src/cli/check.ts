import { type Command, Option } from 'commander';
import type { Dialect, Problem } from '../atf/tree';
import { InputError } from '../errors';
import { write } from './output';

interface Options {
  readonly format: 'text' | 'json';
  readonly dialect: Dialect | 'auto';
  readonly disable?: string[];
}

function asText(file: string, { range, severity, code, message }: Problem): string {
  return `${file}:${range.start.line + 1}:${range.start.character + 1}: ${severity}: ${message} [${code}]\n`;
}

function asJson(file: string, { range: { start, end }, severity, code, message }: Problem): string {
  const place = {
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return `${JSON.stringify({ file, ...place, severity, code, message })}\n`;
}

async function run(paths: string[], { format, dialect, disable: disabled = [] }: Options): Promise<void> {
  const [{ check }, { CODES }, { signCheck }, { TOTAL_CODE, totalProblems }, { documentsOf }] = await Promise.all([
    import('../atf/checks/check'),
    import('../atf/codes'),
    import('../lexicon/sign-check'),
    import('../features/accounts/totals'),
    import('./inputs'),
  ]);
  const unknown = disabled.find((code) => !Object.hasOwn(CODES, code));
  if (unknown !== undefined)
    throw new InputError(`"${unknown}" is not the code of a problem. A problem's code stands at the end of its line.`);
  const show = format === 'json' ? asJson : asText;
  for await (const { name, file } of documentsOf(paths, dialect === 'auto' ? {} : { dialect })) {
    const problems = check(file, { signs: signCheck, disabled })
      .concat(disabled.includes(TOTAL_CODE) ? [] : totalProblems(file))
      .sort((a, b) => a.range.start.line - b.range.start.line);
    // A file that could not be read has set 2, which says more.
    if (problems.some(({ severity }) => severity === 'error')) process.exitCode ||= 1;
    if (problems.length) await write(problems.map((problem) => show(name, problem)).join(''));
  }
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('report the problems in ATF files; exits with 1 if there are errors')
    .argument('<file...>', 'files, folders, or - for standard input')
    .addOption(new Option('--format <format>', 'one problem a line').choices(['text', 'json']).default('text'))
    .addOption(
      new Option('--dialect <dialect>', 'whose rules apply').choices(['auto', 'oracc', 'cdli', 'ebl']).default('auto'),
    )
    .option(
      '--disable <codes>',
      'codes not to report, separated by commas',
      (codes: string, earlier: string[] = []) => [...earlier, ...codes.split(',').map((code) => code.trim())],
    )
    .action(run);
}
