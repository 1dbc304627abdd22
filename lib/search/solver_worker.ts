import type { StartWorker } from "../base/pool.ts";
import { bestLine, rankMoves } from "./endgame.ts";
import { Searcher, type SolverGround, Stopped } from "./endgame_kernel.ts";
import { valueDeals } from "./pre_endgame_deals.ts";

const TASKS = { rankMoves, bestLine, valueDeals };

export type Tasks = typeof TASKS;

export interface SolverJob {
  readonly name: keyof Tasks;
  /** All but the first, the searcher. */
  readonly parameters: readonly unknown[];
  readonly deadline: number;
}

export type SolverReply = { result: unknown } | "stopped";

export const startWorker: StartWorker<SolverGround, SolverJob, SolverReply> = (ground) => {
  const searcher = new Searcher(ground);
  return ({ name, parameters, deadline }) => {
    searcher.deadline = deadline;
    try {
      return { result: Reflect.apply(TASKS[name], undefined, [searcher, ...parameters]) };
    } catch (error) {
      if (error instanceof Stopped) return "stopped";
      throw error;
    }
  };
};
