// The analysis service's first choice, on a clock.
import { analyse } from "../analysis/analyse.ts";
import { Analyst, shippedModelFor } from "../analysis/analyst.ts";
import { decimal, wholeNumber } from "../base/options.ts";
import type { Model } from "../evaluation/model.ts";
import { allocate } from "../host/shared_memory.ts";
import { Threads } from "../host/threads.ts";
import { useWordMap } from "../movegen/word_map.ts";
import type { Move } from "../rules/move.ts";
import { type SolverGround, solverGround, TABLE_BYTES } from "../search/solve/endgame_kernel.ts";
import { definePlayerType, type Player } from "./player.ts";

const DEFAULT_SECONDS = 0.5;

interface BestSetup {
  seconds: number;
  plies?: number;
  ground: SolverGround;
  model?: Model;
}

export default definePlayerType({
  options: { time: decimal(0.001), plies: wholeNumber(1, 100) },
  async prepare(
    { time: seconds = DEFAULT_SECONDS, plies },
    { engine, reporter },
  ): Promise<BestSetup> {
    await useWordMap(engine, reporter);
    const ground = await solverGround(engine, allocate(engine.memory, TABLE_BYTES));
    return { seconds, plies, ground, model: await shippedModelFor(engine) };
  },
  create({ seconds, plies, ground, model }, engine): Player {
    // Games share the threads among themselves, so each player keeps to its own.
    const analyst = new Analyst(engine, new Threads(1), { ground, openModel: () => model });
    return {
      async choose(position, random): Promise<Move> {
        const { moves } = await analyse(analyst, position, {
          seconds,
          plies,
          seed: random.uint32(),
        });
        return moves[0].rated.move;
      },
    };
  },
});
