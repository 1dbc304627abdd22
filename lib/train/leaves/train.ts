// Learns leave values by generations of self-play, each played with the values of the one before.
import { batches, rounded } from "../../base/numbers.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { Infer } from "../../base/schema.ts";
import { Pool } from "../../host/pool.ts";
import { saveKlv } from "../../lexicon/klv.ts";
import type { Engine } from "../../movegen/engine.ts";
import { leaveRank, POINT } from "../../movegen/leave_table.ts";
import { Controls } from "../controls.ts";
import type { LeavesSchema } from "../record_schema.ts";
import type { RunFolder } from "../run_folder.ts";
import type { Status } from "../run_types.ts";
import { RackValues } from "./rack_values.ts";
import type { RackSamples, SampleJob, SampleSetup } from "./sample_worker.ts";

const GAMES_A_JOB = 4;
const MIN_GAMES = 40;
const CHECKPOINT_MILLISECONDS = 30_000;

/** Each generation is twice the size of the last, whose samples then count half. */
const FADING = 0.5;

/** Far below the error of any value, and it lets the file compress. */
const VALUE_STEP = 1 / 32;

export interface LeaveTraining {
  /** Its leaves are where the run starts from, and are overwritten. */
  readonly engine: Engine;
  readonly folder: RunFolder;
  readonly out: string;
  readonly games: number;
  readonly generations: number;
  readonly seed: number;
  readonly threads: number;
  readonly reporter: Reporter;
}

export type LeavesRecord = Infer<typeof LeavesSchema>;

interface Progress {
  generation: number;
  games: number;
  /** Of the generations that are over. */
  records?: Omit<LeavesRecord, "path">[];
}

export async function* trainLeaves(training: LeaveTraining): AsyncGenerator<LeavesRecord> {
  const { engine, folder, out, generations, seed, reporter } = training;
  const { tiles } = engine.rules;
  const stored = await folder.load<Progress>();
  const racks = new RackValues(tiles, engine.leaves, stored?.arrays);
  if (!stored) racks.adoptLeaves();
  const state: Progress = stored?.state ?? { generation: 1, games: 0 };
  const records = state.records ??= [];
  const controls = new Controls(folder, reporter);
  const status = (phase: Status["phase"], games?: Status["games"]): Status => (
    { trainer: "leaves", phase, generation: state.generation, generations, games }
  );
  const save = (): Promise<void> =>
    folder.save({ state, arrays: [racks.values, racks.sums, racks.weights] });
  const worker = new URL("./sample_worker.ts", import.meta.url);
  using pool = new Pool<SampleSetup, SampleJob, RackSamples>(
    worker,
    { engine, seed },
    training.threads,
  );
  const gamesOf = (generation: number): number =>
    Math.max(MIN_GAMES, Math.round(training.games / 2 ** (1 + generations - generation)));
  const report = (generation: number): void => {
    const alone = tiles.letters.map((letter, tile) =>
      [letter, rounded(racks.values[leaveRank(engine.leaves, [tile])], 2)] as const
    );
    const games = gamesOf(generation);
    records.push({ type: "leaves", generation, games, tiles: Object.fromEntries(alone) });
  };
  const publish = async (): Promise<LeavesRecord> => {
    await saveKlv(out, racks.klv(VALUE_STEP));
    const published = records.map((record) => ({ ...record, path: out }));
    await controls.publish(published);
    return published.at(-1)!;
  };
  if (state.generation > generations) {
    // A checkpoint of an earlier version has no records.
    if (records.length === 0) report(generations);
    yield await publish();
  }
  while (state.generation <= generations) {
    const { generation } = state;
    const games = gamesOf(generation);
    const { values } = engine.leaves;
    for (let rank = 0; rank < values.length; rank++) values[rank] = racks.values[rank] * POINT;
    const jobs = batches(state.games, games, GAMES_A_JOB).map((batch) => ({
      ...batch,
      generation,
    }));
    let savedAt = performance.now();
    for await (const samples of pool.map(jobs)) {
      racks.add(samples);
      state.games = Math.min(games, state.games + GAMES_A_JOB);
      reporter.progress(`Generation ${generation} of ${generations}`, state.games, games);
      await controls.attend(status("generating", { done: state.games, total: games }));
      if (performance.now() - savedAt < CHECKPOINT_MILLISECONDS) continue;
      await save();
      savedAt = performance.now();
    }
    await controls.show(status("training"));
    racks.solve();
    racks.fade(FADING);
    report(generation);
    Object.assign(state, { generation: generation + 1, games: 0 });
    await save();
    yield await publish();
  }
  await controls.show(status("stopped"));
}
