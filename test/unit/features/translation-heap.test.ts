import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { parse, reparse } from '../../../server/src/atf/parse';
import { InlineView } from '../../../server/src/features/inline-english';
import { LiveTranslations } from '../../../server/src/features/live-translations';
import { TranslationMemory } from '../../../server/src/features/translation-memory';
import { Workspace } from '../../../server/src/features/workspace';
import { unitsIn } from '../../../server/src/translation/units';
import { span } from '../../lsp/client';
import { CHOICE, scripted, tablet } from '../translation/scripted';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

test('memory is flat over 10,000 edits, each translated and drawn', async () => {
  const engine = scripted((input) => [`${input} sheep`, `${input} rams`]);
  const live = new LiveTranslations(engine);
  live.configure(CHOICE);
  const documents = new Map();
  const view = new InlineView(live, new TranslationMemory(new Workspace(documents)));
  let file = parse(tablet(['a-na LUGAL', 'EN-ia', 'ARAD-ka', '1 UDU']));
  let typed = 0;
  let drawn = 0;

  async function heapAfter(edits: number): Promise<number> {
    for (const end = typed + edits; typed < end; typed++) {
      file = reparse(file, { range: span(7, 3, 7, file.rows[7].length), newText: `${(typed % 500) + 1} UDU` });
      documents.set('file:///a.atf', { uri: 'file:///a.atf', version: typed, file });
      await live.get(unitsIn(file, 0, 9, 'line'));
      drawn += view.lines(file, [[0, 9]], { by: 'line', preferMachine: false }).length;
    }
    engine.calls.length = 0;
    await setImmediate();
    collect();
    return process.memoryUsage().heapUsed;
  }

  // The bounded caches fill first. One line kept for each edit would be many times this limit.
  const full = await heapAfter(2000);
  let last = full;
  // In equal rounds, since a weak map's table grows with the garbage between two collections.
  for (let round = 0; round < 5; round++) last = await heapAfter(2000);
  expect((last - full) / 10_000).toBeLessThan(100);
  expect(drawn).toBe(4 * typed);
});
