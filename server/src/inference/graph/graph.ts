import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  type GraphProtoSchema,
  ModelProtoSchema,
  TensorProto_DataLocation,
  TensorProto_DataType,
} from 'onnx-buf';

const TYPES = {
  float32: TensorProto_DataType.FLOAT,
  int8: TensorProto_DataType.INT8,
  uint8: TensorProto_DataType.UINT8,
  int32: TensorProto_DataType.INT32,
  int64: TensorProto_DataType.INT64,
};
const MICROSOFT = new Set(['FastGelu', 'FusedMatMul', 'MatMulIntegerToFloat', 'MatMulNBits']);
const FLOAT_ATTRIBUTES = new Set(['epsilon']);

type Parts = Required<Exclude<MessageInitShape<typeof GraphProtoSchema>, { $typeName: string }>>;
type Attributes = Record<string, number | number[]>;
export type Type = keyof typeof TYPES;
/** The name of a tensor in a graph. */
export type Value = string;

/** Where a tensor's bytes lie. */
export interface Place {
  readonly location: string;
  readonly offset: number;
  readonly length: number;
}

/** An ONNX graph, built an operator at a time. */
export class Graph {
  private readonly node: Parts['node'] = [];
  private readonly initializer: Parts['initializer'] = [];
  private readonly inputs: Parts['input'] = [];
  private readonly outputs: Parts['output'] = [];
  private readonly constants = new Map<string, Value>();
  private count = 0;

  input(name: string, type: Type): Value {
    this.inputs.push(valueInfo(name, type));
    return name;
  }

  output(name: string, type: Type, value: Value): void {
    this.node.push({ opType: 'Identity', input: [value], output: [name] });
    this.outputs.push(valueInfo(name, type));
  }

  constant(type: Type, values: readonly number[], shape: readonly number[] = [values.length]): Value {
    const key = `${type} ${shape} ${values}`;
    const known = this.constants.get(key);
    if (known) return known;
    const data =
      type === 'float32'
        ? { floatData: [...values] }
        : type === 'int64'
          ? { int64Data: values.map(BigInt) }
          : { int32Data: [...values] };
    const name = this.name();
    this.initializer.push({ name, dataType: TYPES[type], dims: shape.map(BigInt), ...data });
    this.constants.set(key, name);
    return name;
  }

  weight(type: Type, shape: readonly number[], place: Place): Value {
    const name = this.name();
    this.initializer.push({
      name,
      dataType: TYPES[type],
      dims: shape.map(BigInt),
      dataLocation: TensorProto_DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
    });
    return name;
  }

  op(type: string, inputs: readonly Value[], attributes: Attributes = {}): Value {
    return this.ops(type, inputs, 1, attributes)[0]!;
  }

  ops(opType: string, inputs: readonly Value[], outputs: number, attributes: Attributes = {}): Value[] {
    const output = Array.from({ length: outputs }, () => this.name());
    const attribute = Object.entries(attributes).map(([name, value]) => {
      if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
      if (FLOAT_ATTRIBUTES.has(name)) return { name, type: AttributeType.FLOAT, f: value };
      return { name, type: AttributeType.INT, i: BigInt(value) };
    });
    this.node.push({
      opType,
      domain: MICROSOFT.has(opType) ? 'com.microsoft' : '',
      input: [...inputs],
      output,
      attribute,
    });
    return output;
  }

  reshape(value: Value, ...shape: number[]): Value {
    return this.op('Reshape', [value, this.constant('int64', shape)]);
  }

  split(value: Value, axis: number, ...sizes: number[]): Value[] {
    return this.ops('Split', [value, this.constant('int64', sizes)], sizes.length, { axis });
  }

  /** The largest value of each row, as a column. */
  rowMax(value: Value): Value {
    return this.op('ReduceMax', [value, this.constant('int64', [1])]);
  }

  bytes(): Uint8Array {
    const { node, initializer, inputs: input, outputs: output } = this;
    const opsetImport = [{ version: 21n }, { domain: 'com.microsoft', version: 1n }];
    const graph = { name: 'emebal', node, initializer, input, output };
    return toBinary(ModelProtoSchema, create(ModelProtoSchema, { irVersion: 10n, opsetImport, graph }));
  }

  private name(): Value {
    return `v${this.count++}`;
  }
}

function valueInfo(name: string, type: Type): Parts['input'][number] {
  return { name, type: { value: { case: 'tensorType', value: { elemType: TYPES[type] } } } };
}
