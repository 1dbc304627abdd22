import { type ThreadOptions, Threads } from "./threads.ts";
import type { Station } from "./worker_messages.ts";

let stationCount = 0;

/**
 * Runs one module's jobs. Set-up, jobs and results are structured-cloned, so shared memory inside
 * them stays shared.
 */
export class Pool<Setup, Job, Result> {
  readonly threads: number;
  readonly #threads: Threads;
  readonly #ownsThreads: boolean;
  readonly #station: Station;

  /** On threads that it shares, or on so many of its own. One of its own is the caller's. */
  constructor(module: URL, setup: Setup, threads: number | Threads, options?: ThreadOptions) {
    this.#threads = typeof threads === "number" ? new Threads(threads, options) : threads;
    this.#ownsThreads = this.#threads !== threads;
    this.#station = { id: stationCount++, module: module.href, setup };
    this.threads = this.#threads.count;
  }

  /** Clients share the threads evenly. Any object can stand for one. */
  run(job: Job, client: object = this): Promise<Result> {
    return this.#threads.run(this.#station, job, client) as Promise<Result>;
  }

  /** Results in the order of their jobs. A slow consumer holds the workers back. */
  map(jobs: Iterable<Job> | AsyncIterable<Job>, client?: object): AsyncGenerator<Result> {
    const window = this.threads === 1 ? 1 : 3 * this.threads;
    return mapInOrder(jobs, window, (job) => this.run(job, client));
  }

  [Symbol.dispose](): void {
    if (this.#ownsThreads) this.#threads[Symbol.dispose]();
    else this.#threads.close(this.#station);
  }
}

/**
 * Maps with at most `window` items under way. A result is yielded as soon as it and all before it
 * are ready, even while the source has nothing new: a co-process must not wait for more input.
 */
async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  window: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const source = (async function* (): AsyncGenerator<Item> {
    yield* items;
  })();
  const underWay: Promise<{ result: Result }>[] = [];
  let next: Promise<IteratorResult<Item>> | undefined;
  let exhausted = false;
  while (!exhausted || underWay.length > 0) {
    if (!exhausted && underWay.length < window) next ??= handledLater(source.next());
    const event = await Promise.race([...underWay.slice(0, 1), ...next ? [next] : []]);
    if ("result" in event) {
      underWay.shift();
      yield event.result;
      continue;
    }
    next = undefined;
    if (event.done) exhausted = true;
    else underWay.push(handledLater(work(event.value).then((result) => ({ result }))));
  }
}

/** Keeps a promise that is awaited later, or never, from counting as an unhandled rejection. */
export function handledLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
