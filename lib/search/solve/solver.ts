// Solves endgames and pre-endgames, on as many threads as it is given.
import { InputError } from "../../base/errors.ts";
import { sum } from "../../base/numbers.ts";
import { type Reporter, SILENT } from "../../base/reporter.ts";
import { borrow, type Loan } from "../../host/loans.ts";
import { Pool } from "../../host/pool.ts";
import type { Threads } from "../../host/threads.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { sameMove } from "../../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position, unseenTiles } from "../../rules/position.ts";
import { RACK_SIZE } from "../../rules/rack.ts";
import { isReached, type Limit, Stopwatch } from "../limit.ts";
import type { EndgameTask, Ranking } from "./endgame.ts";
import { type SolverGround, solverGround, Stopped, TABLE_BYTES } from "./endgame_kernel.ts";
import { movesOf, openPosition } from "./open_position.ts";
import { rankPreEndgame } from "./pre_endgame.ts";
import { type Deal, pointsFor } from "./pre_endgame_deals.ts";
import type { SolverJob, SolverReply, Tasks } from "./solver_worker.ts";

export const MAX_BAG_WITHOUT_LIMIT = 2;
const MAX_BAG = 4;

/** More would add little but memory. */
const MOST_THREADS = 32;

/** Most endgames are solved before another thread could have started. */
const ALONE_MILLISECONDS = 150;

export interface SolveOptions {
  top?: number;
  /** Moves to solve whatever their rank. They may be phonies. */
  named?: readonly RatedMove[];
  seconds?: number;
  /** Leaves the lines out, for a caller that wants only the moves. */
  withoutLines?: boolean;
  signal?: AbortSignal;
  reporter?: Reporter;
}

export interface DealResult extends Deal {
  readonly chance: number;
  readonly value: number;
  /** 2 for a win, 1 for a draw. */
  readonly points: number;
}

export interface SolvedMove {
  readonly rated: RatedMove;
  /** The change of spread to the end; with tiles in the bag, its mean. */
  readonly value: number;
  /** With the bag empty: the move and the best play after it. */
  readonly line?: readonly RatedMove[];
  /** With tiles in the bag, unless there was no time. */
  readonly deals?: readonly DealResult[];
}

export interface Solution {
  /** Best first. */
  readonly moves: readonly SolvedMove[];
  readonly exact: boolean;
}

type SolverPool = Pool<SolverGround, SolverJob, SolverReply>;
type After<List> = List extends [unknown, ...infer Rest] ? Rest : never;

export class Solver {
  readonly #ground: SolverGround;
  readonly #pool: SolverPool;
  readonly #table?: Loan;
  readonly #underWay = new Set<Stopwatch>();
  #isDisposed = false;

  /** With `threads`, searches leave the caller's thread free. Without, they run on it. */
  static async open(engine: Engine, threads?: number | Threads): Promise<Solver> {
    const table = borrow(engine.memory, TABLE_BYTES);
    return new Solver(await solverGround(engine, table.address), threads, table);
  }

  /** Solvers on one ground share its table. */
  constructor(ground: SolverGround, threads?: number | Threads, table?: Loan) {
    const worker = new URL("./solver_worker.ts", import.meta.url);
    this.#ground = ground;
    this.#table = table;
    this.#pool = new Pool(worker, ground, threads || 1, { background: !!threads });
  }

  /** Any number of positions may be under way at once. */
  async solve(position: Position, options: SolveOptions = {}): Promise<Solution> {
    const { seconds = Infinity, signal } = options;
    checkSolvable(position, seconds);
    using watch = new Stopwatch(this.#ground.engine, seconds, signal);
    this.#underWay.add(watch);
    try {
      return await this.#solve(position, options, watch);
    } finally {
      this.#underWay.delete(watch);
      this.#closeIfDone();
    }
  }

  /** Searches under way stop, and its memory goes back to the engine once they have. */
  [Symbol.dispose](): void {
    this.#isDisposed = true;
    for (const watch of this.#underWay) watch.stop();
    this.#closeIfDone();
  }

  #closeIfDone(): void {
    if (!this.#isDisposed || this.#underWay.size > 0) return;
    this.#pool[Symbol.dispose]();
    this.#table?.[Symbol.dispose]();
  }

  get #threads(): number {
    return Math.min(this.#pool.threads, MOST_THREADS);
  }

  /** Each position's stop flag stands for it as a client of the threads. */
  async #run<Name extends keyof Tasks>(
    limit: Limit,
    name: Name,
    ...parameters: After<Parameters<Tasks[Name]>>
  ): Promise<ReturnType<Tasks[Name]>> {
    const reply = await this.#pool.run({ name, parameters, limit }, limit.stop);
    if (reply === "stopped") throw new Stopped();
    return reply.result as ReturnType<Tasks[Name]>;
  }

  async #solve(position: Position, options: SolveOptions, watch: Stopwatch): Promise<Solution> {
    const { top = 1, reporter = SILENT } = options;
    const isEndgame = bagSize(position) === 0;
    const open = openPosition(position, isEndgame ? endgameOpponentRack(position) : []);
    const moves = movesOf(this.#ground.engine, open);
    const named = (options.named ?? []).map((rated) => {
      const index = moves.findIndex(({ move }) => sameMove(move, rated.move));
      return index >= 0 ? index : moves.push(rated) - 1;
    });
    if (!isEndgame) {
      return await this.#solvePreEndgame(position, moves, top, named, watch.limit, reporter);
    }
    const ranking = await this.#rank({ position: open, moves, top, named }, watch);
    const solved: SolvedMove[] = [];
    for (const { index, value } of ranking.moves) {
      const proven = ranking.exact ? value : undefined;
      const line = options.withoutLines
        ? undefined
        : await this.#run(watch.limit, "bestLine", open, moves[index], proven);
      solved.push({ rated: moves[index], value, line });
    }
    return { moves: solved, exact: ranking.exact };
  }

  async #rank(task: EndgameTask, watch: Stopwatch): Promise<Ranking> {
    const [threads, { limit }] = [this.#threads, watch];
    const deadline = Math.min(
      limit.deadline,
      threads > 1 ? Date.now() + ALONE_MILLISECONDS : Infinity,
    );
    const first = await this.#run({ ...limit, deadline }, "rankMoves", task, 0);
    if (first.exact || isReached(limit)) return first;
    const runs = Array.from({ length: threads }, async (_, thread) => {
      const ranking = await this.#run(limit, "rankMoves", task, thread / threads);
      if (ranking.exact) watch.stop();
      return ranking;
    });
    // Even after a failure, the stop flag may be given back only once no thread watches it.
    await Promise.allSettled(runs);
    if (!this.#isDisposed) watch.resume();
    const rankings = [...await Promise.all(runs), first];
    return rankings.sort((a, b) => +b.exact - +a.exact || b.depth - a.depth)[0];
  }

  async #solvePreEndgame(
    position: Position,
    moves: readonly RatedMove[],
    top: number,
    named: readonly number[],
    limit: Limit,
    reporter: Reporter,
  ): Promise<Solution> {
    const { moves: assessed, exact } = await rankPreEndgame({
      position,
      moves,
      top,
      named,
      reporter,
      threads: this.#threads,
      run: (task) => this.#run(limit, "valueDeals", task),
    });
    if (assessed.length === 0) {
      return { moves: [{ rated: moves[0], value: moves[0].score }], exact };
    }
    const solved = assessed.map(({ index, deals, values, value }) => {
      const total = sum(deals.map(({ weight }) => weight));
      const results = deals.map((deal, at) => (
        {
          ...deal,
          chance: deal.weight / total,
          value: values[at],
          points: pointsFor(position, values[at]),
        }
      ));
      return { rated: moves[index], value: value / total, deals: results };
    });
    return { moves: solved, exact };
  }
}

function checkSolvable(position: Position, seconds: number): void {
  const bag = bagSize(position);
  if (bag > MAX_BAG) {
    throw new InputError(
      `The bag has ${bag} tiles, and at most ${MAX_BAG} can be solved; simulate instead`,
    );
  }
  if (bag > MAX_BAG_WITHOUT_LIMIT && seconds === Infinity) {
    throw new InputError(`With ${bag} tiles in the bag, give a time limit with --time`);
  }
  if (bag > 0 ? position.rack.length < RACK_SIZE : endgameOpponentRack(position).length === 0) {
    throw new InputError(
      bag === 0 && unseenTiles(position).length === 0
        ? "The game is over: the opponent has no tiles"
        : "The whole rack of the player to move is needed; give it with --rack",
    );
  }
}

/** The chance of each result, by its points: a loss, a draw, a win. */
export function outcomeChances(position: Position, { deals, value }: SolvedMove): number[] {
  const results = deals ?? [{ chance: 1, points: pointsFor(position, value) }];
  return [0, 1, 2].map((wanted) =>
    sum(results.map(({ chance, points }) => points === wanted ? chance : 0))
  );
}
