// Our perceptrons as ONNX files.
import { Buffer } from "../host/bytes.ts";
import { checkWeights } from "./checks.ts";
import { AT, LEAD_SCALE, LOGIT_SCALE, SLOPE_SCALE } from "./columns.ts";
import { DRAW, DRAW_BIAS, LOGIT, LOGIT_UNIT, POINTS, POINTS_UNIT } from "./head.ts";
import { MAX_LAYER_WIDTH, OUTPUT_BLOCK } from "./network/kernel_layout.ts";
import { layerStarts, type Shape } from "./network/network.ts";
import { decodeModel, encodeGraph, formatGraph, GraphBuilder, portOf } from "./onnx_graph.ts";

export const INPUT_NAME = "features";
export const OUTPUT_NAME = "rating";

export interface Weights {
  readonly shape: Shape;
  readonly weights: Float32Array;
}

/** The sums of `ratingOf`. The columns are win, draw, loss and spread. */
export function addHead(graph: GraphBuilder, raw: string, [inputs, ...layers]: Shape): void {
  const input = (at: number, scale: number): string =>
    graph.mix(INPUT_NAME, inputs, [{ [at]: 1 / scale }]);
  const output = (at: number, unit: number): string =>
    graph.mix(raw, layers.at(-1)!, [{ [at]: unit }]);
  const points = output(POINTS, POINTS_UNIT);
  const logit = graph.apply("Sum", [
    input(AT.logit, LOGIT_SCALE),
    graph.apply("Mul", [input(AT.slope, SLOPE_SCALE), points]),
    output(LOGIT, LOGIT_UNIT),
  ]);
  const chance = graph.apply("Sigmoid", [logit]);
  const rest = graph.apply("Sub", [graph.constant([1], [1]), chance]);
  const closeDraw = graph.apply("Sigmoid", [
    graph.apply("Add", [output(DRAW, 1), graph.constant([1], [DRAW_BIAS])]),
  ]);
  const halfDraw = graph.apply("Mul", [closeDraw, graph.apply("Mul", [chance, rest])]);
  const spread = graph.apply("Add", [input(AT.lead, LEAD_SCALE), points]);
  const columns: [string, number[]][] = [
    [chance, [1, 0, 0, 0]],
    [rest, [0, 0, 1, 0]],
    [halfDraw, [-1, 2, -1, 0]],
    [spread, [0, 0, 0, 1]],
  ];
  const parts = columns.map(([column, row]) =>
    graph.apply("MatMul", [column, graph.constant([1, 4], row)])
  );
  graph.apply("Sum", parts, OUTPUT_NAME);
}

function graphOf({ shape, weights }: Weights, hasHead: boolean): object {
  const graph = new GraphBuilder();
  const starts = layerStarts(shape);
  let values = INPUT_NAME;
  for (let layer = 0; layer < shape.length - 1; layer++) {
    const biases = starts[layer + 1] - shape[layer + 1];
    values = graph.apply("Gemm", [
      layer === 0 ? values : graph.apply("Relu", [values]),
      graph.constant(
        [shape[layer], shape[layer + 1]],
        weights.subarray(starts[layer], biases),
        `layer${layer}`,
      ),
      graph.constant(
        [shape[layer + 1]],
        weights.subarray(biases, starts[layer + 1]),
        `layer${layer}.bias`,
      ),
    ]);
  }
  if (hasHead) addHead(graph, values, shape);
  const output = hasHead ? portOf(OUTPUT_NAME, [4]) : portOf(values, shape.slice(-1));
  return { name: "tilepipe", ...graph, input: [portOf(INPUT_NAME, [shape[0]])], output: [output] };
}

/** `hasHead` is for a position model. Without it the output is the last layer's. */
export function formatOnnx(
  network: Weights,
  metadata: Record<string, string>,
  hasHead: boolean,
): Uint8Array {
  return formatGraph(graphOf(network, hasHead), metadata);
}

/** `own` is there if the graph is exactly what `formatOnnx` makes of those weights. */
export function parseOnnx(bytes: Uint8Array): { metadata: Record<string, string>; own?: Weights } {
  const model = decodeModel(bytes);
  for (const tensor of model.graph.initializer) checkWeights(tensor);
  const metadata = Object.fromEntries(model.metadataProps.map(({ key, value }) => [key, value]));
  const layers = model.graph.initializer.filter(({ name }) => name.startsWith("layer"));
  const shape = layers.filter((_, index) => index === 0 || index % 2 === 1).map(({ dims }) =>
    Number(dims[0])
  );
  const data = new Uint8Array(Buffer.concat(layers.map(({ rawData }) => rawData)));
  const fits = shape.length > 1 &&
    shape.slice(1).every((width) => width % OUTPUT_BLOCK === 0 && width <= MAX_LAYER_WIDTH) &&
    data.length === 4 * layerStarts(shape).at(-1)!;
  if (!fits) return { metadata };
  const own = { shape, weights: new Float32Array(data.buffer) };
  const [ours, theirs] = [graphOf(own, true), model.graph].map(encodeGraph);
  return Buffer.compare(ours, theirs) === 0 ? { metadata, own } : { metadata };
}
