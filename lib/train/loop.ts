// The loop that trains any network: make a generation of data, learn from it, export, assess, repeat.
// Every step follows from the seed and the checkpoint, so a run that is killed loses only time.
import { rounded } from "../base/numbers.ts";
import { Random } from "../base/random.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Infer } from "../base/schema.ts";
import { MAX_ROWS, Network, type Shape } from "../evaluation/network/network.ts";
import { writeFile } from "../host/files.ts";
import { Controls, RUN_FILES } from "./controls.ts";
import type { MetricsSchema } from "./record_schema.ts";
import type { RunFolder } from "./run_folder.ts";
import type { RateChange, Status } from "./run_types.ts";

const CHECKPOINT_MILLISECONDS = 60_000;
const ROWS_A_REPORT = 100_000;

/** The learning rate is halved after this many generations, a third after twice as many, and so on. */
const SETTLING_GENERATIONS = 5;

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

export interface Training {
  readonly task: Task;
  readonly folder: RunFolder;
  readonly seed: number;
  readonly learningRate: number;
  /** Stop after this generation. */
  readonly generations: number;
  readonly reporter: Reporter;
  readonly signal?: AbortSignal;
}

export type MetricsRecord = Infer<typeof MetricsSchema> & Record<string, unknown>;

interface Progress {
  generation: number;
  chunk: number;
  steps: number;
  rows: number;
  /** Since the last report. */
  lossSum: number;
  lossRows: number;
  metrics: MetricsRecord[];
  /** What the user last asked for: a fixed rate, or one for the schedule to start from. */
  rateAsked?: string;
  rateChanges?: RateChange[];
}

export async function* train(training: Training): AsyncGenerator<MetricsRecord> {
  const { task, folder, seed, generations, signal } = training;
  const network = await Network.open(task.shape);
  const stored = await folder.load<Progress>();
  if (stored) network.state.set(stored.arrays[0]);
  else network.initialise(new Random(seed));
  const state: Progress = stored?.state ??
    { generation: 1, chunk: 0, steps: 0, rows: 0, lossSum: 0, lossRows: 0, metrics: [] };
  const controls = new Controls(folder, training.reporter);
  const rate = (): number =>
    controls.learningRate ??
      training.learningRate / (1 + (state.generation - 1) / SETTLING_GENERATIONS);
  const noteRate = (): void => {
    const asked = `${controls.learningRate ?? `from ${training.learningRate}`}`;
    if (asked !== (state.rateAsked ?? asked)) {
      (state.rateChanges ??= []).push({ rows: state.rows, learningRate: rate() });
    }
    state.rateAsked = asked;
  };
  const show = (phase: Status["phase"]): Promise<void> =>
    controls.show({
      trainer: task.name,
      phase,
      generation: state.generation,
      generations: Number.isFinite(generations) ? generations : undefined,
      learningRate: rate(),
      rateChanges: state.rateChanges,
    });
  let savedAt = performance.now();
  const save = async (): Promise<void> => {
    await folder.save({ state, arrays: [network.state] });
    controls.noteCheckpoint();
    savedAt = performance.now();
  };
  const publish = (): Promise<void> => controls.publish(state.metrics);
  const report = (type: MetricsRecord["type"], figures: object = {}): MetricsRecord => {
    const { generation, rows, lossSum, lossRows, metrics } = state;
    const loss = lossRows > 0 ? rounded(lossSum / lossRows, 5) : metrics.at(-1)?.loss ?? 0;
    metrics.push({
      type,
      trainer: task.name,
      generation,
      rows,
      loss,
      learningRate: rate(),
      ...figures,
    });
    state.lossSum = state.lossRows = 0;
    return metrics.at(-1)!;
  };
  // A rate that was set earlier holds from the first step.
  await controls.poll();
  await save();
  await publish();
  while (state.generation <= generations && !signal?.aborted) {
    await show("generating");
    for await (const examples of task.chunks(state.generation, state.chunk, network)) {
      noteRate();
      learn(
        task,
        network,
        examples,
        state,
        rate(),
        new Random(seed, state.generation, state.chunk++),
      );
      if (state.lossRows >= ROWS_A_REPORT) {
        yield report("loss");
        await publish();
      }
      do {
        await controls.poll();
        if (controls.wantsCheckpoint || performance.now() - savedAt > CHECKPOINT_MILLISECONDS) {
          await save();
        }
        await show(controls.isPaused ? "paused" : "training");
      } while (controls.isPaused && !signal?.aborted);
      if (signal?.aborted) break;
    }
    if (signal?.aborted) break;
    await show("assessing");
    await writeFile(folder.file(RUN_FILES.model), task.onnx(network));
    const record = report("generation", await task.assess(state.generation, network));
    Object.assign(state, { generation: state.generation + 1, chunk: 0 });
    await save();
    await publish();
    yield record;
  }
  await save();
  await show("stopped");
}

function learn(
  task: Task,
  network: Network,
  { inputs, targets }: Examples,
  state: Progress,
  rate: number,
  random: Random,
): void {
  const [width] = network.shape;
  const count = inputs.length / width;
  const order = random.shuffle(Array.from({ length: count }, (_, row) => row));
  const size = Math.ceil(count / Math.ceil(count / MAX_ROWS));
  for (let first = 0; first < count; first += size) {
    const batch = order.slice(first, first + size);
    batch.forEach((from, row) =>
      network.inputs.set(inputs.subarray(from * width, (from + 1) * width), row * width)
    );
    network.forward(batch.length, network.weights);
    batch.forEach((from, row) =>
      state.lossSum += task.loss(network, row, targets, from * targets.length / count)
    );
    network.backward(batch.length);
    network.descend(rate, ++state.steps);
  }
  state.rows += count;
  state.lossRows += count;
}
