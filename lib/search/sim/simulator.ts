// Monte-Carlo simulation, in rounds. Between rounds, candidates that can no longer win are dropped.
import { type Batch, batches, clamp } from "../../base/numbers.ts";
import { wholeNumber } from "../../base/options.ts";
import { letEventsIn } from "../../host/event_loop.ts";
import { Pool } from "../../host/pool.ts";
import type { Threads } from "../../host/threads.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Position } from "../../rules/position.ts";
import { isReached, type Limit, Stopwatch } from "../limit.ts";
import { isAmong } from "./candidates.ts";
import type { Beliefs } from "./rollout.ts";
import type { SimSamples } from "./samples.ts";
import { MOST_SIBLINGS } from "./sibling_rollouts.ts";
import type { SimJob, SimSetup } from "./sim_worker.ts";
import { type Pruner, prunerOf, type StopRule } from "./stopping.ts";
import { bySimRank, SimTally } from "./tally.ts";

const FIRST_ROUND = 16;
const FEWEST_TO_PRUNE = 48;
const ROUND_GROWTH = 0.3;
const LONGEST_ROUND = 1024;
/** Enough to dwarf a message between threads. */
const [FEWEST_SEARCHES_A_JOB, MOST_SEARCHES_A_JOB] = [32, 1024];
/** Enough to repay setting up a candidate's board. */
const FEWEST_DEALS_A_JOB = 8;
const TURNS_TO_END = 16;

/** How far to simulate. */
export interface SimOptions {
  /** Moves after the candidate; `Infinity` plays to the end. */
  readonly plies: number;
  /** For each candidate, at most. */
  readonly iterations: number;
  /** Chooses the rollouts. */
  readonly seed: number;
  /** The time limit. */
  readonly seconds?: number;
  /** When to drop a candidate that trails. Never, if absent. */
  readonly stop?: StopRule | Pruner;
  /**
   * From the first round on, for a `stop` that has more to go by than the rollouts.
   * @internal
   */
  readonly prunesAtOnce?: boolean;
  /**
   * Other simulations keep the threads busy, so a round is not split among them.
   * @internal
   */
  readonly sharesThreads?: boolean;
  /** Candidates that are never dropped. */
  readonly kept?: readonly RatedMove[];
  /** What the opponent's rack is dealt from, in place of any unseen tiles. */
  readonly beliefs?: Beliefs;
  /** Keep the opponent's reply from so many of each candidate's first rollouts. */
  readonly watched?: number;
  /** Ends the work, with the standings so far. */
  readonly signal?: AbortSignal;
  /** Sees the standings after each round. */
  onRound?(tallies: readonly SimTally[]): void;
}

export function parsePlies(text: string): number {
  return text.toLowerCase() === "end" ? Infinity : wholeNumber(1, 1000)(text);
}

/** Plays candidates out with random tiles, to see which wins most often. */
export class Simulator {
  readonly #engine: Engine;
  readonly #pool: Pool<SimSetup, SimJob, SimSamples[]>;

  /** With one thread, it works on the caller's. */
  constructor(setup: SimSetup, threads: number | Threads = 1) {
    this.#engine = setup.engine;
    this.#pool = new Pool(new URL("./sim_worker.ts", import.meta.url), setup, threads);
  }

  /**
   * Best first. Without a time limit, the result does not depend on the number of threads. A
   * candidate is left out if the time ends before its first rollout, but never the first one, nor
   * one that is `kept`.
   */
  async simulate(
    position: Position,
    candidates: readonly RatedMove[],
    options: SimOptions,
  ): Promise<SimTally[]> {
    const { iterations, seconds, stop = "none", kept = [], signal } = options;
    using watch = new Stopwatch(this.#engine, seconds, signal);
    const pruner = typeof stop === "function"
      ? stop
      : stop === "none"
      ? undefined
      : prunerOf(stop, kept);
    const tallies = candidates.map((candidate) => new SimTally(candidate, !!pruner));
    const standings = (): SimTally[] => tallies.filter(({ win }) => win.count > 0).sort(bySimRank);
    // Rounds of one length would leave many threads idle, but make results repeat.
    const longestRound = LONGEST_ROUND * (iterations === Infinity ? this.#pool.threads : 1);
    const [assured, others] = [true, false].map((wanted) =>
      tallies.filter(({ candidate }, index) => (index === 0 || isAmong(kept, candidate)) === wanted)
    );
    let live = [...assured, ...others];
    for (let start = 0; start < iterations;) {
      const size = clamp(Math.round(ROUND_GROWTH * start), FIRST_ROUND, longestRound);
      const round = { start, end: Math.min(iterations, start + size) };
      await this.#play(
        position,
        live,
        round,
        start === 0 ? assured.length : 0,
        options,
        watch.limit,
      );
      start = round.end;
      if (isReached(watch.limit)) break;
      if (pruner && (options.prunesAtOnce || start >= FEWEST_TO_PRUNE) && start < iterations) {
        pruner(tallies, Math.sqrt(1 - start / iterations));
        live = live.filter(({ isPruned }) => !isPruned);
        if (live.length <= 1) break;
      }
      options.onRound?.(standings());
    }
    return standings();
  }

  /** Ends its threads. */
  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }

  async #play(
    { rules: _, ...seen }: Position,
    live: readonly SimTally[],
    round: Batch,
    assured: number,
    { plies, seed, beliefs, watched = 0, sharesThreads, signal }: SimOptions,
    limit: Limit,
  ): Promise<void> {
    // Rollouts need of the history only the run of passes at its end.
    const position = { ...seen, history: seen.history.slice(-seen.scorelessTurns - 1) };
    const searches = Math.min(plies, TURNS_TO_END);
    // Several jobs for each thread even out their ends.
    const jobCount = this.#pool.threads === 1 || sharesThreads ? 1 : 2 * this.#pool.threads;
    const evenShare = live.length * (round.end - round.start) * searches / jobCount;
    const rollouts = Math.ceil(
      clamp(evenShare, FEWEST_SEARCHES_A_JOB, MOST_SEARCHES_A_JOB) / searches,
    );
    const widest = clamp(Math.floor(rollouts / FEWEST_DEALS_A_JOB), 1, MOST_SIBLINGS);
    const groupSize = Math.ceil(live.length / Math.ceil(live.length / widest)) || 1;
    const groups: SimTally[][] = [];
    function* jobs(): Generator<SimJob> {
      for (const batch of batches(round.start, round.end, Math.ceil(rollouts / groupSize))) {
        for (const { start, end } of batches(0, live.length, groupSize)) {
          const owed = batch.start === 0 ? assured - start : 0;
          if (owed <= 0 && isReached(limit)) return;
          const group = live.slice(start, end);
          const candidates = group.map(({ candidate }) => candidate);
          groups.push(group);
          yield {
            ...batch,
            position,
            candidates,
            plies,
            seed,
            beliefs,
            watched,
            limit,
            assured: owed,
          };
        }
      }
    }
    for await (const samples of this.#pool.map(jobs(), limit)) {
      groups.shift()!.forEach((tally, index) => tally.add(samples[index]));
      if (signal) await letEventsIn();
    }
  }
}
