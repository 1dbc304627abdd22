// The host's side of the endgame kernel, whose source is in kernel/.
import { InputError } from "../../base/errors.ts";
import { clamp } from "../../base/numbers.ts";
import { borrowRationed, type Loan } from "../../host/loans.ts";
import { compileKernel } from "../../host/shared_memory.ts";
import type { Engine } from "../../movegen/engine.ts";
import { type Address, type BoardKernel, startKernel } from "../../movegen/kernel.ts";
import { passesLeft } from "../../rules/turn.ts";
import { isReached, type Limit } from "../limit.ts";
import type { Continuation, OpenPosition } from "./open_position.ts";

const SCRATCH_BYTES = 19 * 2 ** 20;
export const TABLE_BYTES = 64 * 2 ** 20;

/** Beyond any value. */
export const INFINITE = 20_000;

/** When both have passed, the first faces the same choice again, so more rounds change no value. */
export const DECIDING_PASSES = 2;

/** In the order of the outcomes in kernel/negamax.as.ts. */
const OUTCOMES = ["guessed", "proven", "stopped", "cache-filled"] as const;

/** A search that fills the cache of plays in fewer nodes than this will never get anywhere. */
const FEWEST_NODES_A_CACHE = 8;

interface Kernel extends BoardKernel {
  shownTiles: Address;
  placeTable(address: number, bytes: number): void;
  setLimits(deadline: number, stopFlag: number): void;
  searchShown(
    passesLeft: number,
    passLimit: number,
    depth: number,
    alpha: number,
    beta: number,
  ): number;
  lastOutcome(): number;
  nodesSearched(): number;
}

/** What the threads that solve with one engine share. Plain data, so it can cross to a worker. */
export interface SolverGround {
  readonly engine: Engine;
  readonly module: WebAssembly.Module;
  /** The address of `TABLE_BYTES` for the transposition table. */
  readonly table: number;
}

export interface Valued {
  readonly value: number;
  /** Nothing was guessed. */
  readonly proven: boolean;
}

/** Thrown through a search when its time is up, or it is told to stop. */
export class Stopped extends Error {}

let compiled: Promise<WebAssembly.Module> | undefined;

/** `table` is the address of `TABLE_BYTES` zeroed bytes. */
export async function solverGround(engine: Engine, table: number): Promise<SolverGround> {
  const module = await (compiled ??= compileKernel(new URL("./kernel.wasm", import.meta.url)));
  return { engine, module, table };
}

/** One thread's searches. */
export class Searcher {
  readonly ground: SolverGround;
  /** Searches of depth 1 are let through, so that there is always an answer. */
  limit!: Limit;
  readonly #scratch: Loan;
  readonly #kernel: Kernel;
  readonly #squares: Uint8Array;
  readonly #tiles: Uint8Array;

  /** Waits while so many threads are solving that the memory has no room for another. */
  static async open(ground: SolverGround): Promise<Searcher> {
    return new Searcher(ground, await borrowRationed(ground.engine.memory, SCRATCH_BYTES));
  }

  private constructor(ground: SolverGround, scratch: Loan) {
    const { engine, module, table } = ground;
    this.ground = ground;
    this.#scratch = scratch;
    this.#kernel = startKernel<Kernel>(module, engine, scratch);
    this.#kernel.placeTable(table, TABLE_BYTES);
    this.#squares = new Uint8Array(engine.memory.buffer, this.#kernel.shownSquares.value);
    this.#tiles = new Uint8Array(engine.memory.buffer, this.#kernel.shownTiles.value, 24);
  }

  [Symbol.dispose](): void {
    this.#scratch[Symbol.dispose]();
  }

  get nodes(): number {
    return this.#kernel.nodesSearched();
  }

  get isStopped(): boolean {
    return isReached(this.limit);
  }

  checkStop(): void {
    if (this.isStopped) throw new Stopped();
  }

  /** Fails soft: a value of `alpha` or less is an upper bound, and of `beta` or more a lower. */
  search(position: OpenPosition, depth: number, alpha: number, beta: number): Valued {
    const kernel = this.#kernel;
    const { rules, board, racks, bag } = position;
    if (depth > 1) this.checkStop();
    this.#tiles.fill(0);
    for (const [index, tiles] of [...racks, bag].entries()) {
      for (let at = 0; at < tiles.length; at++) this.#tiles[8 * index + at] = tiles.at(-1 - at)!;
      this.#tiles[8 * index + 7] = tiles.length;
    }
    this.#squares.set(board.squares);
    kernel.setLimits(this.limit.deadline, this.limit.stop.byteOffset);
    for (let attempt = 0;; attempt++) {
      const { nodes } = this;
      const value = kernel.searchShown(
        clamp(passesLeft(rules, position), 1, DECIDING_PASSES),
        Math.min(DECIDING_PASSES, passesLeft(rules, { scorelessTurns: 0, passes: 0 })),
        depth,
        alpha,
        beta,
      );
      const outcome = OUTCOMES[kernel.lastOutcome()];
      if (outcome === "stopped" && depth > 1) throw new Stopped();
      if (outcome === "stopped") continue;
      if (outcome !== "cache-filled") return { value, proven: outcome === "proven" };
      if (attempt > 0 && this.nodes - nodes < FEWEST_NODES_A_CACHE) {
        throw new InputError("The position has too many moves to solve");
      }
    }
  }

  /** The value, for its player, of a move that led to `after`. */
  searchMove(after: Continuation, depth: number, alpha: number, beta: number): Valued {
    const { gain, position } = after;
    if (!position) return { value: gain, proven: true };
    const { value, proven } = this.search(position, depth, gain - beta, gain - alpha);
    return { value: gain - value, proven };
  }

  /** The same, deepened until nothing is guessed. */
  proveMove(after: Continuation, alpha: number, beta: number): number {
    for (let depth = 2;; depth = deeper(depth)) {
      const { value, proven } = this.searchMove(after, depth, alpha, beta);
      if (proven) return value;
    }
  }
}

/** Few lines are long, so later rounds of deepening take larger steps. */
export function deeper(depth: number): number {
  return depth + Math.ceil(depth / 4);
}
