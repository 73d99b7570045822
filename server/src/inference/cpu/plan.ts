/** A checkpoint made ready for the CPU. */
import type { Architecture } from '../checkpoint/config';
import type { Place } from '../graph/graph';
import { type Blueprint, planGains } from '../graph/layers';
import { type Matrix, withOutputs } from '../graph/matrices';
import { mapParts, type Parts, type Stack, type Sublayer } from '../graph/parts';
import { isRectified } from './kernels/layers';
import { floatProduct, IntegerProducts, type PlannedProduct } from './product-graphs';

/** Two products with the activation between them, or one that does it all. */
export interface FeedForward<N, M> {
  readonly norm: N;
  readonly products: readonly M[];
}

export interface CpuPlan {
  readonly kind: 'kernels';
  readonly parts: Parts<Place, PlannedProduct, FeedForward<Place, PlannedProduct>>;
  readonly biases: Readonly<Record<Stack, Float32Array>>;
  /** The tokens to score, in order, if not all. */
  readonly shortlist: Int32Array | undefined;
}

/** Every published T5 does. */
export function suitsKernels({ width, hiddenWidth, headWidth }: Architecture): boolean {
  return [width, hiddenWidth, headWidth].every((size) => size % 16 === 0);
}

/** With a `range` for pairs of weights, the products are of 8-bit integers. The rest are shortcuts. */
export function planForCpu(blueprint: Blueprint, range?: number, ceiling?: number, shortlist?: Int32Array): CpuPlan {
  const { architecture, parts, biases, weights } = blueprint;
  const integers = range ? new IntegerProducts(weights, range) : undefined;
  const productOf = (matrix: Matrix, signed = true) => integers?.of(matrix, signed) ?? floatProduct(weights, matrix);
  const productsOf = ({ first, second }: Sublayer) =>
    integers && ceiling && isRectified(architecture)
      ? [integers.rectified(first, second, ceiling)]
      : [productOf(first), productOf(second, !isRectified(architecture))];
  const head = shortlist ? { ...parts.head, matrix: withOutputs(parts.head.matrix, shortlist) } : parts.head;
  const planned = mapParts(
    { ...parts, head },
    {
      norm: (norm) => planGains(blueprint, norm),
      matrix: (matrix) => productOf(matrix),
      feedForward: (layer) => ({ norm: planGains(blueprint, layer.norm), products: productsOf(layer) }),
    },
  );
  return { kind: 'kernels', parts: planned, biases, shortlist };
}
