// Shares the search of an endgame among threads.
import { sameMove } from "../../rules/move.ts";
import { endgameOpponentRack, type Position } from "../../rules/position.ts";
import { isReached } from "../limit.ts";
import type { Crew } from "./crew.ts";
import type { EndgameTask, Ranking } from "./endgame.ts";
import { movesOf, openPosition } from "./open_position.ts";
import type { Solution, SolvedMove, SolveOptions } from "./solution.ts";

/** Most endgames are solved before another thread could have started. */
const ALONE_MILLISECONDS = 150;

export async function solveEndgame(
  position: Position,
  options: SolveOptions,
  crew: Crew,
): Promise<Solution> {
  const { top = 1 } = options;
  const open = openPosition(position, endgameOpponentRack(position));
  const moves = movesOf(crew.engine, open);
  const named = (options.named ?? []).map((rated) => {
    const index = moves.findIndex(({ move }) => sameMove(move, rated.move));
    return index >= 0 ? index : moves.push(rated) - 1;
  });
  const ranking = await rank({ position: open, moves, top, named }, crew);
  const solved: SolvedMove[] = [];
  for (const { index, value } of ranking.moves) {
    const proven = ranking.exact ? value : undefined;
    const line = options.withoutLines
      ? undefined
      : await crew.run(crew.watch.limit, "bestLine", open, moves[index], proven);
    solved.push({ rated: moves[index], value, line });
  }
  return { moves: solved, exact: ranking.exact, winProved: ranking.exact };
}

async function rank(task: EndgameTask, { threads, watch, run }: Crew): Promise<Ranking> {
  const { limit } = watch;
  const deadline = Math.min(
    limit.deadline,
    threads > 1 ? Date.now() + ALONE_MILLISECONDS : Infinity,
  );
  const first = await run({ ...limit, deadline }, "rankMoves", task, 0);
  if (first.exact || isReached(limit)) return first;
  const runs = Array.from({ length: threads }, async (_, thread) => {
    const ranking = await run(limit, "rankMoves", task, thread / threads);
    if (ranking.exact) watch.stop();
    return ranking;
  });
  // Even after a failure, the stop flag may be given back only once no thread watches it.
  await Promise.allSettled(runs);
  watch.resume();
  const rankings = [...await Promise.all(runs), first];
  return rankings.sort((a, b) => +b.exact - +a.exact || b.depth - a.depth)[0];
}
