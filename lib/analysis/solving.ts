// Near the end: what the solvers find, in the service's terms.
import { bagSize, type Position } from "../rules/position.ts";
import { leadOf } from "../rules/turn.ts";
import { deadlineIn, secondsUntil, Stopwatch } from "../search/limit.ts";
import { isAmong } from "../search/sim/candidates.ts";
import type { Rating, Solution } from "../search/solve/solution.ts";
import { outcomeChances } from "../search/solve/solver.ts";
import type { Analysis, AnalysisRequest } from "./analysis.ts";
import type { Analyst } from "./analyst.ts";
import { beliefsFor } from "./simulating.ts";

/** Of the time, for a few rollouts that show what the opponent's replies will be like. */
const EXPLAINING_SHARE = 0.05;
const EXPLAINING_ROLLOUTS = 400;

/** With more in the bag, an opponent who sees every tile is too far from any real one. */
const MOST_FOR_WORST_CASE = 2;

/** Most traps are found within the first. The second allows for a cold start with no word map. */
const [TRAP_SECONDS, MOST_TRAP_SECONDS] = [0.04, 0.5];
const MOST_TRAP_SHARE = 0.25;

const RATED_MOVES = 60;
/** The most of the time that rating may take. */
const RATING_SHARE = 0.2;

/** Nothing if the solver could not weigh every move that was named. */
export async function analyseBySolving(
  analyst: Analyst,
  position: Position,
  request: AnalysisRequest,
): Promise<Analysis | undefined> {
  const { top, named = [], explains, seed, signal, onAnswer } = request;
  const seconds = request.solverSeconds ?? request.seconds ?? Infinity;
  const deadline = deadlineIn(seconds);
  const bag = bagSize(position);
  const isEndgame = bag === 0;
  const watchesReplies = explains && !isEndgame;
  const findsTraps = isEndgame && request.findsTraps !== false;
  const reserve = findsTraps ? Math.min(TRAP_SECONDS, MOST_TRAP_SHARE * seconds) : 0;
  const ratings = bag > 1 ? await ratingsFor(analyst, position, seconds, signal) : undefined;
  const beliefs = await beliefsFor(analyst, position, {
    ...request,
    seconds: secondsUntil(deadline),
  });
  const solution = await analyst.solve(position, {
    ...{ top, named, ratings, beliefs, seed, signal },
    opponent: request.opponent ?? (bag > MOST_FOR_WORST_CASE ? "rational" : "worst-case"),
    seconds: secondsUntil(deadline - 1000 * reserve) * (watchesReplies ? 1 - EXPLAINING_SHARE : 1),
    withoutLines: !explains,
    onProgress: onAnswer && ((early) => onAnswer(analysisOf(position, early))),
  });
  const weighed = solution.moves.filter(({ deals }) => isEndgame || deals).map(({ rated }) =>
    rated
  );
  if (weighed.length === 0 || !named.every((rated) => isAmong(weighed, rated))) return undefined;
  const analysis = analysisOf(position, solution);
  const [best] = analysis.moves;
  if (findsTraps && best.spread < 0) {
    const left = Math.min(MOST_TRAP_SECONDS, secondsUntil(deadline));
    using watch = new Stopwatch(analyst.engine, left, signal);
    return { ...analysis, trap: await analyst.trap(position, best.rated, watch.limit) };
  }
  if (!watchesReplies) return analysis;

  onAnswer?.(analysis);
  const tallies = await analyst.simulate(position, weighed, {
    plies: Infinity,
    iterations: EXPLAINING_ROLLOUTS,
    watched: EXPLAINING_ROLLOUTS,
    seconds: secondsUntil(deadline),
    seed: seed ?? 0,
    beliefs,
    signal,
  });
  const tallyOf = new Map(tallies.map((tally) => [tally.candidate, tally]));
  return {
    ...analysis,
    moves: analysis.moves.map((move) => ({ ...move, tally: tallyOf.get(move.rated) })),
  };
}

async function ratingsFor(
  analyst: Analyst,
  position: Position,
  seconds: number,
  signal?: AbortSignal,
): Promise<Rating[] | undefined> {
  if (await analyst.prepare() !== "network") return undefined;
  using watch = new Stopwatch(analyst.engine, RATING_SHARE * seconds, signal);
  const ratings = await analyst.rate(position, RATED_MOVES, [], watch.limit);
  return ratings.sort((a, b) => b.win - a.win);
}

function analysisOf(position: Position, solution: Solution): Analysis {
  const { moves, exact, winProved, opponent, inferred } = solution;
  return {
    method: bagSize(position) === 0 ? "endgame" : "pre-endgame",
    exact,
    winProved,
    opponent,
    inferred,
    moves: moves.map((solved) => {
      const [, draw, win] = outcomeChances(position, solved);
      const { rated, value: gain } = solved;
      const winError = solved.winError || undefined;
      return {
        rated,
        win: win + draw / 2,
        winError,
        spread: leadOf(position) + gain,
        gain,
        solved,
      };
    }),
  };
}
