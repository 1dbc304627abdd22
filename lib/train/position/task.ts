// The position model as a perceptron over the features.
import { Random } from "../../base/random.ts";
import { type Model, modelMetadata, networkRunner } from "../../evaluation/model.ts";
import type { Network, Shape } from "../../evaluation/network/network.ts";
import { formatOnnx } from "../../evaluation/onnx_file.ts";
import { Pool } from "../../host/pool.ts";
import type { Examples, Task } from "../perceptron.ts";
import { assess, type RatedRows } from "./assessment.ts";
import { chunksOfGames, type GameChunk, type PositionPlan, trainingRows } from "./plan.ts";
import type { GameRows, RowsSetup } from "./rows_worker.ts";
import { type SiblingRows, siblingTargets } from "./sibling_targets.ts";
import type { SiblingSetup } from "./siblings_worker.ts";
import { positionLoss, targetsOf } from "./targets.ts";

/** Stream 1 of a generation shuffles its games. */
const DEAL_STREAM = 2;

export class PositionTask implements Task {
  readonly name = "position";
  readonly shape: Shape;
  readonly loss = positionLoss;
  readonly #plan: PositionPlan;
  readonly #pool: Pool<RowsSetup, GameChunk, GameRows>;

  readonly #siblings?: number;

  /** With `siblings`, it learns from so many rival moves of each turn, and not from the one made. */
  constructor(plan: PositionPlan, shape: Shape, siblings?: number) {
    this.#siblings = siblings;
    const { engine, winTable, threads } = plan;
    this.shape = shape;
    this.#plan = plan;
    this.#pool = new Pool(
      new URL("./rows_worker.ts", import.meta.url),
      { engine, winTable },
      threads,
    );
  }

  async *chunks(generation: number, skip: number, network: Network): AsyncGenerator<Examples> {
    if (this.#siblings) {
      return yield* this.#siblingChunks(generation, skip, network, this.#siblings);
    }
    const all = trainingRows(this.#plan, generation, skip, (chunks) => this.#pool.map(chunks));
    for await (const rows of all) yield { inputs: rows.inputs, targets: targetsOf(rows, network) };
  }

  onnx({ shape, average: weights }: Network): Uint8Array {
    return formatOnnx({ shape, weights }, modelMetadata(this.#plan.engine), true);
  }

  assess(generation: number, network: Network): Promise<object> {
    const own = { shape: this.shape, weights: network.average.slice() };
    const model: Model = { winTable: this.#plan.winTable, provider: "wasm", own };
    return assess(this.#plan, generation, model, this.#heldOut(generation, network));
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }

  async *#siblingChunks(
    generation: number,
    skip: number,
    network: Network,
    siblings: number,
  ): AsyncGenerator<Examples> {
    const { engine, winTable, seed, threads } = this.#plan;
    using pool = new Pool<SiblingSetup, GameChunk, SiblingRows>(
      new URL("./siblings_worker.ts", import.meta.url),
      { engine, winTable, siblings, seed: new Random(seed, generation, DEAL_STREAM).uint32() },
      threads,
    );
    const all = trainingRows(this.#plan, generation, skip, (chunks) => pool.map(chunks));
    for await (const rows of all) {
      yield { inputs: rows.inputs, targets: siblingTargets(rows, networkRunner(network)) };
    }
  }

  async *#heldOut(generation: number, network: Network): AsyncGenerator<RatedRows> {
    const games = await this.#plan.supply.heldOut(generation);
    for await (const { inputs, finalSpreads } of this.#pool.map(chunksOfGames(games))) {
      yield { features: inputs, finalSpreads, ratings: networkRunner(network)(inputs) };
    }
  }
}
