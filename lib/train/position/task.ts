// Training the position model: self-play, a sliding window of generations, and a match against hasty.
import { batches, rounded, sigmoid } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import { BASELINE_SCALES, FEATURES } from "../../evaluation/features.ts";
import { chanceOf, finalRating } from "../../evaluation/head.ts";
import { type Model, modelMetadata, networkRunner } from "../../evaluation/model.ts";
import type { Network } from "../../evaluation/network/network.ts";
import { formatOnnx } from "../../evaluation/onnx_file.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { SlogGame } from "../../formats/slog/encode.ts";
import { writeFile } from "../../host/files.ts";
import { Pool } from "../../host/pool.ts";
import { playMatch } from "../../match/selfplay.ts";
import type { Engine } from "../../movegen/engine.ts";
import { Calibration } from "../calibration.ts";
import { RUN_FILES } from "../controls.ts";
import type { Examples, Task } from "../loop.ts";
import { gamesOfGeneration, type GenerationPlan } from "./generations.ts";
import type { GameRows, RowsSetup } from "./rows_worker.ts";
import { positionLoss, targetsOf } from "./targets.ts";
import { compareWithTruth } from "./truth.ts";

const GAMES_A_CHUNK = 88;

/** One game in so many is never learned from. */
const HELD_OUT_EVERY = 25;

/** The generations' games have the streams from 1. */
const MATCH_STREAM = 0;

export interface PositionPlan extends GenerationPlan {
  readonly engine: Engine;
  readonly winTable: WinTable;
  /** Each generation learns from so many of the latest. */
  readonly window: number;
  readonly matchGames: number;
  readonly threads: number;
}

export class PositionTask implements Task {
  readonly name = "position";
  readonly shape = [FEATURES, 64, 32, 32];
  readonly loss = positionLoss;
  readonly #plan: PositionPlan;
  readonly #pool: Pool<RowsSetup, readonly SlogGame[], GameRows>;

  constructor(plan: PositionPlan) {
    const { engine, winTable, threads } = plan;
    this.#plan = plan;
    this.#pool = new Pool(
      new URL("./rows_worker.ts", import.meta.url),
      { engine, winTable },
      threads,
    );
  }

  async *chunks(generation: number, skip: number, network: Network): AsyncGenerator<Examples> {
    const { window, seed, reporter } = this.#plan;
    let games: SlogGame[] = [];
    for (let past = Math.max(1, generation - window + 1); past <= generation; past++) {
      games = games.concat(await this.#games(past, false));
    }
    new Random(seed, generation, 1).shuffle(games);
    let done = skip * GAMES_A_CHUNK;
    for await (const rows of this.#rowsOf(games.slice(done))) {
      reporter.progress(`Training generation ${generation}`, done += GAMES_A_CHUNK, games.length);
      yield { inputs: rows.inputs, targets: targetsOf(rows, network) };
    }
  }

  onnx({ shape, average: weights }: Network): Uint8Array {
    return formatOnnx({ shape, weights }, modelMetadata(this.#plan.engine), true);
  }

  async assess(generation: number, network: Network): Promise<object> {
    const { engine, winTable, folder } = this.#plan;
    const model: Model = {
      winTable,
      provider: "wasm",
      own: { shape: this.shape, weights: network.average.slice() },
    };
    const comparison = await compareWithTruth(engine, model);
    if (comparison) await writeFile(folder.file(RUN_FILES.truth), JSON.stringify(comparison));
    return {
      heldOut: await this.#heldOut(generation, network),
      match: await this.#match(generation, model),
      truth: comparison?.errors,
    };
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }

  async #games(generation: number, heldOut: boolean): Promise<SlogGame[]> {
    const games = await gamesOfGeneration(this.#plan, generation);
    return games.filter((_, index) => (index % HELD_OUT_EVERY === HELD_OUT_EVERY - 1) === heldOut);
  }

  #rowsOf(games: readonly SlogGame[]): AsyncGenerator<GameRows> {
    // A copy of each body, or its whole file would be sent along.
    const jobs = batches(0, games.length, GAMES_A_CHUNK)
      .map(({ start, end }) =>
        games.slice(start, end).map((game) => ({ ...game, body: new Uint8Array(game.body) }))
      );
    return this.#pool.map(jobs);
  }

  /** The mean squared error of the chance against the games' results. */
  async #heldOut(generation: number, network: Network): Promise<object | undefined> {
    const calibration = new Calibration();
    let [rows, model, baseline] = [0, 0, 0];
    for await (
      const { inputs, finalSpreads } of this.#rowsOf(await this.#games(generation, true))
    ) {
      for (const [row, rating] of networkRunner(network)(inputs).entries()) {
        const result = chanceOf(finalRating(finalSpreads[row]));
        calibration.add(chanceOf(rating), result);
        model += (chanceOf(rating) - result) ** 2;
        baseline += (sigmoid(inputs[row * FEATURES] / BASELINE_SCALES[0]) - result) ** 2;
        rows++;
      }
    }
    if (rows === 0) return undefined;
    return {
      rows,
      brier: rounded(model / rows, 5),
      baseline: rounded(baseline / rows, 5),
      calibration: calibration.bins(),
    };
  }

  async #match(generation: number, model: Model): Promise<object | undefined> {
    const { engine, matchGames, threads } = this.#plan;
    if (matchGames === 0) return undefined;
    const players = [{ name: "neural", type: "neural", setup: { model } }, {
      name: "hasty",
      type: "hasty",
      setup: {},
    }] as const;
    const seed = new Random(this.#plan.seed, MATCH_STREAM, generation).uint32();
    const { games, winRate, winRateError, meanScore } = await playMatch(
      { engine, players, seed, pairs: true },
      { start: 0, end: matchGames },
      threads,
    );
    return { games, winRate, winRateError, meanScore };
  }
}
