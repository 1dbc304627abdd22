// Shares the search of a pre-endgame among threads.
import { sum } from "../../base/numbers.ts";
import { SILENT } from "../../base/reporter.ts";
import { sameMove } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import type { Crew } from "./crew.ts";
import { movesOf, openPosition } from "./open_position.ts";
import { rankPreEndgame } from "./pre_endgame.ts";
import { pointsFor } from "./pre_endgame_deals.ts";
import type { Solution, SolveOptions } from "./solution.ts";

export async function solvePreEndgame(
  position: Position,
  options: SolveOptions,
  crew: Crew,
): Promise<Solution> {
  const { top = 1, reporter = SILENT } = options;
  const open = openPosition(position, []);
  const moves = movesOf(crew.engine, open);
  const named = (options.named ?? []).map((rated) => {
    const index = moves.findIndex(({ move }) => sameMove(move, rated.move));
    return index >= 0 ? index : moves.push(rated) - 1;
  });
  const { moves: assessed, exact } = await rankPreEndgame({
    position,
    moves,
    top,
    named,
    reporter,
    threads: crew.threads,
    run: (task) => crew.run(crew.watch.limit, "valueDeals", task),
  });
  if (assessed.length === 0) {
    return { moves: [{ rated: moves[0], value: moves[0].score }], exact, winProved: exact };
  }
  const solved = assessed.map(({ index, deals, values, value }) => {
    const total = sum(deals.map(({ weight }) => weight));
    const results = deals.map((deal, at) => (
      {
        ...deal,
        chance: deal.weight / total,
        value: values[at],
        points: pointsFor(position, values[at]),
      }
    ));
    return { rated: moves[index], value: value / total, deals: results };
  });
  return { moves: solved, exact, winProved: exact };
}
