/** A checkpoint made ready for the CPU. */
import type { Architecture } from '../checkpoint/config';
import type { Place } from '../graph/graph';
import { type Blueprint, planGains } from '../graph/layers';
import { withOutputs } from '../graph/matrices';
import { mapParts, type Parts, type Stack, type Sublayer } from '../graph/parts';
import { isRectified } from './kernels/layers';
import type { PlannedProduct, ProductGraphs } from './product-graphs';

/** One of the plan's products, and where its column scales are if it gives integers. */
export interface Product<Where> {
  readonly index: number;
  readonly scales: Where | undefined;
}

/** Two products with the activation between them, or one that does it all. */
export interface FeedForward<Where> {
  readonly norm: Where;
  readonly products: readonly Product<Where>[];
}

export interface CpuPlan {
  readonly kind: 'kernels';
  readonly products: readonly PlannedProduct[];
  readonly parts: Parts<Place, Product<Place>, FeedForward<Place>>;
  readonly biases: Readonly<Record<Stack, Float32Array>>;
  /** The tokens to score, in order, if not all. */
  readonly shortlist: Int32Array | undefined;
}

/** The kernels take 16 numbers at a time. */
export function suitsKernels({ width, hiddenWidth, headWidth }: Architecture): boolean {
  return [width, hiddenWidth, headWidth].every((size) => size % 16 === 0);
}

export function planForCpu(
  blueprint: Blueprint,
  graphs: ProductGraphs,
  ceiling?: number,
  shortlist?: Int32Array,
): CpuPlan {
  const { architecture, parts, biases } = blueprint;
  const products: PlannedProduct[] = [];
  const listed = (product: PlannedProduct) => ({ index: products.push(product) - 1, scales: product.scales });
  const productsOf = ({ first, second }: Sublayer) =>
    ceiling && isRectified(architecture)
      ? [graphs.rectified(first, second, ceiling)]
      : [graphs.of(first), graphs.of(second, !isRectified(architecture))];
  const head = shortlist ? { ...parts.head, matrix: withOutputs(parts.head.matrix, shortlist) } : parts.head;
  const planned = mapParts(
    { ...parts, head },
    {
      norm: (norm) => planGains(blueprint, norm),
      matrix: (matrix) => listed(graphs.of(matrix)),
      feedForward: (layer) => ({ norm: planGains(blueprint, layer.norm), products: productsOf(layer).map(listed) }),
    },
  );
  return { kind: 'kernels', products, parts: planned, biases, shortlist };
}
