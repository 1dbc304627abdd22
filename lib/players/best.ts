// The analysis service's first choice, on a clock.
import { analyse } from "../analysis/analyse.ts";
import { Analyst, shippedModelFor } from "../analysis/analyst.ts";
import { decimal, wholeNumber } from "../base/options.ts";
import type { Model } from "../evaluation/model.ts";
import { allocate } from "../host/shared_memory.ts";
import { Threads } from "../host/threads.ts";
import { generatorOf } from "../movegen/generator.ts";
import { useWordMap } from "../movegen/word_map.ts";
import type { Move } from "../rules/move.ts";
import { type SolverGround, solverGround, TABLE_BYTES } from "../search/solve/endgame_kernel.ts";
import { definePlayerType, type Player } from "./player.ts";
import { timeShare } from "./time_share.ts";

const UNTIMED_SECONDS = 0.5;
/** With a smaller share of the clock than this, the static move is made at once. */
const LEAST_SECONDS = 0.02;
const MOST_THREADS = 256;

interface BestSetup {
  seconds?: number;
  plies?: number;
  threads: number;
  background: boolean;
  ground: SolverGround;
  model?: Model;
}

export default definePlayerType({
  options: {
    time: decimal(0.001),
    plies: wholeNumber(1, 100),
    threads: wholeNumber(1, MOST_THREADS),
  },
  async prepare(options, context): Promise<BestSetup> {
    const { engine, reporter } = context;
    const { time: seconds, plies, threads = context.threads ?? 1 } = options;
    await useWordMap(engine, reporter);
    const ground = await solverGround(engine, allocate(engine.memory, TABLE_BYTES));
    const background = context.threads !== undefined;
    return { seconds, plies, threads, background, ground, model: await shippedModelFor(engine) };
  },
  create(setup, engine): Player {
    const { plies, ground, model } = setup;
    const threads = new Threads(setup.threads, { background: setup.background });
    threads.warmUp();
    const analyst = new Analyst(engine, threads, { ground, openModel: () => model });
    return {
      async choose(position, random, { clock, signal } = {}): Promise<Move> {
        const share = clock && timeShare(position, clock);
        if (signal?.aborted || (share !== undefined && share < LEAST_SECONDS)) {
          return generatorOf(engine).best(position).move;
        }
        const seconds = share === undefined
          ? setup.seconds ?? UNTIMED_SECONDS
          : Math.min(share, setup.seconds ?? Infinity);
        const request = { seconds, plies, seed: random.uint32(), signal };
        return (await analyse(analyst, position, request)).moves[0].rated.move;
      },
      [Symbol.dispose](): void {
        analyst[Symbol.dispose]();
        threads[Symbol.dispose]();
      },
    };
  },
});
