// Near the end: what the solvers find, in the service's terms.
import { bagSize, type Position } from "../rules/position.ts";
import { leadOf } from "../rules/turn.ts";
import { deadlineIn, secondsUntil } from "../search/limit.ts";
import { isAmong } from "../search/sim/candidates.ts";
import type { Solution } from "../search/solve/solution.ts";
import { outcomeChances } from "../search/solve/solver.ts";
import type { Analysis, AnalysisRequest } from "./analysis.ts";
import type { Analyst } from "./analyst.ts";

/** Of the time, for a few rollouts that show what the opponent's replies will be like. */
const EXPLAINING_SHARE = 0.05;
const EXPLAINING_ROLLOUTS = 400;

/** Nothing if the solver could not weigh every move that was named. */
export async function analyseBySolving(
  analyst: Analyst,
  position: Position,
  request: AnalysisRequest,
): Promise<Analysis | undefined> {
  const { top, named = [], explains, signal, onAnswer } = request;
  const seconds = request.solverSeconds ?? request.seconds ?? Infinity;
  const deadline = deadlineIn(seconds);
  const isEndgame = bagSize(position) === 0;
  const watchesReplies = explains && !isEndgame;
  const solution = await analyst.solve(position, {
    top,
    named,
    seconds: seconds * (watchesReplies ? 1 - EXPLAINING_SHARE : 1),
    withoutLines: !explains,
    onProgress: onAnswer && ((early) => onAnswer(analysisOf(position, early))),
    signal,
  });
  const weighed = solution.moves.filter(({ deals }) => isEndgame || deals).map(({ rated }) =>
    rated
  );
  if (weighed.length === 0 || !named.every((rated) => isAmong(weighed, rated))) return undefined;
  const analysis = analysisOf(position, solution);
  if (!watchesReplies) return analysis;

  onAnswer?.(analysis);
  const tallies = await analyst.simulate(position, weighed, {
    plies: Infinity,
    iterations: EXPLAINING_ROLLOUTS,
    watched: EXPLAINING_ROLLOUTS,
    seconds: secondsUntil(deadline),
    seed: request.seed ?? 0,
    signal,
  });
  const tallyOf = new Map(tallies.map((tally) => [tally.candidate, tally]));
  return {
    ...analysis,
    moves: analysis.moves.map((move) => ({ ...move, tally: tallyOf.get(move.rated) })),
  };
}

function analysisOf(position: Position, { moves, exact }: Solution): Analysis {
  return {
    method: bagSize(position) === 0 ? "endgame" : "pre-endgame",
    exact,
    moves: moves.map((solved) => {
      const [, draw, win] = outcomeChances(position, solved);
      const { rated, value: gain } = solved;
      return { rated, win: win + draw / 2, spread: leadOf(position) + gain, gain, solved };
    }),
  };
}
