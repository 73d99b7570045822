import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { scoresOf } from '../../models/training/scores';

const SACREBLEU = `
import json, sys
from sacrebleu import BLEU, CHRF
metrics = CHRF(), BLEU(force=True), CHRF(word_order=2)
corpora = [list(zip(*corpus)) for corpus in json.load(sys.stdin.buffer)]
print(json.dumps([[m.corpus_score(said, [wanted]).score for m in metrics] for said, wanted in corpora]))
`;

const WORDS = `the the king, my lord. Aššur-bāni [...] … (and) "sheep" 1,200 2.5 1/2 3-kam 12th. lord's a &amp; — 𝜗 o,x ?`;

it("gives sacreBLEU's chrF, BLEU and chrF++", async () => {
  const sentence = fc.array(fc.constantFrom(...WORDS.split(' ')), { maxLength: 25, size: 'max' });
  const edited = fc
    .tuple(sentence, sentence, fc.nat(25))
    .map(([said, other, kept]) => [said.join(' '), [...said.slice(0, kept), ...other.slice(kept)].join(' ')]);
  const corpora = await fc.sample(fc.array(edited, { minLength: 1, maxLength: 6 }), { seed: 5, numRuns: 300 });
  const python = process.env.EMEBAL_PYTHON || 'python3';
  const expected = JSON.parse(execFileSync(python, ['-c', SACREBLEU], { input: JSON.stringify(corpora) }).toString());
  for (const [at, corpus] of corpora.entries()) {
    const [chrf, bleu, chrfPlusPlus] = expected[at];
    const scores = scoresOf(corpus);
    expect(scores.chrf).toBeCloseTo(chrf, 8);
    expect(scores.bleu).toBeCloseTo(bleu, 8);
    expect(scores.deepPast).toBeCloseTo(Math.sqrt(bleu * chrfPlusPlus), 8);
  }
});
