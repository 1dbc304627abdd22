// The host's side of the endgame kernel, whose source is in kernel/.
import { clamp } from "../../base/numbers.ts";
import { borrowRationed, type Loan } from "../../host/loans.ts";
import { TABLE_BYTES } from "../../host/room.ts";
import { scratchBytes } from "../../host/scratch.ts";
import { compileKernel } from "../../host/shared_memory.ts";
import type { Engine } from "../../movegen/engine.ts";
import { type Address, type BoardKernel, startKernel } from "../../movegen/kernel.ts";
import { type Move, PASS } from "../../rules/move.ts";
import { resolvePlay } from "../../rules/notation.ts";
import type { Tile } from "../../rules/tiles.ts";
import { passesLeft } from "../../rules/turn.ts";
import { isReached, type Limit } from "../limit.ts";
import {
  CHOSEN_BYTES,
  CHOSEN_DOWN,
  CHOSEN_LINE,
  COUNT_BYTE,
  INFINITE,
  PROOF_DEPTH,
  PROVEN,
  SHOWN_BAG,
  SHOWN_BYTES,
  SHOWN_OTHER_RACK,
  SHOWN_RACK,
  STOPPED,
} from "./kernel_layout.ts";
import type { Continuation, OpenPosition } from "./open_position.ts";

export { INFINITE, TABLE_BYTES };

/** When both have passed, the first faces the same choice again, so more rounds change no value. */
export const DECIDING_PASSES = 2;

const GUESSING_DEPTH = 2;

interface Kernel extends BoardKernel {
  shownTiles: Address;
  chosenMove: Address;
  placeTable(address: number, bytes: number): void;
  setLimits(deadline: number, stopFlag: number): void;
  searchShown(
    passesLeft: number,
    passLimit: number,
    depth: number,
    alpha: number,
    beta: number,
    chooses: boolean,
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

/** Thrown where a proof would need more moves than there is room to list. */
export class Crowded extends Stopped {}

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
  readonly #chosen: Uint8Array;

  /** Waits while so many threads are solving that the memory has no room for another. */
  static async open(ground: SolverGround): Promise<Searcher> {
    const { engine: { memory }, module } = ground;
    return new Searcher(ground, await borrowRationed(memory, scratchBytes(module, memory)));
  }

  private constructor(ground: SolverGround, scratch: Loan) {
    const { engine, module, table } = ground;
    this.ground = ground;
    this.#scratch = scratch;
    this.#kernel = startKernel<Kernel>(module, engine, scratch);
    this.#kernel.placeTable(table, TABLE_BYTES);
    this.#squares = new Uint8Array(engine.memory.buffer, this.#kernel.shownSquares.value);
    this.#tiles = new Uint8Array(engine.memory.buffer, this.#kernel.shownTiles.value, SHOWN_BYTES);
    this.#chosen = new Uint8Array(
      engine.memory.buffer,
      this.#kernel.chosenMove.value,
      CHOSEN_BYTES,
    );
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

  /**
   * Fails soft: a value of `alpha` or less is an upper bound, and of `beta` or more a lower. The
   * best moves are searched to `depth`, and worse ones less far.
   */
  search(position: OpenPosition, depth: number, alpha: number, beta: number): Valued {
    return this.#search(position, depth, alpha, beta, false);
  }

  /** A move that the search finds best, or worth at least `beta`. One must beat `alpha`. */
  choose(position: OpenPosition, depth: number, alpha: number, beta: number): Move {
    this.#search(position, depth, alpha, beta, true);
    const filled = [...this.#chosen.subarray(0, position.board.layout.size)];
    const start = filled.findIndex(Boolean);
    if (start < 0) return PASS;
    const [line, down] = [this.#chosen[CHOSEN_LINE], this.#chosen[CHOSEN_DOWN] !== 0];
    const [row, column] = down ? [start, line] : [line, start];
    const tiles = filled.slice(start, filled.findLastIndex(Boolean) + 1);
    return resolvePlay(position.board, { kind: "play", row, column, down, tiles });
  }

  /** The value, for its player, of a move that led to `after`. */
  searchMove(after: Continuation, depth: number, alpha: number, beta: number): Valued {
    const { gain, position } = after;
    if (!position) return { value: gain, proven: true };
    const { value, proven } = this.search(position, depth, gain - beta, gain - alpha);
    return { value: gain - value, proven };
  }

  /**
   * The same with nothing guessed. It closes in on the value by proving bounds, each of which costs
   * less the further it is from the truth, starting from `guess`.
   */
  proveMove(after: Continuation, alpha: number, beta: number, guess?: number): number {
    let [lower, upper] = [-INFINITE, INFINITE];
    guess ??= beta - alpha > 2 ? this.searchMove(after, GUESSING_DEPTH, alpha, beta).value : beta;
    for (let step = 0; lower < upper && lower < beta && upper > alpha; step++) {
      const target = clamp(guess, Math.max(lower, alpha) + 1, Math.min(upper, beta));
      const { value, proven } = this.searchMove(after, PROOF_DEPTH, target - 1, target);
      if (!proven) throw this.isStopped ? new Stopped() : new Crowded();
      if (value >= target) lower = value;
      else upper = value;
      const stride = Math.min(2 ** step >> 1, upper - lower >> 1);
      guess = value >= target ? lower + stride : upper - stride + 1;
    }
    return lower >= beta ? lower : upper;
  }

  #search(
    position: OpenPosition,
    depth: number,
    alpha: number,
    beta: number,
    chooses: boolean,
  ): Valued {
    const kernel = this.#kernel;
    const { rules, board, racks, bag } = position;
    if (depth > 1) this.checkStop();
    this.#tiles.fill(0);
    this.#showTiles(SHOWN_RACK, racks[0]);
    this.#showTiles(SHOWN_OTHER_RACK, racks[1]);
    this.#showTiles(SHOWN_BAG, bag);
    this.#squares.set(board.squares);
    kernel.setLimits(this.limit.deadline, this.limit.stop.byteOffset);
    const value = kernel.searchShown(
      clamp(passesLeft(rules, position), 1, DECIDING_PASSES),
      Math.min(DECIDING_PASSES, passesLeft(rules, { scorelessTurns: 0, passes: 0 })),
      Math.min(depth, PROOF_DEPTH),
      alpha,
      beta,
      chooses,
    );
    const outcome = kernel.lastOutcome();
    if (outcome === STOPPED) throw new Stopped();
    return { value, proven: outcome === PROVEN };
  }

  #showTiles(start: number, tiles: readonly Tile[]): void {
    for (let at = 0; at < tiles.length; at++) {
      this.#tiles[start + at] = tiles[tiles.length - 1 - at];
    }
    this.#tiles[start + COUNT_BYTE] = tiles.length;
  }
}
