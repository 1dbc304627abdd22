// Shows that a move is below a bar, from its worlds' leads with everything seen. Proving a loss, or
// that a lead is no higher than some ceiling, costs much less than finding the lead.
import { clamp, sum } from "../../../base/numbers.ts";
import { resultPoints } from "../../../rules/ending.ts";
import { INFINITE, type Searcher } from "../endgame_kernel.ts";
import { guessOpen, proveOpen, type World } from "./worlds.ts";

/** A lead that passes its ceiling is guessed to do so by this much more than was shown. */
const OVERSHOOT = 4;

/** A narrower loss is left until the clear ones have been counted, since it is harder to prove. */
const CLEAR_LOSS = -12;

/** With less room than this a world, the guesses are made again by a deeper search. */
const [TIGHT_ROOM, CAREFUL_DEPTH] = [10, 3];

/** What is proved so far of each world's lead. */
export class Ceilings {
  readonly #searcher: Searcher;
  readonly #worlds: readonly World[];
  readonly #lows: number[];
  readonly #highs: number[];
  readonly #guesses: number[] = [];
  /** The most points that the worlds can have in all. */
  mostPoints: number;

  constructor(searcher: Searcher, worlds: readonly World[]) {
    this.#searcher = searcher;
    this.#worlds = worlds;
    this.#lows = worlds.map(() => -INFINITE);
    this.#highs = worlds.map(() => INFINITE);
    this.mostPoints = 2 * sum(worlds.map(({ weight }) => weight));
  }

  /**
   * Proves the results that look like clear losses, until fewer than `points` are left. Worlds are tried
   * in the order of `suspects`, and those that fail move to its front for the next move's sake.
   */
  proveLosses(points: number, suspects: number[]): void {
    for (let rank = 0; rank < suspects.length && this.mostPoints >= points; rank++) {
      const at = suspects[rank];
      // No guess is needed where a win would spare the move all by itself.
      const isSuspect = 2 * this.#worlds[at].weight >= points || this.#guess(at) <= CLEAR_LOSS;
      if (!isSuspect) continue;
      if (this.#prove(at, -1, 1) <= 0) suspects.unshift(...suspects.splice(rank, 1));
    }
  }

  /** Proves the other results too, until fewer than `points` are left or only the likely wins are. */
  proveResults(points: number, sparesWins: boolean): void {
    if (this.mostPoints < points) return;
    for (const at of this.#worstFirst()) {
      if (sparesWins && this.#guess(at) > 0) return;
      this.#prove(at, -1, 1);
      if (this.mostPoints < points) return;
    }
  }

  /** Whether the leads sum to less than `total`. The room below it is shared among the worlds. */
  isLeadBelow(total: number): boolean {
    const worlds = this.#worlds;
    const spare = worlds.map(({ weight }, at) => weight * (this.#guess(at) + TIGHT_ROOM));
    if (sum(spare) > total) {
      for (const [at, world] of worlds.entries()) {
        this.#guesses[at] = guessOpen(this.#searcher, world, CAREFUL_DEPTH).value;
      }
    }
    for (;;) {
      const open = this.#worstFirst().filter((at) => this.#lows[at] < this.#highs[at]).reverse();
      let room = total - 1 - sum(worlds.map(({ weight }, at) => weight * this.#guess(at)));
      let sharers = sum(open.map((at) => worlds[at].weight));
      for (const at of open) {
        const [guess, { weight }] = [this.#guess(at), worlds[at]];
        const ceiling = guess + Math.floor(room / sharers);
        if (room < 0) this.#prove(at, -INFINITE, INFINITE);
        else this.#prove(at, ceiling, ceiling + 1);
        if (this.#lows[at] > ceiling) this.#guesses[at] = this.#lows[at] + OVERSHOOT;
        const likely = this.#highs[at] <= ceiling ? this.#highs[at] : this.#guess(at);
        room -= weight * (likely - guess);
        sharers -= weight;
      }
      if (sum(worlds.map(({ weight }, at) => weight * this.#highs[at])) < total) return true;
      if (sum(worlds.map(({ weight }, at) => weight * this.#lows[at])) >= total) return false;
    }
  }

  /** Each lead, kept within `reach` of 0. */
  leads(reach: number): number[] {
    return this.#worlds.map((_, at) => clamp(this.#prove(at, -reach, reach), -reach, reach));
  }

  #worstFirst(): number[] {
    return [...this.#worlds.keys()].sort((a, b) => this.#guess(a) - this.#guess(b));
  }

  #guess(at: number): number {
    const guess = this.#guesses[at] ??= guessOpen(this.#searcher, this.#worlds[at]).value;
    return clamp(guess, this.#lows[at], this.#highs[at]);
  }

  /** Fails soft. */
  #prove(at: number, low: number, high: number): number {
    const [least, most] = [this.#lows[at], this.#highs[at]];
    if (most <= low || least === most) return most;
    if (least >= high) return least;
    [low, high] = [Math.max(low, least - 1), Math.min(high, most + 1)];
    const guess = high - low === 2 ? this.#guesses[at] ?? low : undefined;
    const lead = proveOpen(this.#searcher, this.#worlds[at], low, high, guess);
    if (lead > low) this.#lows[at] = Math.max(least, lead);
    if (lead < high) this.#highs[at] = Math.min(most, lead);
    const lost = resultPoints(most) - resultPoints(this.#highs[at]);
    this.mostPoints -= this.#worlds[at].weight * lost;
    return lead;
  }
}
