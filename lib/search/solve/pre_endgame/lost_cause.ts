// Where the best move so far loses every deal, every other move would have to be shown to lose them
// all too. One search of each deal, with everything seen, does that for all moves at once, and far
// sooner than a search for each move.
import type { Deal } from "./deals.ts";
import type { Field, Problem } from "./field.ts";
import { sliceOf } from "./jobs.ts";

/** Every order of two in the bag. With more, no such proof ends in time. */
const MOST_DEALS = 72;

/** A search that is cut short goes on later from what the table holds. */
const SLICE_MILLISECONDS = 250;

export class LostCause {
  readonly #problem: Problem;
  readonly #field: Field;
  readonly #waiting: Deal[];
  #missing: number;
  /** It may yet be proved that all is lost. */
  isOpen: boolean;

  constructor(problem: Problem, field: Field) {
    // A rational opponent may throw away a deal that is won.
    const deals = problem.opponent === "worst-case"
      ? problem.deals.listedWithin(0, MOST_DEALS) ?? []
      : [];
    this.#problem = problem;
    this.#field = field;
    this.#waiting = [...deals];
    this.#missing = deals.length;
    this.isOpen = deals.length > 0;
  }

  /** Starts a job, if there is one to do. */
  next(): Promise<void> | undefined {
    const { position, crew } = this.#problem;
    const deal = this.#waiting.shift();
    if (!deal) return undefined;
    const limit = sliceOf(crew.watch.limit, SLICE_MILLISECONDS);
    return crew.run(limit, "proveLost", position, deal).then((isLost) => {
      // It goes last, since another deal may be saved.
      if (isLost === "late") this.#waiting.push(deal);
      else if (isLost) this.#missing--;
      if (this.#missing === 0) this.#field.noteLost();
      if (this.#missing === 0 || !isLost) this.isOpen = false;
    });
  }
}
