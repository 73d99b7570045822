import { cpus } from 'node:os';
import { CORES, type Job, type Measure } from './contestants';

export const MACHINE = `${CORES} cores of ${cpus()[0].model}`;

export const HEADING = [
  '| Model | Program | Lines/s | × CTranslate2 | One line, ms | Start-up, s | Peak memory, MB | chrF |',
  '|---|---|--:|--:|--:|--:|--:|--:|',
].join('\n');

export function rowOf(model: string, { inputs }: Job, measure: Measure, chrf?: number, peer?: Measure): string {
  const { name, seconds, latency, startUp, megabytes } = measure;
  const rate = inputs.length / seconds;
  const speed = [rate.toFixed(rate < 100 ? 1 : 0), peer && (peer.seconds / seconds).toFixed(2), latency?.toFixed(0)];
  return `| ${[model, name, ...speed, startUp.toFixed(2), megabytes.toFixed(0), chrf?.toFixed(2)].join(' | ')} |`;
}
