// Monte-Carlo simulation, in rounds. Between rounds, candidates that can no longer win are dropped.
import { batches, clamp } from "../../base/numbers.ts";
import { wholeNumber } from "../../base/options.ts";
import { letEventsIn } from "../../host/event_loop.ts";
import { Pool } from "../../host/pool.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, RATED_PASS, type RatedMove } from "../../movegen/generator.ts";
import { sameMove } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import type { Beliefs } from "./rollout.ts";
import type { SimJob, SimSamples, SimSetup } from "./sim_worker.ts";
import { bySimRank, decidingChance, SimTally } from "./tally.ts";

export const STOP_RULES = ["none", "95", "99"] as const;

export type StopRule = typeof STOP_RULES[number];

/** In standard errors; above the plain figure, since a candidate is tested after every round. */
const MARGINS = { "95": 2.1, "99": 2.9 };

const FIRST_ROUND = 16;
const FEWEST_TO_PRUNE = 48;
const ROUND_GROWTH = 0.3;
const LONGEST_ROUND = 1024;
const SEARCHES_A_JOB = 256;
const TURNS_TO_END = 16;
const UNSEEN_SWING = 0.25;

export interface SimOptions {
  /** Moves after the candidate; `Infinity` plays to the end. */
  readonly plies: number;
  /** For each candidate, at most. */
  readonly iterations: number;
  readonly seed: number;
  readonly seconds?: number;
  readonly stop?: StopRule;
  /** Candidates that are never dropped. */
  readonly kept?: readonly RatedMove[];
  readonly beliefs?: Beliefs;
  readonly signal?: AbortSignal;
  /** Sees the standings after each round. */
  onRound?(tallies: readonly SimTally[]): void;
}

export function parsePlies(text: string): number {
  return text.toLowerCase() === "end" ? Infinity : wholeNumber(1, 1000)(text);
}

/** The moves, each once. Where passing soon ends the game, the pass is among them. */
export function withExtras(
  { rules, scorelessTurns }: Position,
  moves: readonly RatedMove[],
  extras: readonly RatedMove[] = [],
): RatedMove[] {
  const all = [
    ...moves,
    ...extras,
    ...scorelessTurns + 2 >= rules.scorelessLimit ? [RATED_PASS] : [],
  ];
  return all.filter(({ move }, index) =>
    index < moves.length || all.findIndex((other) => sameMove(other.move, move)) === index
  );
}

export function candidatesOf(
  engine: Engine,
  position: Position,
  top: number,
  extras: readonly RatedMove[] = [],
): RatedMove[] {
  return withExtras(position, generatorOf(engine).top(position, top), extras);
}

export class Simulator {
  readonly #pool: Pool<SimSetup, SimJob, SimSamples>;

  constructor(setup: SimSetup, threads: number = 1) {
    this.#pool = new Pool(new URL("./sim_worker.ts", import.meta.url), setup, threads);
  }

  /** Best first. Without a time limit, the result does not depend on the number of threads. */
  async simulate(
    { rules: _, ...seen }: Position,
    candidates: readonly RatedMove[],
    options: SimOptions,
  ): Promise<SimTally[]> {
    const { plies, iterations, seed, seconds = Infinity, stop = "none", beliefs, signal } = options;
    const deadline = Date.now() + 1000 * seconds;
    const position = { ...seen, history: [] };
    const tallies = candidates.map((candidate) => new SimTally(candidate, stop !== "none"));
    const jobSize = Math.ceil(SEARCHES_A_JOB / Math.min(plies, TURNS_TO_END));
    for (let done = 0; done < iterations;) {
      const size = clamp(Math.round(ROUND_GROWTH * done), FIRST_ROUND, LONGEST_ROUND);
      const end = Math.min(iterations, done + size);
      const live = tallies.filter(({ isPruned }) => !isPruned);
      const work = [...batches(done, end, jobSize)].flatMap((batch) =>
        live.map((tally) => ({ batch, tally }))
      );
      const jobs = work.map(({ batch, tally: { candidate } }) => (
        { ...batch, position, candidate, plies, seed, beliefs, deadline }
      ));
      let next = 0;
      for await (const samples of this.#pool.map(jobs)) {
        work[next++].tally.add(samples);
        // On one thread nothing else would let the signal be heard.
        if (signal) await letEventsIn();
        if (done > 0 && (signal?.aborted || Date.now() > deadline)) break;
      }
      done = end;
      if (signal?.aborted || Date.now() > deadline) break;
      if (stop !== "none" && done >= FEWEST_TO_PRUNE && done < iterations) {
        prune(live, MARGINS[stop] * Math.sqrt(1 - done / iterations), options.kept ?? []);
        if (tallies.filter(({ isPruned }) => !isPruned).length === 1) break;
      }
      options.onRound?.(tallies.toSorted(bySimRank));
    }
    return tallies.sort(bySimRank);
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }
}

/**
 * Drops each candidate that the iterations still to come are unlikely to bring level with the
 * leader. The margin shrinks as they run out.
 */
function prune(live: readonly SimTally[], margin: number, kept: readonly RatedMove[]): void {
  const [leader, ...others] = live.toSorted(bySimRank);
  // The deciding chance if the true one is as far out as the margin allows.
  const reach = ({ win }: SimTally, side: number): number =>
    decidingChance(win.value + side * margin * win.error);
  for (const other of others) {
    if (kept.some(({ move }) => sameMove(move, other.candidate.move))) continue;
    const trails = (measure: "win" | "equity"): boolean => {
      const lead = leader.leadOver(other, measure);
      // A rare win that has not come up yet leaves no trace in the error.
      return lead.value > margin * lead.error + (measure === "win" ? UNSEEN_SWING / lead.count : 0);
    };
    const mayTie = reach(leader, -1) <= decidingChance(0) || reach(other, 1) >= decidingChance(1);
    const mustTie = reach(other, 1) <= decidingChance(0) || reach(leader, -1) >= decidingChance(1);
    other.isPruned = (mustTie || trails("win")) && (!mayTie || trails("equity"));
  }
}
