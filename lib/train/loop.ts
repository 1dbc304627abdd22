// The loop that trains any network: make a generation of data, learn from it, export, assess, repeat.
// Every step follows from the seed and the checkpoint, so a run that is killed loses only time.
import { InputError } from "../base/errors.ts";
import { rounded } from "../base/numbers.ts";
import { Random } from "../base/random.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Infer } from "../base/schema.ts";
import { writeFile } from "../host/files.ts";
import { Controls, RUN_FILES } from "./controls.ts";
import type { Learner, Tally } from "./learner.ts";
import type { MetricsSchema } from "./record_schema.ts";
import type { RunFolder } from "./run_folder.ts";
import type { RateChange, Status } from "./run_types.ts";

const CHECKPOINT_MILLISECONDS = 60_000;
const ROWS_A_REPORT = 100_000;

/** The learning rate is halved after this many generations, a third after twice as many, and so on. */
const SETTLING_GENERATIONS = 5;

export interface Training {
  readonly learner: Learner;
  readonly folder: RunFolder;
  readonly seed: number;
  readonly learningRate: number;
  /** Stop after this generation. */
  readonly generations: number;
  readonly reporter: Reporter;
  readonly signal?: AbortSignal;
}

export type MetricsRecord = Infer<typeof MetricsSchema> & Record<string, unknown>;

interface Progress extends Tally {
  generation: number;
  chunk: number;
  metrics: MetricsRecord[];
  /** What the user last asked for: a fixed rate, or one for the schedule to start from. */
  rateAsked?: string;
  rateChanges?: RateChange[];
}

export async function* train(training: Training): AsyncGenerator<MetricsRecord> {
  const { learner, folder, seed, generations, signal } = training;
  const stored = await folder.load<Progress>();
  if (stored) await learner.restore(stored.arrays);
  else await learner.initialise(new Random(seed));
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
      trainer: learner.name,
      phase,
      generation: state.generation,
      generations: Number.isFinite(generations) ? generations : undefined,
      learningRate: rate(),
      rateChanges: state.rateChanges,
    });
  let savedAt = performance.now();
  const save = async (): Promise<void> => {
    await folder.save({ state, arrays: await learner.state() });
    controls.noteCheckpoint();
    savedAt = performance.now();
  };
  const publish = (): Promise<void> => controls.publish(state.metrics);
  const report = (type: MetricsRecord["type"], figures: object = {}): MetricsRecord => {
    const { generation, rows, lossSum, lossRows, metrics } = state;
    const loss = lossRows > 0 ? rounded(lossSum / lossRows, 5) : metrics.at(-1)?.loss ?? 0;
    metrics.push({
      type,
      trainer: learner.name,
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
    for await (const lesson of learner.lessons(state.generation, state.chunk)) {
      noteRate();
      await lesson(state, rate(), new Random(seed, state.generation, state.chunk++));
      if (!Number.isFinite(state.lossSum)) {
        throw new InputError(
          "Training has diverged; go on from the last checkpoint with a lower learning rate",
        );
      }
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
    await writeFile(folder.file(RUN_FILES.model), await learner.onnx());
    const record = report("generation", await learner.assess(state.generation));
    Object.assign(state, { generation: state.generation + 1, chunk: 0 });
    await save();
    await publish();
    yield record;
  }
  await save();
  await show("stopped");
}
