// Solves endgames and pre-endgames, on as many threads as it is given.
import { InputError } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { Pool } from "../base/pool.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { sameMove } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position, unseenTiles } from "../rules/position.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import type { EndgameTask, Ranking } from "./endgame.ts";
import { type SolverGround, solverGround, Stopped } from "./endgame_kernel.ts";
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

async function run<Name extends keyof Tasks>(
  pool: SolverPool,
  deadline: number,
  name: Name,
  ...parameters: After<Parameters<Tasks[Name]>>
): Promise<ReturnType<Tasks[Name]>> {
  const reply = await pool.run({ name, parameters, deadline });
  if (reply === "stopped") throw new Stopped();
  return reply.result as ReturnType<Tasks[Name]>;
}

export class Solver {
  readonly #ground: SolverGround;
  readonly #here: SolverPool;
  readonly #pool: SolverPool;

  /** With `threads`, long searches leave the caller's thread free. Without, they run on it. */
  static async open(engine: Engine, threads?: number): Promise<Solver> {
    return new Solver(await solverGround(engine), threads);
  }

  /** Solvers on one ground share its table. */
  constructor(ground: SolverGround, threads?: number) {
    const worker = new URL("./solver_worker.ts", import.meta.url);
    this.#ground = ground;
    this.#here = new Pool(worker, ground, 1);
    this.#pool = threads
      ? new Pool(worker, ground, Math.min(threads, MOST_THREADS), { background: true })
      : this.#here;
  }

  /** One position at a time. */
  async solve(position: Position, options: SolveOptions = {}): Promise<Solution> {
    const { top = 1, seconds = Infinity, signal, reporter = SILENT } = options;
    const deadline = Date.now() + 1000 * seconds;
    checkSolvable(position, seconds);
    const isEndgame = bagSize(position) === 0;
    const open = openPosition(position, isEndgame ? endgameOpponentRack(position) : []);
    const moves = movesOf(this.#ground.engine, open);
    const named = (options.named ?? []).map((rated) => {
      const index = moves.findIndex(({ move }) => sameMove(move, rated.move));
      return index >= 0 ? index : moves.push(rated) - 1;
    });
    const obey = (): void => this.#stop(signal?.aborted ?? false);
    obey();
    signal?.addEventListener("abort", obey);
    try {
      if (!isEndgame) {
        return await this.#solvePreEndgame(
          { ...position, history: [] },
          moves,
          top,
          named,
          deadline,
          reporter,
        );
      }
      const ranking = await this.#rank({ position: open, moves, top, named }, deadline, obey);
      const solved: SolvedMove[] = [];
      for (const { index, value } of ranking.moves) {
        const line = options.withoutLines ? undefined : await run(
          this.#here,
          deadline,
          "bestLine",
          open,
          moves[index],
          ranking.exact ? value : undefined,
        );
        solved.push({ rated: moves[index], value, line });
      }
      return { moves: solved, exact: ranking.exact };
    } finally {
      signal?.removeEventListener("abort", obey);
    }
  }

  [Symbol.dispose](): void {
    this.#stop(true);
    this.#pool[Symbol.dispose]();
  }

  #stop(stops: boolean): void {
    Atomics.store(this.#ground.stop, 0, Number(stops));
  }

  async #rank(task: EndgameTask, deadline: number, resume: () => void): Promise<Ranking> {
    const { threads } = this.#pool;
    const alone = this.#pool === this.#here
      ? deadline
      : Math.min(deadline, Date.now() + ALONE_MILLISECONDS);
    const first = await run(this.#here, alone, "rankMoves", task, 0);
    if (first.exact || alone === deadline) return first;
    const rankings = await Promise.all(Array.from({ length: threads }, async (_, thread) => {
      const ranking = await run(this.#pool, deadline, "rankMoves", task, thread / threads);
      if (ranking.exact) this.#stop(true);
      return ranking;
    }));
    resume();
    return [...rankings, first].sort((a, b) => +b.exact - +a.exact || b.depth - a.depth)[0];
  }

  async #solvePreEndgame(
    position: Position,
    moves: readonly RatedMove[],
    top: number,
    named: readonly number[],
    deadline: number,
    reporter: Reporter,
  ): Promise<Solution> {
    const { moves: assessed, exact } = await rankPreEndgame({
      position,
      moves,
      top,
      named,
      reporter,
      threads: this.#pool.threads,
      run: (task) => run(this.#pool, deadline, "valueDeals", task),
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
