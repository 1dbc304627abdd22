// Takes the best static equity or, with a temperature, a softmax over the best few moves.
import { anyText, decimal, wholeNumber } from "../base/options.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import type { LeaveTable } from "../movegen/leave_table.ts";
import type { Move } from "../rules/move.ts";
import { withEndgameOption } from "./endgame_option.ts";
import { definePlayerType, type Player } from "./player.ts";

const DEFAULT_TOP_K = 10;

/** A move this many temperatures behind would be chosen once in 3,000 times, so it is not sought. */
const REACH = 8;

export interface HastySetup {
  /** In points of equity: a move that much worse is e times less likely. */
  temperature?: number;
  topK?: number;
  leaves?: LeaveTable;
}

function hastyPlayer(engine: Engine, setup: HastySetup = {}): Player {
  const { temperature = 0, topK = DEFAULT_TOP_K, leaves } = setup;
  const generator = generatorOf(engine);
  return {
    choose(position, random): Move {
      if (temperature === 0) return generator.best(position, leaves).move;
      const moves = generator.within(position, topK, REACH * temperature, leaves);
      const weights = moves.map(({ equity }) => Math.exp((equity - moves[0].equity) / temperature));
      return moves[random.weighted(weights)].move;
    },
  };
}

export default withEndgameOption(definePlayerType({
  options: { temperature: decimal(0), "top-k": wholeNumber(1), leaves: anyText },
  async prepare({ temperature, "top-k": topK, leaves }, { engine, reporter }): Promise<HastySetup> {
    if (leaves === undefined) return { temperature, topK };
    const { openLeaves }: typeof import("../movegen/custom_engine.ts") = await import(
      new URL("../movegen/custom_engine.ts", import.meta.url).href
    );
    return { temperature, topK, leaves: await openLeaves(engine, leaves, reporter) };
  },
  create: (setup, engine) => hastyPlayer(engine, setup),
}));
