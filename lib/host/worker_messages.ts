// What a thread is told to do, and how it answers.

/** A module's `startWorker` export: takes the set-up once, and returns what does each job. */
export type StartWorker<Setup, Job, Result> = (
  setup: Setup,
) => JobHandler<Job, Result> | Promise<JobHandler<Job, Result>>;

/** It is disposed of, if it can be, when its pool is. */
export type JobHandler<Job, Result> =
  & ((job: Job) => Result | Promise<Result>)
  & Partial<Disposable>
  & {
    /** Those of a result that a worker gives away, to save copying them. */
    buffersOf?(result: Result): ArrayBuffer[];
  };

/** One kind of work, which each thread sets up when it is first given a job of that kind. */
export interface Station {
  readonly id: number;
  /** The address of a module that exports `startWorker`. */
  readonly module: string;
  readonly setup: unknown;
}

export type WorkerOrder =
  | { readonly open: Station }
  | { readonly station: number; readonly job: unknown }
  | { readonly close: number }
  | "quit";

export type WorkerReply = "ready" | { result: unknown } | { failure: Failure } | { crash: string };

/** An error as it crosses between threads, which keep no classes. */
export interface Failure {
  readonly name: string;
  readonly message: string;
}

/** A failed start is reported as the answer to the first job. */
export function openStation({ module, setup }: Station): Promise<JobHandler<unknown, unknown>> {
  const handler = import(module).then(({ startWorker }) => startWorker(setup));
  handler.catch(() => {});
  return handler;
}
