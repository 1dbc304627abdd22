// Rewrites the common ONNX operators that jax-js lacks in terms of those that it has.
import { GraphBuilder, type OnnxGraph, type OnnxNode } from "../onnx_graph.ts";

const USUAL_EPSILON = 1e-5;

/** Returns the name of the result. */
type Rule = (graph: GraphBuilder, node: OnnxNode) => string;

const overBoard = (opType: string): Rule => (graph, { input }) =>
  graph.applyWith(opType, { axes: [2, 3] }, input);

const RULES: Record<string, Rule> = {
  Sum: (graph, { input }) => input.reduce((sum, term) => graph.apply("Add", [sum, term])),
  Dropout: (_, { input }) => input[0],
  GlobalAveragePool: overBoard("ReduceMean"),
  GlobalMaxPool: overBoard("ReduceMax"),
  BatchNormalization(graph, { input: [values, ...statistics], attribute }): string {
    // With the axes reversed, the channels are last but one, however many axes there are.
    const [scale, bias, mean, variance] = statistics.map((name) =>
      graph.apply("Reshape", [name, graph.integers(-1, 1)])
    );
    const epsilon = attribute.find(({ name }) => name === "epsilon")?.f ?? USUAL_EPSILON;
    const padded = graph.apply("Add", [variance, graph.constant([1], [epsilon])]);
    const factor = graph.apply("Div", [scale, graph.apply("Sqrt", [padded])]);
    const centred = graph.apply("Sub", [graph.apply("Transpose", [values]), mean]);
    const scaled = graph.apply("Mul", [centred, factor]);
    return graph.apply("Transpose", [graph.apply("Add", [scaled, bias])]);
  },
};

export function lower(graph: OnnxGraph): void {
  const lowered = new GraphBuilder("lowered/");
  for (const node of graph.node) {
    if (!Object.hasOwn(RULES, node.opType)) lowered.node.push(node);
    else lowered.apply("Identity", [RULES[node.opType](lowered, node)], node.output[0]);
  }
  Object.assign(graph, {
    node: lowered.node,
    initializer: [...graph.initializer, ...lowered.initializer],
  });
}
