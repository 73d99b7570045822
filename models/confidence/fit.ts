/** Fits models/compact/calibration.json on the dev set. */
import { writeFileSync } from 'node:fs';
import { installed } from '../../server/src/folders';
import { DEFAULT_CALIBRATION } from '../../server/src/translation/confidence/calibration';
import { crossValidated, fit } from '../../server/src/translation/confidence/fitting';
import { kindOf, whyScarce } from '../../server/src/translation/confidence/judgement';
import { spearman } from '../../server/src/translation/confidence/ranking';
import { corpusSamples } from './samples';

const samples = await corpusSamples('dev');
const fitted = fit(samples, DEFAULT_CALIBRATION);
// A few dev tablets of a kind that the model has hardly seen do not vouch for the rest of that kind.
const scarce = new Set(samples.flatMap(({ profile }) => (whyScarce(profile) ? kindOf(profile) : [])));
const calibration = { ...fitted, measured: fitted.measured.filter((kind) => !scarce.has(kind)) };
writeFileSync(installed('models/compact/calibration.json'), `${JSON.stringify(calibration, null, 2)}\n`);

const actual = samples.map(({ chrf }) => chrf);
const rank = spearman(crossValidated(samples, DEFAULT_CALIBRATION), actual);
console.log(`Fitted on ${samples.length} units. Cross-validated Spearman, before any cap: ${rank.toFixed(3)}.`);
