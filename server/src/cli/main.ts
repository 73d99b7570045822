import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { InputError, messageOf } from '../errors';
import { addCalibrateCommand } from './calibrate';
import { addCheckCommand } from './check';
import { addConvertCommand } from './convert';
import { addLemmatiseCommand } from './lemmatise';
import { addLspCommand } from './lsp';
import { addModelCommands } from './models';
import { tell } from './output';
import { addTranslateCommand } from './translate';

const program = new Command('emebal')
  .description('Check, convert, lemmatise and translate cuneiform texts in ATF, offline.')
  .version(version)
  .exitOverride();

addTranslateCommand(program);
addCheckCommand(program);
addConvertCommand(program);
addLemmatiseCommand(program);
addCalibrateCommand(program);
addModelCommands(program);
addLspCommand(program);

// A reader such as `head` may stop early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  tell(`The output could not be written: ${error.message}`);
  process.exit(3);
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  tell(messageOf(error));
  process.exitCode = error instanceof InputError ? 2 : 3;
});
