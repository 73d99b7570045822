/** The whole command, from ATF to marked English, on the dev tablets. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tablet } from '../../../models/training/corpus';
import { BIN } from '../../cli/run';
import { chrf, scoring } from '../../reference/inputs';
import { WORK } from './contestants';
import { watch } from './processes';

const FIRST_ID = 100_000;

function translate(content: string) {
  const file = join(WORK, 'input.atf');
  writeFileSync(file, content);
  return watch(process.execPath, [BIN, 'translate', '--no-cache', '--device', 'cpu', '--format', 'json', file]);
}

/** Also gives what the command gave its model, which is what the other programs get, and a way to score them. */
export async function command(tablets: readonly Tablet[]) {
  const atf = tablets.map(({ text, segments }, index) => {
    const lines = segments.flatMap(({ lines }) => lines.map(({ source }) => source));
    return [`&X${FIRST_ID + index} = Dev`, `#atf: lang ${text.header.language}`, ...lines, ''].join('\n');
  });
  const short = () => translate('&X1 = One\n#atf: lang akk\n1. a-na LUGAL\n2. a-na LUGAL EN-ia lik-ru-bu\n');
  // The first run may have to prepare the weights.
  await short();
  const startUp = (await short()).seconds;
  const { lines, seconds, megabytes } = await translate(atf.join('\n'));
  const records = tablets.map(() => []);
  for (const record of lines.map((line) => JSON.parse(line))) records[record.text.slice(1) - FIRST_ID].push(record);
  const quality = chrf(
    tablets.map(({ segments }, at) => [
      records[at].flatMap(({ translation }) => translation ?? []).join(' '),
      segments.map(({ english }) => english).join(' '),
    ]),
  );
  const inputsOf = records.map((own) => own.flatMap(({ parts }) => parts.map(({ input }) => input)));
  const measure = { name: '`emebal translate --no-cache`', seconds: seconds - startUp, startUp, megabytes };
  return { measure, quality, ...scoring(tablets, inputsOf) };
}
