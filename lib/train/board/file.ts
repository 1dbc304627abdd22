// A board network as an ONNX file, and back.
import { FEATURES } from "../../evaluation/columns.ts";
import { addHead, INPUT_NAME, OUTPUT_NAME } from "../../evaluation/onnx_file.ts";
import {
  BYTE,
  decodeModel,
  encodeGraph,
  FLOAT,
  formatGraph,
  GraphBuilder,
  portOf,
} from "../../evaluation/onnx_graph.ts";
import { FULL, type PlaneShape } from "../../evaluation/planes.ts";
import { Buffer } from "../../host/bytes.ts";
import {
  type BoardShape,
  NEXT_SCORES,
  partsOf,
  SCORE_UNIT,
  SQUARE_BIAS,
  USUAL_SCORE,
} from "./layout.ts";

export interface BoardWeights {
  readonly shape: BoardShape;
  readonly weights: Float32Array;
}

function graphOf({ shape, weights }: BoardWeights): object {
  const { planes, channels, blocks, perceptron } = shape;
  const graph = new GraphBuilder();
  for (const { name, dims, start, end } of partsOf(shape)) {
    graph.constant(dims, weights.subarray(start, end), name);
  }
  const number = (value: number): string => graph.constant([1], [value]);
  const relu = (values: string): string => graph.apply("Relu", [values]);
  const add = (a: string, b: string, name?: string): string => graph.apply("Add", [a, b], name);
  const convolve = (name: string, values: string, pad: number = 1): string =>
    graph.applyWith("Conv", { pads: [pad, pad, pad, pad] }, [values, name, `${name}.bias`]);
  const dense = (layer: number, values: string): string =>
    graph.apply("Gemm", [values, `dense${layer}`, `dense${layer}.bias`]);

  const cells = graph.apply("Mul", [
    graph.applyWith("Cast", { to: FLOAT }, ["planes"]),
    number(1 / FULL),
  ]);
  const context = graph.apply("Reshape", [
    graph.apply("MatMul", [INPUT_NAME, "context"]),
    graph.integers(-1, channels, 1, 1),
  ]);
  let tower = relu(add(convolve("stem", cells), context));
  for (let block = 0; block < blocks; block++) {
    const inner = relu(convolve(`block${block}.first`, tower));
    tower = relu(add(tower, convolve(`block${block}.second`, inner)));
  }
  let values = dense(0, INPUT_NAME);
  for (const [pool, name] of [["ReduceMean", "means"], ["ReduceMax", "peaks"]]) {
    const pooled = graph.applyWith(pool, { axes: [2, 3], keepdims: 0 }, [tower]);
    values = add(values, graph.apply("MatMul", [pooled, name]));
  }
  for (let layer = 1; layer < perceptron.length - 1; layer++) values = dense(layer, relu(values));
  addHead(graph, values, perceptron);
  const sides = [0, 1].map((side) => ({ [NEXT_SCORES + side]: SCORE_UNIT }));
  add(graph.mix(values, perceptron.at(-1)!, sides), number(USUAL_SCORE), "nextScores");
  graph.apply("Sigmoid", [add(convolve("squares", tower, 0), number(SQUARE_BIAS))], "nextSquares");
  return {
    name: "tilepipe-board",
    ...graph,
    input: [portOf(INPUT_NAME, [FEATURES]), portOf("planes", planes, BYTE)],
    output: [
      portOf(OUTPUT_NAME, [4]),
      portOf("nextScores", [2]),
      portOf("nextSquares", planes.with(0, 2)),
    ],
  };
}

export function formatBoardModel(
  network: BoardWeights,
  metadata: Record<string, string>,
): Uint8Array {
  return formatGraph(graphOf(network), metadata);
}

/** Nothing unless the graph is exactly what `formatBoardModel` makes of its weights. */
export function parseBoardModel(bytes: Uint8Array, planes: PlaneShape): BoardWeights | undefined {
  const { graph } = decodeModel(bytes);
  const sizesOf = (pattern: RegExp): number[] =>
    graph.initializer.filter(({ name }) => pattern.test(name)).map(({ dims }) => dims[0]);
  const [[channels], layers] = [sizesOf(/^stem$/), sizesOf(/^dense\d+\.bias$/)];
  if (channels === undefined || layers.length === 0) return undefined;
  const blocks = sizesOf(/^block\d+\.first$/).length;
  const shape = { planes, channels, blocks, perceptron: [FEATURES, ...layers] };
  const parts = partsOf(shape);
  const data = new Uint8Array(
    Buffer.concat(graph.initializer.slice(0, parts.length).map(({ rawData }) => rawData)),
  );
  if (data.length !== 4 * parts.at(-1)!.end) return undefined;
  const network = { shape, weights: new Float32Array(data.buffer) };
  return Buffer.compare(encodeGraph(graphOf(network)), encodeGraph(graph)) === 0
    ? network
    : undefined;
}
