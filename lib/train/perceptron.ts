// Trains a perceptron on the CPU, for any task.
import { MAX_ROWS, Network, type Shape } from "../evaluation/network/network.ts";
import { type Learner, type Lesson, shuffledBatches } from "./learner.ts";

/** Rows of inputs, each with a row of targets. */
export interface Examples {
  readonly inputs: Float32Array;
  readonly targets: Float32Array;
}

export interface Task {
  readonly name: string;
  readonly shape: Shape;
  /** A generation's examples, in chunks, leaving out the first `skip` of those. */
  chunks(
    generation: number,
    skip: number,
    network: Network,
  ): AsyncIterable<Examples> | Iterable<Examples>;
  /** The loss of the network's row `row`, whose targets these are. Sets that row's `outputSlopes`. */
  loss(network: Network, row: number, targets: Float32Array, at: number): number;
  onnx(network: Network): Uint8Array;
  /** Figures on data that the network has not learned from. */
  assess(generation: number, network: Network): Promise<object> | object;
}

/** A new run has the weights `start`, or random ones. */
export async function perceptronLearner(task: Task, start?: Float32Array): Promise<Learner> {
  const network = await Network.open(task.shape, start);
  return {
    name: task.name,
    initialise: (random) => start ? network.weights.set(start) : network.initialise(random),
    state: () => [network.state],
    restore: ([state]) => network.state.set(state),
    async *lessons(generation, skip): AsyncGenerator<Lesson> {
      for await (const examples of task.chunks(generation, skip, network)) {
        yield lessonOf(task, network, examples);
      }
    },
    onnx: () => task.onnx(network),
    assess: (generation) => task.assess(generation, network),
  };
}

function lessonOf(task: Task, network: Network, { inputs, targets }: Examples): Lesson {
  const [width] = network.shape;
  const count = inputs.length / width;
  return (tally, rate, random) => {
    for (const batch of shuffledBatches(count, MAX_ROWS, random)) {
      batch.forEach((from, row) =>
        network.inputs.set(inputs.subarray(from * width, (from + 1) * width), row * width)
      );
      network.forward(batch.length, network.weights);
      batch.forEach((from, row) =>
        tally.lossSum += task.loss(network, row, targets, from * targets.length / count)
      );
      network.backward(batch.length);
      network.descend(rate, ++tally.steps);
    }
    tally.rows += count;
    tally.lossRows += count;
  };
}
