// What the training loop asks of a network and its data.
import type { Random } from "../base/random.ts";

/** What learning adds to. */
export interface Tally {
  steps: number;
  rows: number;
  /** Since the last report. */
  lossSum: number;
  lossRows: number;
}

/** Takes the steps of one chunk of data. */
export type Lesson = (tally: Tally, rate: number, random: Random) => void | Promise<void>;

export interface Learner {
  readonly name: string;
  /** Starts a new run. */
  initialise(random: Random): void | Promise<void>;
  /** All that a checkpoint must keep. */
  state(): Float32Array[] | Promise<Float32Array[]>;
  restore(state: readonly Float32Array[]): void | Promise<void>;
  /** A generation's lessons, leaving out the first `skip`. Each is taken before the next is asked for. */
  lessons(generation: number, skip: number): AsyncIterable<Lesson>;
  onnx(): Uint8Array | Promise<Uint8Array>;
  /** Figures on data that the network has not learned from. The run's model file is up to date. */
  assess(generation: number): object | Promise<object>;
}

/** The numbers of `count` rows, shuffled, in batches of about one size and at most `most`. */
export function shuffledBatches(count: number, most: number, random: Random): number[][] {
  const order = random.shuffle(Array.from({ length: count }, (_, row) => row));
  const size = Math.ceil(count / Math.ceil(count / most));
  const batches: number[][] = [];
  for (let first = 0; first < count; first += size) batches.push(order.slice(first, first + size));
  return batches;
}
