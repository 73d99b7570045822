import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installed } from '../../server/src/folders';
import { tablet } from '../unit/translation/scripted';
import { emebal, jsonLines, scratchFolder } from './run';

const counts = Array.from({ length: 40 }, (_, at) => at + 2);
const bare = tablet(counts.map((count) => `${count} UDU`));

/** The bundled weights as a model that came with no calibration. */
function otherModel() {
  const folder = scratchFolder();
  for (const name of readdirSync(installed('models/compact')))
    if (name !== 'calibration.json') symlinkSync(installed('models/compact', name), join(folder, name));
  return ['--model', folder, '--input-format', 'compact'];
}

test('a model is uncalibrated until it is fitted, and then follows the wording of its user', async () => {
  const env = { EMEBAL_HOME: scratchFolder() };
  const model = otherModel();
  const judged = async () =>
    jsonLines(
      (await emebal(['translate', '-', '--format', 'json', ...model], { input: tablet('7 UDU'), env })).stdout,
    )[0];
  const before = await judged();
  expect(before).toMatchObject({ calibrated: false, shade: expect.not.stringMatching('high') });

  const input = bare.replace(/UDU\n/g, 'UDU\n#tr.en: a flock of bleating quadrupeds\n');
  expect(await emebal(['calibrate', '-', ...model], { input, env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('on 40 lines'),
  });
  const folder = join(env.EMEBAL_HOME, 'calibrations');
  const path = join(folder, readdirSync(folder)[0]);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ version: 1, units: 40 });
  const after = await judged();
  expect(after).toMatchObject({ calibrated: true, translation: before.translation });
  expect(after.confidence).toBeLessThan(Math.min(before.confidence, 0.3));

  writeFileSync(path, '{"version": 1, "weig');
  expect(await judged()).toEqual(before);
});

test('accepted machine drafts do not count', async () => {
  const { stdout: input } = await emebal(['translate', '-', '--format', 'atf'], { input: bare });
  expect(input.match(/^#tr\.en:/gm)).toHaveLength(40);
  expect(await emebal(['calibrate', '-'], { input, env: { EMEBAL_HOME: scratchFolder() } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('these files have 0'),
  });
});
