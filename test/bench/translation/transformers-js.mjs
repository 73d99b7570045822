/** Times Transformers.js as peers.py times the others. It is copied beside its packages before it is run. */
import { readFileSync } from 'node:fs';
import { AutoModelForSeq2SeqLM, AutoTokenizer, env } from '@huggingface/transformers';

const job = JSON.parse(readFileSync(process.argv[2], 'utf8'));
env.allowRemoteModels = false;
const tokenizer = await AutoTokenizer.from_pretrained(job.converted);
const session_options = { intraOpNumThreads: job.cores };
const model = await AutoModelForSeq2SeqLM.from_pretrained(job.converted, { dtype: 'fp32', session_options });

async function translate(lines) {
  const outputs = new Map();
  const ordered = lines.toSorted((a, b) => a.length - b.length);
  for (let start = 0; start < ordered.length; start += 16) {
    const some = ordered.slice(start, start + 16);
    const tokens = await model.generate({ ...tokenizer(some, { padding: true }), num_beams: 1, max_new_tokens: 256 });
    // A line that has ended goes on being decoded with its batch.
    for (const [index, row] of tokens.tolist().entries()) {
      const own = row.includes(1n) ? row.slice(0, row.indexOf(1n)) : row;
      outputs.set(
        some[index],
        tokenizer.decode(own, { skip_special_tokens: true, clean_up_tokenization_spaces: false }),
      );
    }
  }
  return lines.map((line) => outputs.get(line));
}

await translate(job.singles.slice(0, 1));
console.log('{}');
const start = performance.now();
const outputs = await translate(job.inputs);
const seconds = (performance.now() - start) / 1000;
const times = [];
for (const line of job.singles) {
  const before = performance.now();
  await translate([line]);
  times.push(performance.now() - before);
}
const latency = times.sort((a, b) => a - b)[times.length >> 1];
console.log(JSON.stringify({ outputs, seconds, latency }));
