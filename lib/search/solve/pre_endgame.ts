// Ranks the moves of a position with a few tiles in the bag: by wins, then spread, then static equity.
// It finds good moves by estimates, solves those, and then shows each of the others to be no better.
import type { Reporter } from "../../base/reporter.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Position } from "../../rules/position.ts";
import { Stopped } from "./endgame_kernel.ts";
import {
  type Deal,
  dealsAfter,
  type DealsTask,
  type DealTotals,
  totalsOf,
} from "./pre_endgame_deals.ts";

/** How many moves are estimated at depth 1, 2 and 3, at least. */
const SHORTLISTS = [48, 10, 4];

export interface PreEndgameTask {
  readonly position: Position;
  readonly moves: readonly RatedMove[];
  readonly top: number;
  readonly named: readonly number[];
  readonly threads: number;
  readonly reporter: Reporter;
  /** `valueDeals` on any thread. */
  run(task: DealsTask): Promise<number[] | undefined>;
}

export interface Assessment extends DealTotals {
  readonly index: number;
  readonly deals: readonly Deal[];
  readonly values: readonly number[];
  /** `Infinity` once the values are proven. */
  readonly depth: number;
}

function byTotals(a: Assessment, b: Assessment): number {
  return b.points - a.points || b.value - a.value || a.index - b.index;
}

/** Out of time, it has the moves that were searched deepest, and perhaps none. */
export async function rankPreEndgame(
  task: PreEndgameTask,
): Promise<{ moves: Assessment[]; exact: boolean }> {
  const { position, moves, top, named, threads, reporter } = task;
  const found = new Map<number, Assessment>();
  const ranked = (depth: number): Assessment[] =>
    [...found.values()].filter((other) => other.depth >= depth).sort(byTotals);
  const assess = async (indexes: Iterable<number>, depth: number): Promise<void> => {
    const queue = [...new Set(indexes)];
    const count = queue.length;
    const work = async (): Promise<void> => {
      for (let index = queue.shift(); index !== undefined; index = queue.shift()) {
        const move = moves[index];
        const last = named.includes(index) ? undefined : ranked(Infinity)[top - 1];
        const bar = last && { points: last.points, value: last.value };
        const values = await task.run(
          depth < Infinity ? { position, move, depth } : { position, move, bar },
        );
        reporter.progress("Solving", count - queue.length, count);
        if (!values) found.delete(index);
        else {
          const deals = dealsAfter(position, move);
          found.set(index, { index, deals, values, depth, ...totalsOf(position, deals, values) });
        }
      }
    };
    const results = await Promise.allSettled(Array.from({ length: threads }, work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  };
  const indexesOf = (depth: number): number[] => ranked(depth).map(({ index }) => index);
  let finished = 0;
  try {
    for (const size of SHORTLISTS) {
      const leaders = finished === 0 ? [...moves.keys()] : indexesOf(finished);
      await assess([...named, ...leaders.slice(0, Math.max(size, top))], finished + 1);
      finished++;
    }
    await assess([...named, ...indexesOf(finished), ...indexesOf(1), ...moves.keys()], Infinity);
    finished = Infinity;
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  }
  const best = ranked(finished).filter(({ index }, rank) => rank < top || named.includes(index));
  return { moves: best, exact: finished === Infinity };
}
