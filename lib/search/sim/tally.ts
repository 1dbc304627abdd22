// What a candidate's rollouts add up to, and how two candidates compare.
import { clamp } from "../../base/numbers.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { PlyTally, SimSamples } from "./sim_worker.ts";

/** Chances this near to 0 or 1 count as equal, and spread decides. */
export const SATURATION = 0.005;

export class Mean {
  count = 0;
  #sum = 0;
  #squares = 0;

  add(value: number): void {
    this.count++;
    this.#sum += value;
    this.#squares += value * value;
  }

  get value(): number {
    return this.#sum / (this.count || 1);
  }

  get deviation(): number {
    return Math.sqrt(
      Math.max(0, this.#squares - this.#sum * this.value) / Math.max(1, this.count - 1),
    );
  }

  get error(): number {
    return this.deviation / Math.sqrt(this.count || 1);
  }
}

export function decidingChance(win: number): number {
  return clamp(win, SATURATION, 1 - SATURATION);
}

export class SimTally {
  readonly candidate: RatedMove;
  readonly win = new Mean();
  readonly equity = new Mean();
  readonly plies: PlyTally[] = [];
  ended = 0;
  draws = 0;
  /** No more rollouts are spent on it. */
  isPruned = false;
  /** Each iteration's results, if they are kept. */
  readonly #samples?: Record<"win" | "equity", number[]>;

  constructor(candidate: RatedMove, keepsSamples: boolean) {
    this.candidate = candidate;
    if (keepsSamples) this.#samples = { win: [], equity: [] };
  }

  add({ wins, equities, ended, draws, plies }: SimSamples): void {
    for (let at = 0; at < wins.length; at++) {
      this.win.add(wins[at]);
      this.equity.add(equities[at]);
    }
    this.#samples?.win.push(...wins);
    this.#samples?.equity.push(...equities);
    this.ended += ended;
    this.draws += draws;
    for (const [ply, { moves, score, bingos }] of plies.entries()) {
      const tally = this.plies[ply] ??= { moves: 0, score: 0, bingos: 0 };
      tally.moves += moves;
      tally.score += score;
      tally.bingos += bingos;
    }
  }

  /** This one's lead over `other`, iteration by iteration, since both were dealt the same tiles. */
  leadOver(other: SimTally, measure: "win" | "equity"): Mean {
    const [own, theirs] = [this.#samples![measure], other.#samples![measure]];
    const lead = new Mean();
    for (let at = 0; at < Math.min(own.length, theirs.length); at++) lead.add(own[at] - theirs[at]);
    return lead;
  }
}

export function bySimRank(a: SimTally, b: SimTally): number {
  return +a.isPruned - +b.isPruned || decidingChance(b.win.value) - decidingChance(a.win.value) ||
    b.equity.value - a.equity.value;
}
