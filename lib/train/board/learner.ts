// The position model as a board network, trained on the GPU.
import { InputError } from "../../base/errors.ts";
import type { Random } from "../../base/random.ts";
import { type Model, modelMetadata } from "../../evaluation/model.ts";
import type { Provider } from "../../evaluation/providers/providers.ts";
import type { Gpu } from "../../host/gpu.ts";
import { RowPool } from "../../rows/row_pool.ts";
import { tdOfRows } from "../../rows/td.ts";
import type { Rows } from "../../rows/tensors.ts";
import { RUN_FILES } from "../controls.ts";
import { type Learner, type Lesson, shuffledBatches } from "../learner.ts";
import { assess, type RatedRows } from "../position/assessment.ts";
import {
  chunksOfGames,
  type GameChunk,
  type PositionPlan,
  trainingRows,
} from "../position/plan.ts";
import { sourcesOf } from "../position/stored_games.ts";
import { formatBoardModel } from "./file.ts";
import { type BoardShape, startingWeights } from "./layout.ts";
import { BoardNetwork, stateOfWeights } from "./network.ts";

/** Each keeps three chunks of 46 MB under way, and these few make rows faster than a GPU takes them. */
const MOST_ROW_THREADS = 4;

export interface BoardPlan extends PositionPlan {
  readonly gpu: Gpu;
  readonly shape: BoardShape;
  readonly batch: number;
  /** Runs the exported model in its matches. */
  readonly provider: Exclude<Provider, "wasm">;
  /** A perceptron's weights or a board network's, of this shape. */
  readonly start?: Float32Array;
}

export class BoardLearner implements Learner {
  readonly name = "position";
  readonly #plan: BoardPlan;
  readonly #network: BoardNetwork;

  constructor(plan: BoardPlan) {
    this.#plan = plan;
    this.#network = new BoardNetwork(plan.gpu, plan.shape, plan.batch);
  }

  initialise(random: Random): Promise<void> {
    const { shape, start } = this.#plan;
    return this.restore(stateOfWeights(startingWeights(shape, random, start)));
  }

  state(): Promise<Float32Array[]> {
    return this.#network.state();
  }

  restore(state: readonly Float32Array[]): Promise<void> {
    return this.#network.setState(state);
  }

  async *lessons(generation: number, skip: number): AsyncGenerator<Lesson> {
    const rowsOf = (chunks: Iterable<GameChunk>): AsyncGenerator<Rows> =>
      this.#rowsOf(chunks, "half");
    for await (const rows of trainingRows(this.#plan, generation, skip, rowsOf)) {
      yield async (tally, rate, random) => {
        const td = tdOfRows(rows, await this.#network.rate(rows));
        const batches = shuffledBatches(rows.count, this.#plan.batch, random);
        tally.lossSum += await this.#network.learn({ ...rows, td }, batches, rate, tally.steps + 1);
        tally.steps += batches.length;
        tally.rows += rows.count;
        tally.lossRows += rows.count;
      };
    }
  }

  async onnx(): Promise<Uint8Array> {
    const { shape, engine } = this.#plan;
    const weights = await this.#network.average();
    return formatBoardModel({ shape, weights }, modelMetadata(engine, "planes"));
  }

  assess(generation: number): Promise<object> {
    const { winTable, provider, folder, shape } = this.#plan;
    const path = folder.file(RUN_FILES.model);
    const model: Model = { winTable, provider, path, planeShape: shape.planes };
    return assess(this.#plan, generation, model, this.#heldOut(generation));
  }

  async *#heldOut(generation: number): AsyncGenerator<RatedRows> {
    const games = await this.#plan.supply.heldOut(generation);
    for await (const rows of this.#rowsOf(chunksOfGames(games))) {
      const ratings = await this.#network.rate(rows);
      yield { features: rows.features, finalSpreads: rows.spread, ratings };
    }
  }

  /** A game's place in the generation's shuffled order decides whether it is transposed. */
  async *#rowsOf(chunks: Iterable<GameChunk>, transpose?: "half"): AsyncGenerator<Rows> {
    const { engine, winTable, seed, threads } = this.#plan;
    using pool = new RowPool(
      { engine, winTable, encoder: "planes", transpose, seed },
      Math.min(threads, MOST_ROW_THREADS),
    );
    const jobs = Iterator.from(chunks).map(({ games, start }) =>
      sourcesOf(games, engine.rules, start + 1)
    );
    for await (const { rows, faults } of pool.map(jobs)) {
      if (faults.length > 0) throw new InputError(faults[0]);
      yield rows;
    }
  }
}
