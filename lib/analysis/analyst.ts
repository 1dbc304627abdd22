// The searches for one engine, each set up when it is first needed.
import { type Model, openModel } from "../evaluation/model.ts";
import { openWinTable, type WinTable } from "../evaluation/win_table.ts";
import { Pool } from "../host/pool.ts";
import type { Threads } from "../host/threads.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import type { Position } from "../rules/position.ts";
import type { Rack } from "../rules/rack.ts";
import { STANDARD_RULES } from "../rules/rules.ts";
import { deadlineIn, type Limit, secondsUntil, Stopwatch } from "../search/limit.ts";
import { horizonOf } from "../search/sim/horizon.ts";
import { type SimOptions, Simulator } from "../search/sim/simulator.ts";
import type { SimTally } from "../search/sim/tally.ts";
import type { SolverGround } from "../search/solve/endgame_kernel.ts";
import type { Solution, SolveOptions } from "../search/solve/solution.ts";
import { Solver } from "../search/solve/solver.ts";
import type { Trap } from "../search/solve/trap.ts";
import type {
  Groundwork,
  GroundworkJob,
  GroundworkTasks,
  Listing,
  Prior,
} from "./groundwork_worker.ts";
import type { Draw } from "./luck/draws.ts";

/** What an analyst is given in place of opening its own. */
export interface Equipment {
  /** Our own if absent. */
  readonly winTable?: WinTable;
  /** `shippedModelFor` if absent. Without a model, the win table judges. */
  openModel?(engine: Engine): Model | undefined | Promise<Model | undefined>;
  /** For analysts on several threads that are to share one transposition table. */
  readonly ground?: SolverGround;
}

export interface InferenceBudget {
  readonly particles: number;
  readonly turns?: number;
  readonly seed: number;
  /** Of the search that the inference is for. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
}

/** The most of a search's time that inference may take. */
const INFERENCE_SHARE = 0.3;

type GroundworkPool = Pool<Groundwork, GroundworkJob, unknown>;

/** What rates positions short of the end. */
interface Judging {
  readonly hasModel: boolean;
  readonly rater: GroundworkPool;
  readonly simulator: Simulator;
}

/** It reads the lexicon through the move generator, so it suits any English one. */
export async function shippedModelFor(engine: Engine): Promise<Model | undefined> {
  const { tiles, layout, variant } = engine.rules;
  const suits = tiles.name === STANDARD_RULES.tiles.name &&
    layout.name === STANDARD_RULES.layout.name && variant === STANDARD_RULES.variant;
  return suits && engine.wordMap[0] !== 0 ? await openModel(engine) : undefined;
}

export class Analyst {
  readonly engine: Engine;
  readonly #threads: Threads;
  readonly #equipment: Equipment;
  readonly #plain: GroundworkPool;
  readonly #opened = new DisposableStack();
  #wordMap?: Promise<void>;
  #judging?: Promise<Judging>;
  #solver?: Promise<Solver>;

  constructor(engine: Engine, threads: Threads, equipment: Equipment = {}) {
    this.engine = engine;
    this.#threads = threads;
    this.#equipment = equipment;
    this.#plain = this.#poolOf({ engine });
  }

  get threads(): number {
    return this.#threads.count;
  }

  list(position: Position, top: number, sort: "equity" | "score"): Promise<Listing> {
    return run(this.#plain, "list", position, top, sort);
  }

  /** Nothing if the history tells nothing, or there was no time. */
  async infer(position: Position, budget: InferenceBudget): Promise<Rack[] | undefined> {
    const { seconds = Infinity, signal, ...options } = budget;
    using watch = new Stopwatch(this.engine, INFERENCE_SHARE * seconds, signal);
    return await run(this.#plain, "infer", position, { ...options, limit: watch.limit });
  }

  /** Loads the word map and the model, if that is still to do, and says what will judge. */
  async prepare(): Promise<"network" | "win-table"> {
    await (this.#wordMap ??= this.engine.wordMap[0] === 0
      ? run(this.#plain, "loadWordMap")
      : Promise.resolve());
    return (await this.#judge()).hasModel ? "network" : "win-table";
  }

  async rate(
    position: Position,
    count: number,
    named: readonly RatedMove[],
    limit: Limit,
  ): Promise<Prior[]> {
    return await run((await this.#judge()).rater, "rate", position, count, named, limit);
  }

  /** Of each draw, as a chance of winning. */
  async luck(draws: readonly Draw[], seed: readonly number[]): Promise<number[]> {
    return await run((await this.#judge()).rater, "luck", draws, seed);
  }

  async simulate(
    position: Position,
    candidates: readonly RatedMove[],
    options: SimOptions,
  ): Promise<SimTally[]> {
    const deadline = deadlineIn(options.seconds);
    const { simulator } = await this.#judge();
    return await simulator.simulate(position, candidates, {
      ...options,
      seconds: secondsUntil(deadline),
    });
  }

  async solve(position: Position, options: SolveOptions): Promise<Solution> {
    return await (await (this.#solver ??= this.#openSolver())).solve(position, options);
  }

  trap(position: Position, favourite: RatedMove, limit: Limit): Promise<Trap | undefined> {
    return run(this.#plain, "trap", position, favourite, limit);
  }

  /** Only once no search is under way. */
  [Symbol.dispose](): void {
    this.#opened.dispose();
  }

  #judge(): Promise<Judging> {
    return this.#judging ??= this.#openJudging();
  }

  async #openJudging(): Promise<Judging> {
    const { engine } = this;
    const { openModel = shippedModelFor } = this.#equipment;
    const winTable = this.#equipment.winTable ?? await openWinTable();
    const model = await openModel(engine);
    const simulator = new Simulator(
      { engine, winTable, horizon: model && horizonOf(model) },
      this.#threads,
    );
    return {
      hasModel: model !== undefined,
      rater: this.#poolOf({ engine, winTable, model }),
      simulator: this.#opened.use(simulator),
    };
  }

  async #openSolver(): Promise<Solver> {
    const { ground } = this.#equipment;
    return this.#opened.use(
      ground ? new Solver(ground, this.#threads) : await Solver.open(this.engine, this.#threads),
    );
  }

  #poolOf(groundwork: Groundwork): GroundworkPool {
    const worker = new URL("./groundwork_worker.ts", import.meta.url);
    return this.#opened.use(new Pool(worker, groundwork, this.#threads));
  }
}

/** Each job is a client of its own, so that none waits behind another. */
function run<Name extends keyof GroundworkTasks>(
  pool: GroundworkPool,
  name: Name,
  ...parameters: Parameters<GroundworkTasks[Name]>
): Promise<Awaited<ReturnType<GroundworkTasks[Name]>>> {
  return pool.run({ name, parameters }, {}) as Promise<Awaited<ReturnType<GroundworkTasks[Name]>>>;
}
