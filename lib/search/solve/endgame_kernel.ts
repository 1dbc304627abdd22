// The host's side of the endgame kernel, whose source is in kernel/.
import { clamp } from "../../base/numbers.ts";
import { KERNEL_BUILD } from "../../host/environment.ts";
import type { Loan } from "../../host/loans.ts";
import { borrowRationed } from "../../host/rations.ts";
import { TABLE_BYTES } from "../../host/room.ts";
import { compileKernel, scratchBytes } from "../../host/shared_memory.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { type Address, type BoardKernel, startKernel } from "../../movegen/kernel.ts";
import { passesLeft } from "../../rules/lull.ts";
import { type Move, PASS } from "../../rules/move.ts";
import { resolvePlay } from "../../rules/notation.ts";
import type { Tile } from "../../rules/tiles.ts";
import { isReached, type Limit } from "../limit.ts";
import {
  COUNT_BYTE,
  DECIDING_PASSES,
  INFINITE,
  MOVE_BYTES,
  MOVE_DOWN,
  MOVE_LINE,
  PROOF_DEPTH,
  PROVEN,
  SHOWN_BAG,
  SHOWN_BYTES,
  SHOWN_OTHER_RACK,
  SHOWN_RACK,
  STOPPED,
} from "./kernel_layout.ts";
import { type Continuation, continuation, type OpenPosition } from "./open_position.ts";

export { DECIDING_PASSES, INFINITE, TABLE_BYTES };

const GUESSING_DEPTH = 2;

interface Kernel extends BoardKernel {
  shownTiles: Address;
  shownMove: Address;
  placeTable(address: number, bytes: number): void;
  setLimits(deadline: number, stopFlag: number): void;
  readShown(passesLeft: number, passLimit: number): void;
  searchShown(depth: number, alpha: number, beta: number, chooses: boolean): number;
  searchShownMove(score: number, depth: number, alpha: number, beta: number): number;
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

/** `table` is the address of `TABLE_BYTES` zeroed bytes. */
export async function solverGround(engine: Engine, table: number): Promise<SolverGround> {
  const module = await compileKernel(new URL(KERNEL_BUILD, import.meta.url));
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
  readonly #move: Uint8Array;
  #shown?: OpenPosition;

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
    this.#move = new Uint8Array(
      engine.memory.buffer,
      this.#kernel.shownMove.value,
      MOVE_BYTES,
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
    this.#shown = undefined;
    this.#show(position, depth);
    return this.#valued(this.#kernel.searchShown(depth, alpha, beta, false));
  }

  /** A move that the search finds best, or worth at least `beta`. One must beat `alpha`. */
  choose(position: OpenPosition, depth: number, alpha: number, beta: number): Move {
    this.#shown = undefined;
    this.#show(position, depth);
    this.#valued(this.#kernel.searchShown(depth, alpha, beta, true));
    const filled = [...this.#move.subarray(0, position.board.layout.size)];
    const start = filled.findIndex(Boolean);
    if (start < 0) return PASS;
    const [line, down] = [this.#move[MOVE_LINE], this.#move[MOVE_DOWN] !== 0];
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

  /** The same with nothing guessed. */
  proveMove(after: Continuation, alpha: number, beta: number, guess?: number): number {
    return this.#closeIn((...window) => this.searchMove(after, ...window), alpha, beta, guess);
  }

  /**
   * As `searchMove`, but far quicker for many moves of one `position` object in a row. With depth 0
   * the value is guessed from the plays that both sides have before the move.
   */
  searchIn(
    position: OpenPosition,
    rated: RatedMove,
    depth: number,
    alpha: number,
    beta: number,
  ): Valued {
    const { move, score } = rated;
    // The kernel counts only the deciding passes: enough to value a position, but not its pass.
    if (move.kind !== "play") {
      return this.searchMove(continuation(position, rated), depth, alpha, beta);
    }
    this.#show(position, depth);
    this.#move.fill(0);
    this.#move.set(move.tiles, move.down ? move.row : move.column);
    this.#move[MOVE_LINE] = move.down ? move.column : move.row;
    this.#move[MOVE_DOWN] = Number(move.down);
    return this.#valued(this.#kernel.searchShownMove(score, depth, alpha, beta));
  }

  /** The same with nothing guessed. */
  proveIn(
    position: OpenPosition,
    move: RatedMove,
    alpha: number,
    beta: number,
    guess?: number,
  ): number {
    return this.#closeIn(
      (...window) => this.searchIn(position, move, ...window),
      alpha,
      beta,
      guess,
    );
  }

  /** Proves one bound after another, starting at `guess`: each costs far less than a value. */
  #closeIn(
    search: (depth: number, alpha: number, beta: number) => Valued,
    alpha: number,
    beta: number,
    guess: number = beta - alpha > 2 ? search(GUESSING_DEPTH, alpha, beta).value : beta,
  ): number {
    let [lower, upper] = [-INFINITE, INFINITE];
    for (let step = 0; lower < upper && lower < beta && upper > alpha; step++) {
      const target = clamp(guess, Math.max(lower, alpha) + 1, Math.min(upper, beta));
      const { value, proven } = search(PROOF_DEPTH, target - 1, target);
      if (!proven) throw this.isStopped ? new Stopped() : new Crowded();
      if (value >= target) lower = value;
      else upper = value;
      const stride = Math.min(2 ** step >> 1, upper - lower >> 1);
      guess = value >= target ? lower + stride : upper - stride + 1;
    }
    return lower >= beta ? lower : upper;
  }

  #show(position: OpenPosition, depth: number): void {
    if (depth > 1) this.checkStop();
    this.#kernel.setLimits(this.limit.deadline, this.limit.stop.byteOffset);
    if (position === this.#shown) return;
    const { rules, board, racks, bag } = this.#shown = position;
    this.#tiles.fill(0);
    this.#showTiles(SHOWN_RACK, racks[0]);
    this.#showTiles(SHOWN_OTHER_RACK, racks[1]);
    this.#showTiles(SHOWN_BAG, bag);
    this.#squares.set(board.squares);
    this.#kernel.readShown(
      clamp(passesLeft(rules, position), 1, DECIDING_PASSES),
      Math.min(DECIDING_PASSES, passesLeft(rules, { scorelessTurns: 0, passes: 0 })),
    );
  }

  #showTiles(start: number, tiles: readonly Tile[]): void {
    for (let at = 0; at < tiles.length; at++) this.#tiles[start + at] = tiles.at(-1 - at)!;
    this.#tiles[start + COUNT_BYTE] = tiles.length;
  }

  #valued(value: number): Valued {
    const outcome = this.#kernel.lastOutcome();
    if (outcome === STOPPED) throw new Stopped();
    return { value, proven: outcome === PROVEN };
  }
}
