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
const MICROSOFT = new Set(['FastGelu', 'QGemm']);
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
  /** The names under which values are given out. An Identity operator would copy them. */
  private readonly aliases = new Map<Value, string>();
  private count = 0;

  input(name: string, type: Type): Value {
    this.inputs.push(valueInfo(name, type));
    return name;
  }

  output(name: string, type: Type, value: Value): void {
    this.aliases.set(value, name);
    this.outputs.push(valueInfo(name, type));
  }

  constant(type: Type, values: readonly number[], shape: readonly number[] = [values.length]): Value {
    const key = `${type} ${shape} ${values}`;
    if (!this.constants.has(key)) {
      const data =
        type === 'int64'
          ? { int64Data: values.map(BigInt) }
          : { [type === 'float32' ? 'floatData' : 'int32Data']: [...values] };
      const name = this.name();
      this.initializer.push({ name, dataType: TYPES[type], dims: shape.map(BigInt), ...data });
      this.constants.set(key, name);
    }
    return this.constants.get(key)!;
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

  finish(): Uint8Array {
    const renamed = (values: Value[] = []) => values.map((value) => this.aliases.get(value) ?? value);
    const graph = {
      name: 'emebal',
      node: this.node.map((node) => ({ ...node, input: renamed(node.input), output: renamed(node.output) })),
      initializer: this.initializer,
      input: this.inputs,
      output: this.outputs,
    };
    const opsetImport = [{ version: 21n }, { domain: 'com.microsoft', version: 1n }];
    return toBinary(ModelProtoSchema, create(ModelProtoSchema, { irVersion: 10n, opsetImport, graph }));
  }

  private name(): Value {
    return `v${this.count++}`;
  }
}

function valueInfo(name: string, type: Type): Parts['input'][number] {
  return { name, type: { value: { case: 'tensorType', value: { elemType: TYPES[type] } } } };
}
