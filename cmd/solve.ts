import type { Analyst } from "../lib/analysis/analyst.ts";
import { AnalysisService } from "../lib/analysis/service.ts";
import { oneOf, wholeNumber } from "../lib/base/options.ts";
import { freshSeed } from "../lib/base/random.ts";
import { MOVE_FLAG, secondsLeft, TIME_FLAG } from "../lib/cli/analysis.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  FORMAT_FLAG,
  SEED_FLAG,
  switchFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { Searches } from "../lib/cli/interrupt.ts";
import { LiveLines } from "../lib/cli/live.ts";
import { complain, reporter } from "../lib/cli/messages.ts";
import { wantsText, writeRecord } from "../lib/cli/output.ts";
import { forEachPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import { namedMoves } from "../lib/game/named_move.ts";
import { bagSize, endgameOpponentRack, unseenTiles } from "../lib/rules/position.ts";
import { formatRack, rackWithout } from "../lib/rules/rack.ts";
import { particlesWithin } from "../lib/search/infer/inference.ts";
import { deadlineIn, secondsUntil } from "../lib/search/limit.ts";
import { solutionRecord } from "../lib/search/solve/record.ts";
import { OPPONENTS } from "../lib/search/solve/opponents.ts";
import { DEFAULT_OPPONENT, type Solution } from "../lib/search/solve/solution.ts";
import { drawSolution, drawSolvedMoves } from "../lib/terminal/solution.ts";

const MOVES_SHOWN_LIVE = 20;

const solve = defineCommand({
  name: "solve",
  summary: "Solve an endgame, or a position with up to six tiles in the bag",
  operands: "[inputs...]",
  examples: [
    "tilepipe solve game.gcg --turn 24 --top 5",
    "tilepipe solve game.gcg --turn 22 --time 30 --move 'H1 QA.'",
    "tilepipe solve game.gcg --turn 21 --time 10 --opponent rational --infer",
  ],
  flags: {
    top: valueFlag("N", "how many of the best moves to rank", wholeNumber(1), 1),
    ...MOVE_FLAG,
    ...TIME_FLAG,
    opponent: valueFlag(
      OPPONENTS.join("|"),
      "with tiles in the bag, the opponent sees them all, or plays static moves",
      oneOf(...OPPONENTS),
      DEFAULT_OPPONENT,
    ),
    infer: switchFlag("weight the deals by what the opponent's moves suggest"),
    ...POSITION_FLAGS,
    ...ENGINE_FLAGS,
    ...SEED_FLAG,
    ...THREADS_FLAG,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { top, opponent, seed = freshSeed() } = flags;
    const live = wantsText(flags.format) ? new LiveLines() : undefined;
    const engines = new Engines(flags);
    using service = new AnalysisService({ threads: flags.threads });
    const searches = new Searches();
    await forEachPosition(inputs, flags, (input) =>
      searches.run(async () => {
        const { position, record, place } = input;
        const began = performance.now();
        const engine = await engines.forPosition(input, 0);
        const named = namedMoves(engine, position, flags.move);
        const { signal } = searches;
        const deadline = deadlineIn(flags.time && secondsLeft(flags.time, began));
        const infers = flags.infer && bagSize(position) > 0;
        if (infers && position.history.length === 0) {
          complain(`${place}: The position has no history to infer from`);
        }
        const search = async (analyst: Analyst): Promise<Solution> => {
          const budget = {
            particles: particlesWithin(flags.time),
            seed,
            seconds: flags.time,
            signal,
          };
          const beliefs = infers ? await analyst.infer(position, budget) : undefined;
          if (infers && !beliefs) complain(`${place}: There was no time to infer`);
          return await analyst.solve(position, {
            ...{ top, named, opponent, beliefs, seed, signal },
            seconds: secondsUntil(deadline),
            reporter: live ? undefined : reporter,
            onProgress: live && ((sofar) =>
              live.show(() => {
                const moves = sofar.moves.slice(0, MOVES_SHOWN_LIVE);
                return drawSolvedMoves(position, solutionRecord(position, { ...sofar, moves }));
              })),
          });
        };
        const solution = solutionRecord(position, await service.consult(engine, search));
        live?.clear();
        const missing = rackWithout(unseenTiles(position), endgameOpponentRack(position));
        if (bagSize(position) === 0 && missing.length > 0) {
          const tiles = formatRack(position.rules.tiles, missing);
          complain(`${place}: Solved without ${tiles}, which is on neither the board nor a rack`);
        }
        writeRecord(flags.format, { ...record, solution }, () =>
          drawSolution(record, position, solution));
      }));
  },
});

export default solve;
if (import.meta.main) await runCommand(solve);
