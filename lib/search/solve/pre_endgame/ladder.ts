// The levels of the race, from a glance to a long look, and how a move is judged at each.
import { sigmoid, sum } from "../../../base/numbers.ts";
import type { Rating } from "../solution.ts";
import type { Deals } from "./deals.ts";
import type { Estimate, Fidelity } from "./estimate.ts";

export interface Rung extends Fidelity {
  readonly deals: number;
}

const LADDER: readonly Rung[] = [
  { deals: 8, depth: 0 },
  { deals: 24, depth: 0 },
  { deals: 72, depth: 0 },
  { deals: 200, depth: 0 },
  { deals: 200, depth: 2 },
  { deals: 200, depth: 3, margin: 15 },
  { deals: 600, depth: 3, margin: 15 },
  { deals: 2000, depth: 4, margin: 15 },
  { deals: 8000, depth: 4, margin: 15 },
  { deals: 8000, depth: 6 },
];

/** As a chance of winning. It tells moves apart when the game is all but decided. */
const POINT_OF_SPREAD = 0.0005;
/** The same for a point of static equity, in a close game. */
const POINT_OF_EQUITY = 0.006;

// How far each view of one move's lead over another is usually out, as a chance of winning.
const [ONE_DEAL, ANY_ROLLOUTS, STATIC_EQUITY, RATING] = [0.32, 0.035, 0.15, 0.12];

/** Most guesses are far nearer than their doubt, and a few are far out. */
const SOFTNESS = 0.4;

/** A move that is thought further behind than this may be a fish, which only a search can value. */
const MOST_BEHIND = 0.15;

/** What is thought of a move before any search. */
export interface Prior {
  /** The best move, as a chance of winning. */
  readonly behind: number;
  readonly doubt: number;
}

export function priorOfEquity(pointsBehind: number): Prior {
  return { behind: Math.min(MOST_BEHIND, POINT_OF_EQUITY * pointsBehind), doubt: STATIC_EQUITY };
}

/** A move that has no rating is taken to be as bad as the worst that has. */
export function priorOfRating(ratings: readonly Rating[]): (rating?: Rating) => Prior {
  const worthOf = ({ win, spread }: Rating): number => win + POINT_OF_SPREAD * spread;
  const worths = ratings.map(worthOf);
  const [best, worst] = [Math.max(...worths), Math.min(...worths)];
  return (rating) => (
    { behind: Math.min(MOST_BEHIND, best - (rating ? worthOf(rating) : worst)), doubt: RATING }
  );
}

/** Once a rung lists every deal, one with more deals would only repeat it. */
export function ladderFor(deals: Deals): Rung[] {
  return LADDER.filter((rung, at) =>
    at === 0 || !isAsSure(LADDER[at - 1], rung) || !deals.listedWithin(0, LADDER[at - 1].deals)
  );
}

export function isAsSure(a: Fidelity, b: Fidelity): boolean {
  return a.depth === b.depth && a.margin === b.margin;
}

/**
 * A narrow result counts for less than a clear one, as far as its guess is in doubt. The prior
 * counts as far as the estimate is.
 */
export function meritOf({ deals, guesses, isSampled }: Estimate, rung: Rung, prior: Prior): number {
  const merits = guesses.map(({ lead, doubt }, at) =>
    deals[at].weight * (sigmoid(lead / Math.max(SOFTNESS * doubt, 0.1)) + POINT_OF_SPREAD * lead)
  );
  const variance = (isSampled ? ONE_DEAL ** 2 / deals.length : 0) +
    (rung.depth === 0 ? ANY_ROLLOUTS ** 2 : 0);
  return sum(merits) / sum(deals.map(({ weight }) => weight)) -
    prior.behind * variance / prior.doubt ** 2;
}
