import type { Tensors } from '../checkpoint/safetensors';

const BLOCK_ROWS = 256;
const EMBEDDINGS = ['shared.weight', 'encoder.embed_tokens.weight', 'decoder.embed_tokens.weight', 'lm_head.weight'];

/** A linear layer as PyTorch stores it: a row for each output. */
export interface Matrix {
  readonly name: string;
  readonly inputs: number;
  readonly outputs: number;
  /** The rows, in blocks, so that a large matrix is never in memory as float32 twice. */
  blocks(): Iterable<Float32Array>;
}

/** Of tied tensors, safetensors keeps any one. */
export function embeddingName(tensors: Tensors): string {
  return EMBEDDINGS.find((name) => tensors.has(name)) ?? EMBEDDINGS[0]!;
}

/** The named tensors, one below another. */
export function matrixOf(tensors: Tensors, names: readonly string[], outputsEach: number, inputs: number): Matrix {
  const readers = names.map((name) => tensors.open(name, outputsEach, inputs));
  return {
    name: names.join(' '),
    inputs,
    outputs: outputsEach * names.length,
    *blocks() {
      for (const read of readers)
        for (let row = 0; row < outputsEach; row += BLOCK_ROWS)
          yield read(row, Math.min(outputsEach, row + BLOCK_ROWS));
    },
  };
}

export function withOutputs(matrix: Matrix, outputs: Int32Array): Matrix {
  const { inputs } = matrix;
  return {
    ...matrix,
    outputs: outputs.length,
    *blocks() {
      const kept = new Set(outputs);
      let output = 0;
      for (const block of matrix.blocks())
        for (let at = 0; at < block.length; at += inputs) if (kept.has(output++)) yield block.subarray(at, at + inputs);
    },
  };
}

/** A column for each output, as onnxruntime takes it. `prepare` may first change each output's row in place. */
export function transposed<T extends Float32Array | Int8Array>(
  { inputs, outputs, blocks }: Matrix,
  target: T,
  prepare?: (row: Float32Array, output: number) => void,
): T {
  let first = 0;
  for (const block of blocks()) {
    const rows = block.length / inputs;
    for (let row = 0; row < rows; row++) prepare?.(block.subarray(row * inputs, (row + 1) * inputs), first + row);
    // Sixteen rows at a time stay in the cache.
    for (let top = 0; top < rows; top += 16) {
      const bottom = Math.min(rows, top + 16);
      for (let input = 0; input < inputs; input++)
        for (let row = top; row < bottom; row++) target[input * outputs + first + row] = block[row * inputs + input]!;
    }
    first += rows;
  }
  return target;
}
