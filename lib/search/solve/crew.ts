// What the solver lends to the driver of one search.
import type { Engine } from "../../movegen/engine.ts";
import type { Limit, Stopwatch } from "../limit.ts";
import type { Tasks } from "./solver_worker.ts";

/** All but the first, the searcher. */
export type TaskParameters<Name extends keyof Tasks> = Parameters<Tasks[Name]> extends
  [unknown, ...infer Rest] ? Rest
  : never;

export interface Crew {
  readonly engine: Engine;
  /** So many tasks may run at once, though other searches may hold the threads for long. */
  readonly threads: number;
  readonly watch: Stopwatch;
  /** Runs a task on any thread. It throws `Stopped` if the task does. */
  run<Name extends keyof Tasks>(
    limit: Limit,
    name: Name,
    ...parameters: TaskParameters<Name>
  ): Promise<ReturnType<Tasks[Name]>>;
}
