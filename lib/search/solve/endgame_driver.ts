// Shares the search of an endgame among threads. They work in slices of time, so that better answers
// come out as they are found and other searches get their turn.
import { clamp, sum } from "../../base/numbers.ts";
import { endgameOpponentRack, type Position } from "../../rules/position.ts";
import { leadOf } from "../../rules/turn.ts";
import { isReached } from "../limit.ts";
import type { Crew } from "./crew.ts";
import { CALLED_OFF, type EndgameTask, type Progress, WAITING } from "./endgame.ts";
import { openPosition } from "./open_position.ts";
import type { Solution, SolveOptions } from "./solution.ts";

/** Most endgames are solved before another thread could have started. */
const ALONE_MILLISECONDS = 100;

/** A slice is as long as the search has been so far, within these. */
const [SHORTEST_SLICE, LONGEST_SLICE] = [20, 1000];

/** About what it takes to pass on and print a move of a line, which must fit in the time too. */
const MILLISECONDS_A_MOVE = 0.01;

export async function solveEndgame(
  position: Position,
  options: SolveOptions,
  { threads, watch, run }: Crew,
): Promise<Solution> {
  const { top = 1, named = [], withoutLines = false, onProgress } = options;
  const open = openPosition(position, endgameOpponentRack(position));
  const task: EndgameTask = { position: open, lead: leadOf(position), top, named, withoutLines };
  const start = Date.now();
  const jobs = new Map<Int32Array, Promise<unknown>>();
  const ending = Promise.withResolvers<void>();
  let best: Progress | undefined;
  let isOver = false;
  const limit = () => {
    const reserve = MILLISECONDS_A_MOVE * sum(best?.ranking.map(({ line }) => line.length) ?? []);
    return { ...watch.limit, deadline: watch.limit.deadline - reserve };
  };

  const hear = (progress: Progress): void => {
    const before = best;
    if (before && (before.isFinished || byAdvance(progress, before) < 0)) return;
    best = progress;
    if (!isOver && isNews(progress, before)) onProgress?.(solutionOf(progress, withoutLines));
  };

  let working = 1;
  const work = async (thread: number): Promise<void> => {
    let progress: Progress | undefined;
    do {
      const slice = {
        milliseconds: clamp(Date.now() - start, SHORTEST_SLICE, LONGEST_SLICE),
        phase: thread / threads,
        standing: progress?.standing,
        claim: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
      };
      const job = run(limit(), "advanceEndgame", task, slice);
      jobs.set(slice.claim, job);
      progress = await job;
      jobs.delete(slice.claim);
      if (progress) hear(progress);
      if (isOver || progress!.isFinished || isReached(limit())) return;
      while (working < threads && Date.now() - start > ALONE_MILLISECONDS) launch(working++);
    } while (!isOver);
  };
  const launch = (thread: number): void => void work(thread).then(ending.resolve, ending.reject);

  launch(0);
  try {
    await ending.promise;
  } finally {
    isOver = true;
    watch.stop();
    // Jobs that have started use the stop flag and the table. The others never will.
    const started = [...jobs].filter(([claim]) =>
      Atomics.compareExchange(claim, 0, WAITING, CALLED_OFF) !== WAITING
    );
    await Promise.allSettled(started.map(([, job]) => job));
  }
  return solutionOf(best!, withoutLines);
}

/** Above 0 if `a` has come further. */
function byAdvance(a: Progress, b: Progress): number {
  return +a.exact - +b.exact || +a.isFinished - +b.isFinished ||
    a.standing.depth - b.standing.depth || a.ranking.length - b.ranking.length;
}

function isNews(progress: Progress, before?: Progress): boolean {
  const gist = ({ ranking, exact, winProved }: Progress): string =>
    `${exact} ${winProved} ${ranking.map(({ index, value }) => [index, value])}`;
  return !before || gist(progress) !== gist(before);
}

function solutionOf({ ranking, exact, winProved }: Progress, withoutLines: boolean): Solution {
  const moves = ranking.map(({ line, value }) => (
    { rated: line[0], value, line: withoutLines ? undefined : line }
  ));
  return { moves, exact, winProved };
}
