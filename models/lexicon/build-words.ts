/**
 * Builds the word tables, the classifier of languages, periods and genres, and the English renderings of names.
 * With `--out DIR` it builds only word tables, less any `--without SOURCE`, for `EMEBAL_LEXICON=DIR`.
 */
import { parseArgs } from 'node:util';
import { BUNDLED, buildWords } from './words/build';
import { kindRows } from './words/kinds';
import { readPairs } from './words/pairs';
import { renderingRows } from './words/renderings';
import { readLemmaRows, writeRows } from './words/rows';

const STEPS = ['words', 'kinds', 'names'];

const {
  without,
  out,
  only = out ? ['words'] : STEPS,
} = parseArgs({
  options: {
    without: { type: 'string', multiple: true },
    out: { type: 'string' },
    only: { type: 'string', multiple: true },
  },
}).values;
if (without && !out) throw new Error('--without needs --out: the bundled tables hold every source.');

if (only.includes('words')) buildWords({ without, out });
if (only.includes('kinds')) writeRows(BUNDLED, 'kinds', kindRows(readPairs('train'), readLemmaRows()));
if (only.includes('names')) writeRows(BUNDLED, 'names', renderingRows(readPairs('train')));
