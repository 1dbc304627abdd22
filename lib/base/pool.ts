import { InputError, OutputError, UsageError } from "./errors.ts";

/** A module's `startWorker` export: takes the set-up once, and returns what does each job. */
export type StartWorker<Setup, Job, Result> = (
  setup: Setup,
) => JobHandler<Job, Result> | Promise<JobHandler<Job, Result>>;

export type JobHandler<Job, Result> = (job: Job) => Result | Promise<Result>;

export type WorkerReply<Result> = { result: Result } | { failure: Failure } | { crash: string };

/** An error as it crosses between threads, which keep no classes. */
export interface Failure {
  name: string;
  message: string;
}

interface Ticket<Job, Result> {
  job: Job;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Lane<Job, Result> {
  run(job: Job): Promise<Result>;
  close(): void;
}

/**
 * Runs jobs on up to `threads` workers, each started when first needed. Set-up, jobs and results
 * are structured-cloned, so shared memory inside them stays shared. One thread means the caller's
 * own, unless `background` asks to keep that free.
 */
export class Pool<Setup, Job, Result> {
  readonly threads: number;
  readonly #startLane: () => Lane<Job, Result>;
  readonly #lanes: Lane<Job, Result>[] = [];
  readonly #idle: Lane<Job, Result>[] = [];
  readonly #waiting: Ticket<Job, Result>[] = [];

  constructor(module: URL, setup: Setup, threads: number, { background = false } = {}) {
    this.threads = threads;
    const start = threads > 1 || background ? workerLane : inlineLane;
    this.#startLane = () => start(module, setup);
  }

  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, resolve, reject });
      this.#dispatch();
    });
  }

  /** Results in the order of their jobs. A slow consumer holds the workers back. */
  async *map(jobs: Iterable<Job> | AsyncIterable<Job>): AsyncGenerator<Result> {
    yield* mapInOrder(jobs, this.threads === 1 ? 1 : 3 * this.threads, (job) => this.run(job));
  }

  [Symbol.dispose](): void {
    for (const lane of this.#lanes) lane.close();
  }

  #dispatch(): void {
    if (this.#waiting.length === 0) return;
    if (this.#idle.length === 0 && this.#lanes.length < this.threads) {
      this.#lanes.push(this.#startLane());
      this.#idle.push(this.#lanes.at(-1)!);
    }
    const lane = this.#idle.pop();
    if (!lane) return;
    const { job, resolve, reject } = this.#waiting.shift()!;
    lane.run(job).then(resolve, reject).finally(() => {
      this.#idle.push(lane);
      this.#dispatch();
    });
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
function handledLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function inlineLane<Setup, Job, Result>(module: URL, setup: Setup): Lane<Job, Result> {
  const handler: Promise<JobHandler<Job, Result>> = import(module.href)
    .then(({ startWorker }) => startWorker(setup));
  return { run: async (job) => await (await handler)(job), close(): void {} };
}

function workerLane<Setup, Job, Result>(module: URL, setup: Setup): Lane<Job, Result> {
  const worker = new Worker(new URL("./pool_worker.ts", import.meta.url), { type: "module" });
  let reply = Promise.withResolvers<Result>();
  let crash: Error | undefined;
  const giveUp = (cause: string): void => {
    crash = new Error(`A worker thread crashed: ${cause}`);
    reply.reject(crash);
  };
  worker.onmessage = ({ data }: MessageEvent<WorkerReply<Result>>) => {
    if ("result" in data) reply.resolve(data.result);
    else if ("failure" in data) reply.reject(revive(data.failure));
    else giveUp(data.crash);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp(event.message);
  };
  worker.postMessage({ module: module.href, setup });
  return {
    run(job): Promise<Result> {
      if (crash) return Promise.reject(crash);
      reply = Promise.withResolvers();
      worker.postMessage(job);
      return reply.promise;
    },
    close: () => worker.terminate(),
  };
}

function revive({ name, message }: Failure): Error {
  const Kind = [InputError, OutputError, UsageError].find((kind) => kind.name === name);
  return Kind ? new Kind(message) : new Error(`A worker thread failed: ${message}`);
}
