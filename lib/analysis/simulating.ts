// Before the solvers' reach: rate the best static moves, infer what the opponent kept, and play out
// the closest few.
import { clamp, sum } from "../base/numbers.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { bagSize, type Position } from "../rules/position.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { particlesWithin } from "../search/infer/inference.ts";
import { deadlineIn, isReached, secondsUntil, Stopwatch } from "../search/limit.ts";
import { isAmong, withExtras } from "../search/sim/candidates.ts";
import { MARGINS } from "../search/sim/stopping.ts";
import { decidingChance, type SimTally } from "../search/sim/tally.ts";
import { type Analysis, type AnalysisRequest, wantedOf } from "./analysis.ts";
import type { Analyst } from "./analyst.ts";
import { Blend, doubtOfRatings } from "./blend.ts";
import type { Prior } from "./groundwork_worker.ts";

/** By the most tiles in the bag. The later in the game, the more moves may turn out best. */
const PHASES = [
  { bag: 7, rated: 80, simulated: 20, plies: Infinity },
  { bag: 22, rated: 60, simulated: 14, plies: 2 },
  { bag: Infinity, rated: 24, simulated: 8, plies: 2 },
];
/** The win table with static equity is so many times further out than the network. */
const TABLE_DOUBT = 1.5;
/** A move rated this many doubts behind is not worth a rollout, unless its figures are wanted. */
const HOPELESS = 3;
/** With this much time, twice as many moves are rated and simulated. */
const AMPLE_SECONDS = 2;
/** What a second has time for, however many moves are asked for. */
const [RATED_A_SECOND, SIMULATED_A_SECOND] = [2000, 20];
/** Simulated beyond those that are to be shown, in case one of those falls back. */
const RESERVES = 3;
/** The most of the time that rating may take. */
const RATING_SHARE = 0.3;

/** To choose a move, work stops once the best is clear. To explain it, all the time is used. */
const CHOOSING = { fewest: 1, tolerance: 0.001, margin: MARGINS["99"], fewestToDecide: 150 };
const EXPLAINING = { ...CHOOSING, fewest: 2, tolerance: 0.0001 };
/** Half the rollouts. A rival that is dropped wrongly was seldom better by enough to alter a verdict. */
const JUDGING = { ...CHOOSING, margin: 1.5, fewestToDecide: 32 };

const INFERRED_TURNS = 2;
/** Within these, one for every two rollouts of a candidate, so that inference takes a steady share. */
const [FEWEST_PARTICLES, MOST_PARTICLES] = [100, 600];
/** Enough to tell a reply that comes once in a hundred deals. */
export const WATCHED_ROLLOUTS = 2000;

/** What the opponent may have kept, unless the request or the position rules that out. */
export async function beliefsFor(
  analyst: Analyst,
  position: Position,
  { infers = true, seconds, iterations = Infinity, seed = 0, signal }: AnalysisRequest,
): Promise<Rack[] | undefined> {
  const isHidden = bagSize(position) > 0 && position.opponentRack.length < RACK_SIZE;
  if (!infers || !isHidden || position.history.length === 0) return undefined;
  const wanted = clamp(Math.ceil(iterations / 2), FEWEST_PARTICLES, MOST_PARTICLES);
  const particles = Math.min(wanted, particlesWithin(seconds));
  const beliefs = await analyst.infer(position, {
    particles,
    turns: INFERRED_TURNS,
    seed,
    seconds,
    signal,
  });
  return beliefs?.some((leave) => leave.length > 0) ? beliefs : undefined;
}

export async function analyseBySimulation(
  analyst: Analyst,
  position: Position,
  request: AnalysisRequest,
): Promise<Analysis> {
  const { seconds = Infinity, top = 1, named = [], explains, isBrisk, signal, onAnswer } = request;
  const deadline = deadlineIn(seconds);
  const judge = await analyst.prepare();
  const phase = PHASES.find(({ bag }) => bagSize(position) <= bag)!;
  const width = seconds >= AMPLE_SECONDS ? 2 : 1;

  const count = Math.max(
    width * phase.rated,
    Math.min(2 * top, Math.ceil(RATED_A_SECOND * seconds)),
  );
  using watch = new Stopwatch(analyst.engine, RATING_SHARE * seconds, signal);
  const priors = (await analyst.rate(position, count, named, watch.limit)).sort(byPrior);
  const isCut = priors.length < top && (priors.length >= count || isReached(watch.limit));
  const doubt = doubtOfRatings(bagSize(position), priors[0].win) *
    (judge === "network" ? 1 : TABLE_DOUBT);
  const blend = new Blend(position, priors, doubt);

  const shown = Math.min(
    top + (explains ? RESERVES : 0),
    SIMULATED_A_SECOND * seconds * analyst.threads,
  );
  const extras = withExtras(position, named);
  const candidates = priors.filter(({ rated, win }, rank) =>
    rank < Math.max(1, shown) || isAmong(extras, rated) ||
    (rank < width * phase.simulated && win > priors[0].win - HOPELESS * doubt)
  ).map(({ rated }) => rated);

  let beliefs: Rack[] | undefined = undefined;
  const answerOf = (tallies: readonly SimTally[]): Analysis => ({
    method: tallies.length > 0 ? "sim" : "rating",
    exact: false,
    moves: wantedOf(
      blend.rank(tallies).filter(({ tally }) => tally || tallies.length < top),
      request,
    ),
    judge: tallies.length > 0 && tallies.every(({ ended, win }) => ended === win.count)
      ? undefined
      : judge,
    inferred: beliefs !== undefined,
    rollouts: sum(tallies.map(({ win }) => win.count)),
    isCut,
  });
  const isClear = candidates.length === 1 && named.length === 0 && !explains;
  if (isClear || request.simulates === false) return answerOf([]);
  onAnswer?.(answerOf([]));

  beliefs = await beliefsFor(analyst, position, { ...request, seconds: secondsUntil(deadline) });
  const isMeasured = (rated: RatedMove, rank: number): boolean =>
    isAmong(named, rated) || (!!explains && rank < top);
  return answerOf(
    await analyst.simulate(position, candidates, {
      plies: request.plies ?? phase.plies,
      iterations: request.iterations ?? Infinity,
      seconds: secondsUntil(deadline),
      seed: request.seed ?? 0,
      stop: blend.pruner(explains ? EXPLAINING : isBrisk ? JUDGING : CHOOSING, isMeasured),
      prunesAtOnce: isBrisk,
      sharesThreads: request.sharesThreads,
      kept: named,
      watched: explains ? WATCHED_ROLLOUTS : 0,
      beliefs,
      signal,
      onRound: onAnswer && ((tallies) => onAnswer(answerOf(tallies))),
    }),
  );
}

function byPrior(a: Prior, b: Prior): number {
  return decidingChance(b.win) - decidingChance(a.win) || b.spread - a.spread;
}
