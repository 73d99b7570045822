/** The work on each row between one product and the next. */
import type { Architecture } from '../../checkpoint/config';
import { acrossLanes, activated, fold } from './functions';
import { floatsAt, forEachRow, type Site } from './row';
import { assemble, f32x4, i32 } from './wasm';

const { add, div, mul, sqrt } = f32x4;

/** The kernels take the address of some gains, or of the last product's column scales. */
export interface LayerKernels {
  /** From the stream, through T5's layer norm, to the inputs. */
  normalise(gains: number): void;
  /** From the outputs of the feed-forward layer's first product to the inputs of its second. */
  activate(scales: number): void;
  /** From attention's result, which lies in the outputs, to the inputs. */
  gather(): void;
  /** Adds the outputs to the stream. */
  accumulate(scales: number): void;
}

export function layerKernels(site: Site, architecture: Architecture): LayerKernels {
  const { memory, integers } = site;
  const { width, hiddenWidth, heads, headWidth, epsilon, activation, gated } = architecture;
  return {
    normalise: assemble(memory, (code, gains) =>
      forEachRow(code, site, (row) => {
        const stream = floatsAt(row.in('stream', 4 * width));
        const squares = code.vector(code.constant(0));
        row.across(width, 4, (at, offsets) => {
          const terms = offsets.map((offset) => code.vector(stream(at, offset))).map((x) => mul(x, x));
          squares.set(add(squares, fold(add, terms)));
        });
        const mean = mul(acrossLanes(code, add, squares), code.constant(1 / width));
        const factor = code.vector(div(code.constant(1), sqrt(add(mean, code.constant(epsilon)))));
        row.feed(width, (at, offset) => mul(mul(stream(at, offset), factor), floatsAt(gains)(at, offset)));
      }),
    ),
    activate: assemble(memory, (code, scales) =>
      forEachRow(code, site, (row) => {
        const outputs = row.outputs(4 * hiddenWidth * (gated ? 2 : 1), scales);
        row.feed(
          hiddenWidth,
          (at, offset) => {
            const active = activated(code, activation, outputs(at, offset), integers);
            return gated ? mul(active, outputs(at, 4 * hiddenWidth + offset)) : active;
          },
          !isRectified(architecture),
        );
      }),
    ),
    gather: assemble(memory, (code) =>
      forEachRow(code, site, (row) => row.feed(heads * headWidth, floatsAt(row.in('outputs', 4 * heads * headWidth)))),
    ),
    accumulate: assemble(memory, (code, scales) =>
      forEachRow(code, site, (row) => {
        const [stream, outputs] = [row.in('stream', 4 * width), row.outputs(4 * width, scales)];
        row.across(width, 4, (at, offsets) => {
          for (const offset of offsets)
            code.store(i32.add(stream, at), add(floatsAt(stream)(at, offset), outputs(at, offset)), offset);
        });
      }),
    ),
  };
}

/** Whether the feed-forward layer's hidden rows are never negative. */
export function isRectified({ activation, gated }: Architecture): boolean {
  return activation === 'relu' && !gated;
}
