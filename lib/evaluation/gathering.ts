// Gathers the rows of many games into one batch. A call to a runtime costs as much as many rows, and
// on a GPU as much as hundreds.
// Only one game runs at a time, and it gives way only when it asks for ratings. So no other player
// is ever interrupted, or has its clock run for another game.
import type { Candidates, Evaluator } from "./evaluator.ts";
import type { Rating } from "./head.ts";

/** Bounds the memory that a network's layers take. One position's moves are never parted. */
const MOST_ROWS = 512;

interface Request {
  readonly evaluator: Evaluator;
  readonly candidates: Candidates;
  readonly answer: (ratings: Rating[]) => void;
}

/** @internal */
export class Gathering {
  /** How many times a model has been run. */
  batches = 0;
  #requests: Request[] = [];
  /** Settles when the game that is running asks for ratings, or ends. */
  #pause = Promise.withResolvers<void>();

  /** Only from within a task of `all`, and one request at a time. */
  rate(evaluator: Evaluator, candidates: Candidates): Promise<Rating[]> {
    this.#pause.resolve();
    return new Promise((answer) => this.#requests.push({ evaluator, candidates, answer }));
  }

  /** The tasks' results, in order. */
  async all<Result>(tasks: readonly (() => Promise<Result>)[]): Promise<Result[]> {
    const results: Result[] = [];
    // Any that are left are of games that a failure cut short.
    this.#requests = [];
    let ready = tasks.map((task, index) => (): void => {
      task().then((result) => {
        results[index] = result;
        this.#pause.resolve();
      }, (error) => this.#pause.reject(error));
    });
    while (ready.length > 0) {
      for (const resume of ready) {
        this.#pause = Promise.withResolvers();
        resume();
        await this.#pause.promise;
      }
      ready = await this.#rateRequests();
    }
    return results;
  }

  /** Returns what lets each game go on. */
  async #rateRequests(): Promise<(() => void)[]> {
    const ready: (() => void)[] = [];
    const byEvaluator = Map.groupBy(this.#requests.splice(0), ({ evaluator }) => evaluator);
    for (const [evaluator, requests] of byEvaluator) {
      while (requests.length > 0) {
        const batch = requests.splice(0, countThatFits(requests));
        const ratings = await evaluator.rate(batch.map(({ candidates }) => candidates));
        this.batches++;
        for (const { candidates, answer } of batch) {
          const own = ratings.splice(0, candidates.moves.length);
          ready.push(() => answer(own));
        }
      }
    }
    return ready;
  }
}

function countThatFits(requests: readonly Request[]): number {
  let rows = 0;
  const first = requests.findIndex(({ candidates }) =>
    (rows += candidates.moves.length) > MOST_ROWS
  );
  return first < 0 ? requests.length : Math.max(1, first);
}
