import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../cli/run';
import { train } from './train';

const ANIMALS = { GU4: 'ox', UDU: 'sheep', ANSZE: 'donkey', MUSZEN: 'bird' };

/** The loss that `transformers` finds for a folder on its dev pairs. */
const TRANSFORMERS = `
import sys, torch
from transformers import AutoTokenizer, T5ForConditionalGeneration
model = T5ForConditionalGeneration.from_pretrained(sys.argv[1], dtype=torch.float32)
tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
_, sources, targets = zip(*(line.rstrip("\\n").split("\\t") for line in open(sys.argv[2], encoding="utf-8")))
labels = tokenizer(list(targets), padding=True, return_tensors="pt").input_ids
batch = tokenizer(list(sources), padding=True, return_tensors="pt")
print(model(batch.input_ids, batch.attention_mask, labels=labels.masked_fill(labels == 0, -100)).loss.item())
`;

function project() {
  const texts = Array.from({ length: 20 }, (_, text) => {
    const lines = Object.entries(ANIMALS).map(
      ([sign, english], at) => `${at + 1}. ${text + at + 2} ${sign}\n#tr.en: ${text + at + 2} head of ${english}\n`,
    );
    return `&X0000${text + 10} = Flock\n#atf: lang akk\n${lines.join('')}`;
  });
  const folder = scratchFolder({ 'flock.atf': texts.join('\n') });
  const [out, pairs] = [join(folder, 'model'), join(folder, 'pairs')];
  const flags = [folder, '--out', out, '--pairs', pairs, '--step-tokens', '400'];
  return { out, pairs, flags, progress: () => JSON.parse(readFileSync(join(out, 'training.json'), 'utf8')) };
}

const lossBefore = ({ stderr }) => Number(/dev loss of ([\d.]+)/.exec(stderr)?.[1]);

it('fine-tunes the bundled model on ATF, and writes a folder that transformers reads alike', () => {
  const { out, pairs, flags, progress } = project();
  expect(train(...flags, '--prepare-only').status).toBe(0);
  const run = train(...flags);
  expect(run.status, run.stderr).toBe(0);
  expect(progress().dev_loss).toBeLessThan(lossBefore(run) / 2);
  const python = process.env.EMEBAL_PYTHON || 'python3';
  const loss = Number(execFileSync(python, ['-c', TRANSFORMERS, out, join(pairs, 'dev.tsv')], { stdio: 'pipe' }));
  expect(loss).toBeCloseTo(progress().dev_loss, 1);
});

it('trains from scratch, resumes, and never overwrites a model', () => {
  const { flags, progress } = project();
  flags.push('--rate', '0.003');
  const scratch = ['--scratch', '--shape', '32,1,1', '--vocabulary', '200'];
  expect(train(...flags, '--prepare-only').status).toBe(0);
  const first = train(...flags, ...scratch);
  expect(first.status, first.stderr).toBe(0);
  const before = progress();
  expect(lossBefore(train(...flags))).toBeCloseTo(before.dev_loss, 1);
  expect(progress().steps).toBeGreaterThan(before.steps);
  expect(progress().dev_loss).toBeLessThan(before.dev_loss);
  expect(train(...flags, ...scratch)).toMatchObject({ status: 2, stderr: expect.stringContaining('already holds') });
});
