import { fieldOf, type Site } from './row';
import { assemble, type Code, i32, type Kernel, v128 } from './wasm';

/**
 * Copies a slice of a product into the whole. JavaScript would copy memory that threads share a word at a time. It
 * takes the slice's address, the bytes of its rows, which are at least 64, where its first row goes, and the bytes of a
 * whole row.
 */
export function joinKernel(site: Site): Kernel {
  return assemble(site.memory, (code, slice, bytes, whole, stride) => {
    const last = code.integer(i32.add(bytes, i32.of(-64)));
    code.loop(i32.of(0), fieldOf(code, site, 'rows'), 1, (row) => {
      const from = code.integer(i32.add(slice, i32.mul(row, bytes)));
      const to = code.integer(i32.add(whole, i32.mul(row, stride)));
      const copy = (at: Code) => {
        for (const offset of [0, 16, 32, 48]) code.store(i32.add(to, at), v128.load(i32.add(from, at), offset), offset);
      };
      // The last copy overlaps the one before, so as not to reach into another thread's slice.
      code.loop(i32.of(0), last, 64, copy);
      copy(last);
    });
  });
}
