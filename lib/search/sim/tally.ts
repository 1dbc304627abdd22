// What a candidate's rollouts add up to, and how two candidates compare.
import { clamp } from "../../base/numbers.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { plyOf, type PlyTally, type SimSamples } from "./samples.ts";

/** Chances this near to 0 or 1 count as equal, and spread decides. */
export const SATURATION = 0.005;

/** So that memory stays flat. Past this, two candidates are taken to go on differing as much. */
const MOST_SAMPLES_KEPT = 2 ** 15;

/**
 * A mean over `count` samples, with its standard error.
 * @internal
 */
export interface Estimate {
  readonly value: number;
  readonly error: number;
  readonly count: number;
}

/** A running mean, with its standard error. */
export class Mean implements Estimate {
  /** Of samples. */
  count = 0;
  #sum = 0;
  #squares = 0;

  /** One more sample. */
  add(value: number): void {
    this.count++;
    this.#sum += value;
    this.#squares += value * value;
  }

  /** The mean; 0 of no samples. */
  get value(): number {
    return this.#sum / (this.count || 1);
  }

  /** The standard deviation of one sample. */
  get deviation(): number {
    return Math.sqrt(
      Math.max(0, this.#squares - this.#sum * this.value) / Math.max(1, this.count - 1),
    );
  }

  /** The standard error of the mean. */
  get error(): number {
    return this.deviation / Math.sqrt(this.count || 1);
  }
}

export function decidingChance(win: number): number {
  return clamp(win, SATURATION, 1 - SATURATION);
}

/** What one candidate's rollouts add up to. */
export class SimTally {
  /** The move that each rollout began with. */
  readonly candidate: RatedMove;
  /** The mover's chance, with a draw as half. */
  readonly win = new Mean();
  /** The change of spread, with the worth of the last leaves. */
  readonly equity = new Mean();
  /** Sums of scores and bingos, by ply after the candidate. */
  readonly plies: PlyTally[] = [];
  /** The opponent's replies in the first rollouts, each with the candidate's chance after it. */
  readonly replies: { rated: RatedMove; win: number }[] = [];
  /** How many rollouts reached the end of the game. */
  ended = 0;
  /** How many of those were drawn. */
  draws = 0;
  /** No more rollouts are spent on it. */
  isPruned = false;
  /** Each iteration's results, if they are kept. */
  readonly #samples?: Record<"win" | "equity", number[]>;

  /** `leadOver` needs the samples to be kept. */
  constructor(candidate: RatedMove, keepsSamples: boolean) {
    this.candidate = candidate;
    if (keepsSamples) this.#samples = { win: [], equity: [] };
  }

  /** Counts more rollouts. */
  add({ wins, equities, ended, draws, plies, replies }: SimSamples): void {
    for (let at = 0; at < wins.length; at++) {
      this.win.add(wins[at]);
      this.equity.add(equities[at]);
    }
    if (this.#samples && this.#samples.win.length < MOST_SAMPLES_KEPT) {
      this.#samples.win.push(...wins);
      this.#samples.equity.push(...equities);
    }
    replies.forEach((rated, at) => rated && this.replies.push({ rated, win: wins[at] }));
    this.ended += ended;
    this.draws += draws;
    for (const [ply, { moves, score, squaredScore, bingos }] of plies.entries()) {
      const tally = plyOf(this.plies, ply);
      tally.moves += moves;
      tally.score += score;
      tally.squaredScore += squaredScore;
      tally.bingos += bingos;
    }
  }

  /** This one's lead over `other`, iteration by iteration, since both were dealt the same tiles. */
  leadOver(other: SimTally, measure: "win" | "equity"): Estimate {
    const [own, theirs] = [this.#samples![measure], other.#samples![measure]];
    const count = Math.min(this.win.count, other.win.count);
    const lead = new Mean();
    for (let at = 0; at < Math.min(count, MOST_SAMPLES_KEPT); at++) lead.add(own[at] - theirs[at]);
    if (count <= MOST_SAMPLES_KEPT) return lead;
    const value = this[measure].value - other[measure].value;
    return { value, error: lead.deviation / Math.sqrt(count), count };
  }
}

export function bySimRank(a: SimTally, b: SimTally): number {
  return +a.isPruned - +b.isPruned || decidingChance(b.win.value) - decidingChance(a.win.value) ||
    b.equity.value - a.equity.value;
}
