import { isRationShort } from "../../host/rations.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Limit } from "../limit.ts";
import { advanceEndgame } from "./endgame.ts";
import { Searcher, type SolverGround, Stopped } from "./endgame_kernel.ts";
import { estimateTrials } from "./pre_endgame/estimate.ts";
import { proveClaims, proveLost } from "./pre_endgame/proof.ts";
import { shortlist } from "./pre_endgame/shortlist.ts";

const TASKS = { advanceEndgame, shortlist, estimateTrials, proveClaims, proveLost };

export type Tasks = typeof TASKS;

export interface SolverJob {
  readonly name: keyof Tasks;
  /** All but the first, the searcher. */
  readonly parameters: readonly unknown[];
  readonly limit: Limit;
}

export type SolverReply = { result: unknown } | "stopped";

export const startWorker: StartWorker<SolverGround, SolverJob, SolverReply> = (ground) => {
  let searcher: Searcher | undefined;
  const release = (): void => {
    searcher?.[Symbol.dispose]();
    searcher = undefined;
  };
  const handle = async ({ name, parameters, limit }: SolverJob): Promise<SolverReply> => {
    searcher ??= await Searcher.open(ground);
    searcher.limit = limit;
    try {
      return { result: Reflect.apply(TASKS[name], undefined, [searcher, ...parameters]) };
    } catch (error) {
      if (error instanceof Stopped) return "stopped";
      throw error;
    } finally {
      if (isRationShort(ground.engine.memory)) release();
    }
  };
  return Object.assign(handle, { [Symbol.dispose]: release });
};
