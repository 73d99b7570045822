import { LIMITS } from '../limits';
import type { Fault } from '../tree';

export function tooLong(what: 'line' | 'word', start: number, end: number): Fault {
  const message = `This ${what} is longer than ${LIMITS[what].toLocaleString('en')} characters, so it is not read.`;
  return { code: 'too-long', message, start, end };
}

/** `at` is where the `#` stands. */
export function damageInBreak(at: number): Fault {
  const hash = { start: at, end: at + 1 };
  const message = 'A sign inside [ ] is broken away, so it cannot also be damaged (#).';
  return { code: 'damage-in-break', message, ...hash, repair: { title: 'Remove #', text: '', ...hash } };
}

function shifted(fault: Fault, by: number): Fault {
  const { repair } = fault;
  const moved = { ...fault, start: fault.start + by, end: fault.end + by };
  return repair ? { ...moved, repair: { ...repair, start: repair.start + by, end: repair.end + by } } : moved;
}

/** Adds a fault of the chunk at an offset to its line's. The two loose ends of `a- -na` are one slip. */
export function addChunkFault(faults: Fault[], ofChunk: Fault, at: number, source: string): void {
  const fault = shifted(ofChunk, at);
  const before = faults.at(-1);
  const between =
    before?.code === 'dangling-joiner' && fault.code === before.code && source.slice(before.end, fault.start);
  if (between && !between.trim()) {
    const repair = { title: 'Join the two parts', start: before.end, end: fault.end, text: '' };
    const message = 'Two joiners follow each other, with a blank between them.';
    faults[faults.length - 1] = { code: 'doubled-joiner', message, start: before.start, end: fault.end, repair };
  } else faults.push(fault);
}
