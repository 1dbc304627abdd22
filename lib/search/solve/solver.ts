// Solves endgames and pre-endgames, on as many threads as it is given.
import { InputError } from "../../base/errors.ts";
import { sum } from "../../base/numbers.ts";
import { borrow, type Loan } from "../../host/loans.ts";
import { Pool } from "../../host/pool.ts";
import type { Threads } from "../../host/threads.ts";
import type { Engine } from "../../movegen/engine.ts";
import { resultPoints } from "../../rules/ending.ts";
import { bagSize, endgameOpponentRack, type Position, unseenTiles } from "../../rules/position.ts";
import { RACK_SIZE } from "../../rules/rack.ts";
import { leadOf } from "../../rules/turn.ts";
import { type Limit, Stopwatch } from "../limit.ts";
import type { TaskParameters } from "./crew.ts";
import { solveEndgame } from "./endgame_driver.ts";
import { type SolverGround, solverGround, Stopped, TABLE_BYTES } from "./endgame_kernel.ts";
import { solvePreEndgame } from "./pre_endgame/driver.ts";
import type { Solution, SolvedMove, SolveOptions } from "./solution.ts";
import type { SolverJob, SolverReply, Tasks } from "./solver_worker.ts";

export type { Solution, SolvedMove, SolveOptions };

export const MAX_BAG_WITHOUT_LIMIT = 2;
export const MAX_BAG = 6;

/** More would add little but memory. */
const MOST_THREADS = 32;

type SolverPool = Pool<SolverGround, SolverJob, SolverReply>;

/** Searches to the end of the game, from positions with few tiles in the bag or none. */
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
      const solve = bagSize(position) === 0 ? solveEndgame : solvePreEndgame;
      return await solve(position, options, {
        engine: this.#ground.engine,
        threads: Math.min(this.#pool.threads, MOST_THREADS),
        watch,
        run: (limit, name, ...parameters) => this.#run(limit, name, ...parameters),
      });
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

  /** Each position's stop flag stands for it as a client of the threads. */
  async #run<Name extends keyof Tasks>(
    limit: Limit,
    name: Name,
    ...parameters: TaskParameters<Name>
  ): Promise<ReturnType<Tasks[Name]>> {
    const reply = await this.#pool.run({ name, parameters, limit }, limit.stop);
    if (reply === "stopped") throw new Stopped();
    return reply.result as ReturnType<Tasks[Name]>;
  }
}

function checkSolvable(position: Position, seconds: number): void {
  const bag = bagSize(position);
  if (bag > MAX_BAG) {
    throw new InputError(
      `The bag has ${bag} tiles, and at most ${MAX_BAG} can be solved; use analyse or sim instead`,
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
  const results = deals ?? [{ chance: 1, points: resultPoints(leadOf(position) + value) }];
  return [0, 1, 2].map((wanted) =>
    sum(results.map(({ chance, points }) => points === wanted ? chance : 0))
  );
}
