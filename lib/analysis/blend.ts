// A short simulation is noisy, so it corrects each move's rating instead of replacing it, as far as
// its error warrants. Moves are compared with the favourite, the best rated, deal by deal.
import { clamp, sum } from "../base/numbers.ts";
import type { RatedMove } from "../movegen/generator.ts";
import type { Position } from "../rules/position.ts";
import { leadOf } from "../rules/turn.ts";
import type { Pruner } from "../search/sim/stopping.ts";
import { decidingChance, type Estimate, type SimTally } from "../search/sim/tally.ts";
import { type AnalysedMove, byWorth } from "./analysis.ts";
import type { Prior } from "./groundwork_worker.ts";

/** Fitted to long simulations of close games: 0.013 with 70 tiles in the bag, and 0.06 with 7. */
const DOUBT = { least: 0.0085, overBag: 0.36, most: 0.08 };
/** What is left of it in a game that seems decided. */
const LEAST_CLOSENESS = 0.35;
/** A rating's lead is wrong by this share of itself, beyond the usual doubt. */
const DOUBT_OF_A_LEAD = 0.3;
/** A rating itself is wrong by so many times what its lead over another usually is. */
const DOUBT_OF_A_LEVEL = 3;

/** A rating tells as much of the final spread as so many rollouts. */
const ROLLOUTS_IN_A_RATING = 20;

/** A candidate whose figures are wanted is dropped only once its gap is known this well. */
const MEASURED_MARGIN = 6;
/** However clear its gap in wins, its spread takes so many rollouts. */
const FEWEST_MEASURED = 180;
/** The leader's figures take so many, and so the runner-up is kept for as long. */
const FEWEST_OF_LEADERS = 48;
/** Turns a tolerance in chances into one in points, for a game that is decided. */
const POINTS_A_WIN = 300;

export interface Thoroughness {
  /** So many of the leaders are never dropped. */
  readonly fewest: number;
  /** As a chance of winning: an error this small is not worth more rollouts. */
  readonly tolerance: number;
  /** In standard errors: a rival that is so far behind is dropped. */
  readonly margin: number;
  /** A game is not taken for decided on fewer rollouts, in which a rare win may not have come up. */
  readonly fewestToDecide: number;
}

/** How far the network's lead of one move over another is usually wrong, as a chance of winning. */
export function doubtOfRatings(bag: number, chance: number): number {
  const closeness = Math.max(LEAST_CLOSENESS, 2 * Math.sqrt(Math.max(0, chance * (1 - chance))));
  return closeness * Math.min(DOUBT.most, DOUBT.least + DOUBT.overBag / bag);
}

/** A rating with its doubt, and a sample: the likeliest truth and its error. */
function corrected(rating: number, doubt: number, sample: Estimate): Estimate {
  // Rollouts that all agree may only be too few.
  const noise = sample.error ** 2 + 1 / sample.count ** 2;
  const trust = doubt ** 2 / (doubt ** 2 + noise);
  const value = trust * sample.value + (1 - trust) * rating;
  return { value, error: Math.sqrt(trust * noise), count: sample.count };
}

export class Blend {
  readonly #position: Position;
  /** Best first. */
  readonly #priors: readonly Prior[];
  readonly #doubt: number;

  /** `doubt` is how far a rating's lead over another move is usually wrong. */
  constructor(position: Position, priors: readonly Prior[], doubt: number) {
    this.#position = position;
    this.#priors = priors;
    this.#doubt = doubt;
  }

  /** Best first. A move without rollouts keeps its rating's lead. */
  rank(tallies: readonly SimTally[]): AnalysedMove[] {
    const [favourite] = this.#priors;
    const tallyOf = new Map(tallies.map((tally) => [tally.candidate, tally]));
    const standard = tallyOf.get(favourite.rated);
    const lead = leadOf(this.#position);
    if (!standard) {
      return this.#priors.map((prior) => ({ ...prior, gain: prior.spread - lead })).sort(byWorth);
    }
    const level = corrected(favourite.win, DOUBT_OF_A_LEVEL * this.#doubt, standard.win);
    return this.#priors.map((prior): AnalysedMove => {
      const { rated } = prior;
      const tally = tallyOf.get(rated);
      const rating = prior.win - favourite.win;
      const ahead = tally && tally !== standard
        ? corrected(rating, this.#doubtOf(prior), tally.leadOver(standard, "win"))
        : { value: rating, error: 0 };
      const gain = standard.equity.value +
        (tally ? tally.leadOver(standard, "equity").value : prior.spread - favourite.spread);
      const { count } = (tally ?? standard).win;
      const trust = count / (count + ROLLOUTS_IN_A_RATING);
      const figures = {
        win: clamp(level.value + ahead.value, 0, 1),
        winError: tally && Math.hypot(level.error, ahead.error),
        spread: trust * (lead + gain + worthOfTheMove(tally ?? standard)) +
          (1 - trust) * prior.spread,
      };
      return { rated, ...figures, gain, tally };
    }).sort(byWorth);
  }

  /**
   * Drops a rival once it is unlikely to be the best, or a measured one once its gap is
   * known. The favourite is the standard, so it plays on while any other does.
   */
  pruner(care: Thoroughness, isMeasured: (rated: RatedMove, rank: number) => boolean): Pruner {
    const dropped = new Set<SimTally>();
    return (tallies, left) => {
      const live = this.rank(tallies).filter(({ tally }) => tally && !dropped.has(tally));
      for (const [rank, other] of live.entries()) {
        const isWanted = isMeasured(other.rated, rank);
        const owed = isWanted ? FEWEST_MEASURED : rank < 2 ? FEWEST_OF_LEADERS : 0;
        if (other.tally!.win.count < owed) continue;
        const margin = isWanted ? MEASURED_MARGIN : care.margin * left;
        if (rank >= care.fewest && this.#isBeaten(other, live[0], margin, care)) {
          dropped.add(other.tally!);
        }
      }
      const isSettled = tallies.length - dropped.size <= 1;
      for (const tally of dropped) {
        tally.isPruned = isSettled || tally.candidate !== this.#priors[0].rated;
      }
    };
  }

  /** The ratings know nothing of what a pass is good for. */
  #doubtOf({ rated, win }: Prior): number {
    if (rated.move.kind === "pass" || this.#priors[0].rated.move.kind === "pass") return 1;
    return Math.hypot(this.#doubt, DOUBT_OF_A_LEAD * (win - this.#priors[0].win));
  }

  #isBeaten(
    other: AnalysedMove,
    leader: AnalysedMove,
    margin: number,
    { tolerance, fewestToDecide }: Thoroughness,
  ): boolean {
    const gap = decidingChance(leader.win) - decidingChance(other.win);
    const isDecided = gap === 0 && decidingChance(leader.win) !== leader.win;
    const sample = leader.tally!.leadOver(other.tally!, isDecided ? "equity" : "win");
    if (isDecided) {
      return sample.count >= fewestToDecide &&
        sample.value > margin * (sample.error - POINTS_A_WIN * tolerance);
    }
    const doubt = other.rated.move.kind === "pass" ? 1 : this.#doubt;
    return gap > margin * (corrected(gap, doubt, sample).error - tolerance);
  }
}

/** Where rollouts stop short of the end, whoever is to move there is half a move's score ahead. */
function worthOfTheMove({ plies, ended, win }: SimTally): number {
  const meanScore = sum(plies.map(({ score }) => score)) /
    (sum(plies.map(({ moves }) => moves)) || 1);
  return (plies.length % 2 === 1 ? 1 : -1) * meanScore / 2 * (1 - ended / win.count);
}
