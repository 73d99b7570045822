import axe from 'axe-core';
import type { Frame } from 'playwright-core';

/** What axe finds wrong with a document, a line for each element. */
export async function violationsIn(frame: Frame): Promise<string[]> {
  await frame.evaluate(axe.source);
  // The panel lies in VS Code's frames, which are not ours to judge.
  const { violations } = await frame.evaluate<axe.AxeResults>('axe.run(document, { iframes: false })');
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
