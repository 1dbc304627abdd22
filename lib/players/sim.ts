// Takes the move that wins most often in a simulation.
import { decimal, oneOf, wholeNumber } from "../base/options.ts";
import { openWinTable } from "../evaluation/win_table.ts";
import type { Move } from "../rules/move.ts";
import { candidatesOf } from "../search/sim/candidates.ts";
import { parsePlies, Simulator } from "../search/sim/simulator.ts";
import { STOP_RULES } from "../search/sim/stopping.ts";
import { definePlayerType, type Options, type Player } from "./player.ts";

const OPTIONS = {
  plies: parsePlies,
  iterations: wholeNumber(1),
  top: wholeNumber(1),
  time: decimal(0.001),
  stop: oneOf(...STOP_RULES),
};

export default definePlayerType({
  options: OPTIONS,
  prepare: async (options: Options<typeof OPTIONS>) => ({
    options,
    winTable: await openWinTable(),
  }),
  create({ options, winTable }, engine): Player {
    const { plies = 2, iterations = 500, top = 10, time: seconds, stop = "99" } = options;
    const simulator = new Simulator({ engine, winTable });
    return {
      async choose(position, random): Promise<Move> {
        const candidates = candidatesOf(engine, position, top);
        const settings = { plies, iterations, seconds, stop, seed: random.uint32() };
        return (await simulator.simulate(position, candidates, settings))[0].candidate.move;
      },
    };
  },
});
