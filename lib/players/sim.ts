// Takes the move that wins most often in a simulation.
import { Analyst } from "../analysis/analyst.ts";
import { beliefsFor } from "../analysis/simulating.ts";
import { decimal, oneOf, wholeNumber } from "../base/options.ts";
import { openWinTable } from "../evaluation/win_table.ts";
import { Threads } from "../host/threads.ts";
import type { Move } from "../rules/move.ts";
import { deadlineIn, secondsUntil } from "../search/limit.ts";
import { candidatesOf } from "../search/sim/candidates.ts";
import { parsePlies } from "../search/sim/simulator.ts";
import { STOP_RULES } from "../search/sim/stopping.ts";
import { withEndgameOption } from "./endgame_option.ts";
import { MODEL_OPTIONS, modelOf } from "./model_options.ts";
import { definePlayerType, onOrOff, type Options, type Player } from "./player.ts";

const OPTIONS = {
  plies: parsePlies,
  iterations: wholeNumber(1),
  top: wholeNumber(1),
  time: decimal(0.001),
  stop: oneOf(...STOP_RULES),
  infer: onOrOff,
  ...MODEL_OPTIONS,
};

export default withEndgameOption(definePlayerType({
  options: OPTIONS,
  prepare: async (options: Options<typeof OPTIONS>, context) => ({
    options,
    winTable: await openWinTable(),
    model: (options.model ?? options.provider) === undefined
      ? undefined
      : await modelOf(options, context),
  }),
  create({ options, winTable, model }, engine): Player {
    const { plies = 2, iterations = 500, top = 10, time, stop = "99", infer = false } = options;
    const analyst = new Analyst(engine, new Threads(1), { winTable, openModel: () => model });
    return {
      async choose(position, random, { signal } = {}): Promise<Move> {
        const deadline = deadlineIn(time);
        const seed = random.uint32();
        const candidates = candidatesOf(engine, position, top);
        const inference = { infers: infer, seconds: time, seed, signal };
        const beliefs = await beliefsFor(analyst, position, inference);
        const seconds = secondsUntil(deadline);
        const settings = { plies, iterations, seconds, stop, seed, beliefs, signal };
        return (await analyst.simulate(position, candidates, settings))[0].candidate.move;
      },
      [Symbol.dispose]: () => analyst[Symbol.dispose](),
    };
  },
}));
