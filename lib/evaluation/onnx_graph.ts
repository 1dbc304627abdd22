// The messages of an ONNX file, and a builder of graphs.
import { InputError } from "../base/errors.ts";
import { decodeMessage, encodeMessage, type Message } from "../base/protobuf.ts";

/** ONNX's numbers for the types of a tensor. */
export const [FLOAT, BYTE, INT64] = [1, 2, 7];

const [IR_VERSION, OPSET] = [8, 17];
const [INT_ATTRIBUTE, INTS_ATTRIBUTE] = [2, 7];

const NODE = {
  input: [1, "string", "list"],
  output: [2, "string", "list"],
  opType: [4, "string"],
  attribute: [5, {
    name: [1, "string"],
    f: [2, "float"],
    i: [3, "int"],
    ints: [8, "int", "list"],
    type: [20, "int"],
  }, "list"],
} as const;

const TENSOR = {
  dims: [1, "int", "list"],
  dataType: [2, "int"],
  floatData: [4, "float", "list"],
  name: [8, "string"],
  rawData: [9, "bytes"],
  doubleData: [10, "double", "list"],
} as const;

const SHAPE = { dim: [1, { dimValue: [1, "int"], dimParam: [2, "string"] }, "list"] } as const;

const PORT = {
  name: [1, "string"],
  type: [2, { tensorType: [1, { elemType: [1, "int"], shape: [2, SHAPE] }] }],
} as const;

const GRAPH = {
  node: [1, NODE, "list"],
  name: [2, "string"],
  initializer: [5, TENSOR, "list"],
  input: [11, PORT, "list"],
  output: [12, PORT, "list"],
} as const;

const MODEL = {
  irVersion: [1, "int"],
  producerName: [2, "string"],
  graph: [7, GRAPH],
  opsetImport: [8, { domain: [1, "string"], version: [2, "int"] }, "list"],
  metadataProps: [14, { key: [1, "string"], value: [2, "string"] }, "list"],
} as const;

export type OnnxNode = Message<typeof NODE>;
export type OnnxGraph = Message<typeof GRAPH>;
export type OnnxModel = Message<typeof MODEL> & { graph: OnnxGraph };

export function decodeModel(bytes: Uint8Array): OnnxModel {
  try {
    const model = decodeMessage(MODEL, bytes);
    if (!model.graph) throw new InputError("it has no graph");
    return model as OnnxModel;
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`Not an ONNX model: ${error.message}`)
      : error;
  }
}

export function encodeModel(model: object): Uint8Array<ArrayBuffer> {
  return encodeMessage(MODEL, model);
}

export function encodeGraph(graph: object): Uint8Array {
  return encodeMessage(GRAPH, graph);
}

/** A file of ours around a graph. */
export function formatGraph(graph: object, metadata: Record<string, string>): Uint8Array {
  return encodeModel({
    irVersion: IR_VERSION,
    producerName: "tilepipe",
    opsetImport: [{ domain: "", version: OPSET }],
    graph,
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
  });
}

/** An input or output with any number of rows, each of this shape. */
export function portOf(name: string, shape: readonly number[], elemType: number = FLOAT): object {
  const dim = [{ dimParam: "rows" }, ...shape.map((dimValue) => ({ dimValue }))];
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

export class GraphBuilder {
  readonly node: object[] = [];
  readonly initializer: object[] = [];
  readonly #prefix: string;

  /** `prefix` keeps the names that it makes up apart from another graph's. */
  constructor(prefix: string = "") {
    this.#prefix = prefix;
  }

  constant(
    dims: readonly number[],
    values: ArrayLike<number>,
    name: string = `${this.#prefix}c${this.initializer.length}`,
  ): string {
    const rawData = new Uint8Array(Float32Array.from(values).buffer);
    this.initializer.push({ name, dims, dataType: FLOAT, rawData });
    return name;
  }

  /** A shape, or a list of axes. */
  integers(...values: number[]): string {
    const name = `${this.#prefix}c${this.initializer.length}`;
    const rawData = new Uint8Array(BigInt64Array.from(values, BigInt).buffer);
    this.initializer.push({ name, dims: [values.length], dataType: INT64, rawData });
    return name;
  }

  apply(
    opType: string,
    input: string[],
    output: string = `${this.#prefix}v${this.node.length}`,
  ): string {
    this.node.push({ opType, input, output: [output] });
    return output;
  }

  applyWith(
    opType: string,
    attributes: Record<string, number | number[]>,
    input: string[],
    output?: string,
  ): string {
    const result = this.apply(opType, input, output);
    const attribute = Object.entries(attributes).map(([name, value]) =>
      typeof value === "number"
        ? { name, i: value, type: INT_ATTRIBUTE }
        : { name, ints: value, type: INTS_ATTRIBUTE }
    );
    Object.assign(this.node.at(-1)!, { attribute });
    return result;
  }

  /** A sum of the columns of `matrix`, each with its factor, for each entry of `factors`. */
  mix(matrix: string, width: number, factors: Record<number, number>[]): string {
    const values = Array.from(
      { length: width },
      (_, column) => factors.map((sum) => sum[column] ?? 0),
    );
    return this.apply("MatMul", [matrix, this.constant([width, factors.length], values.flat())]);
  }
}
