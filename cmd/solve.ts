import { AnalysisService } from "../lib/analysis/service.ts";
import { wholeNumber } from "../lib/base/options.ts";
import { MOVE_FLAG, TIME_FLAG } from "../lib/cli/analysis.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import { ENGINE_FLAGS, FORMAT_FLAG, THREADS_FLAG, valueFlag } from "../lib/cli/flags.ts";
import { Searches } from "../lib/cli/interrupt.ts";
import { complain, reporter } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { forEachPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import { namedMoves } from "../lib/game/named_move.ts";
import { bagSize, endgameOpponentRack, unseenTiles } from "../lib/rules/position.ts";
import { formatRack, rackWithout } from "../lib/rules/rack.ts";
import { solutionRecord } from "../lib/search/solve/record.ts";
import { drawAnalysis } from "../lib/terminal/moves.ts";
import { drawSolution } from "../lib/terminal/solution.ts";

const solve = defineCommand({
  name: "solve",
  summary: "Solve an endgame, or a position with a few tiles in the bag",
  operands: "[inputs...]",
  examples: [
    "tilepipe solve game.gcg --turn 24 --top 5",
    "tilepipe solve game.gcg --turn 22 --time 30 --move 'H1 QA.'",
  ],
  flags: {
    top: valueFlag("N", "how many of the best moves to rank", wholeNumber(1), 1),
    ...MOVE_FLAG,
    ...TIME_FLAG,
    ...POSITION_FLAGS,
    ...ENGINE_FLAGS,
    ...THREADS_FLAG,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const engines = new Engines(flags);
    using service = new AnalysisService({ threads: flags.threads });
    const searches = new Searches();
    await forEachPosition(inputs, flags, (input) =>
      searches.run(async () => {
        const { position, record, place } = input;
        const engine = await engines.forPosition(input, 0);
        const named = namedMoves(engine, position, flags.move);
        const options = {
          top: flags.top,
          named,
          seconds: flags.time,
          signal: searches.signal,
          reporter,
        };
        const solution = solutionRecord(
          position,
          await service.consult(engine, (analyst) => analyst.solve(position, options)),
        );
        const missing = rackWithout(unseenTiles(position), endgameOpponentRack(position));
        if (bagSize(position) === 0 && missing.length > 0) {
          const tiles = formatRack(position.rules.tiles, missing);
          complain(`${place}: Solved without ${tiles}, which is on neither the board nor a rack`);
        }
        writeRecord(flags.format, { ...record, solution }, () =>
          drawAnalysis(record, position, drawSolution(solution)));
      }));
  },
});

export default solve;
if (import.meta.main) await runCommand(solve);
