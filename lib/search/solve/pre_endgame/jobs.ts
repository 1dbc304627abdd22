// Shares the threads between kinds of work, in short jobs.
import { letEventsIn } from "../../../host/event_loop.ts";
import { isReached, type Limit } from "../../limit.ts";
import type { Crew } from "../crew.ts";

/** In milliseconds. A search that is cut short goes on later from what the table holds. */
export const SHORTEST_SLICE = 40;

export interface Work {
  /** Starts a job, if there is one to do now. */
  next(): Promise<void> | undefined;
  /** Its claim on the time, against the other kinds'. At 0 it gets only threads that would idle. */
  share(): number;
}

export function sliceOf(limit: Limit, milliseconds: number): Limit {
  return { ...limit, deadline: Math.min(limit.deadline, Date.now() + milliseconds) };
}

/** Until the time is up, no work is left, or `afterJob` says that it is enough. One job always runs. */
export async function runJobs(
  { threads, watch }: Crew,
  kinds: readonly Work[],
  afterJob: () => boolean,
): Promise<void> {
  const accounts = kinds.map((work) => ({ work, milliseconds: 0 }));
  const debtOf = ({ work, milliseconds }: typeof accounts[0]): number =>
    (milliseconds + 1) / (work.share() + Number.EPSILON);
  const running = new Set<Promise<void>>();
  const start = (): boolean =>
    accounts.toSorted((a, b) => debtOf(a) - debtOf(b)).some((account) => {
      const began = performance.now();
      const job: Promise<void> | undefined = account.work.next()?.then(() => {
        account.milliseconds += performance.now() - began - SHORTEST_SLICE;
        running.delete(job!);
      });
      if (!job) return false;
      // Paid in advance, or every idle thread would go to the same kind.
      account.milliseconds += SHORTEST_SLICE;
      job.catch(() => {});
      running.add(job);
      return true;
    });
  try {
    start();
    for (;;) {
      while (running.size < threads && !isReached(watch.limit) && start());
      if (running.size === 0) return;
      await Promise.race(running);
      if (afterJob()) return;
      // On the caller's thread nothing else would let the signal be heard.
      await letEventsIn();
    }
  } finally {
    // The stop flag may be given back only once no thread watches it.
    watch.stop();
    await Promise.allSettled(running);
  }
}
