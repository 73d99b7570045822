import type { Fault } from '../tree';
import type { Element } from './grammar';

export function chunkFaults(_text: string, _elements: readonly Element[]): readonly Fault[] {
  return [];
}
