import { borrow, type Loan } from "../host/loans.ts";
import { type Board, EMPTY } from "../rules/board.ts";
import { type Move, PASS, PLAYED_THROUGH } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, mayExchange, type Position } from "../rules/position.ts";
import type { Rack } from "../rules/rack.ts";
import { pointsOf, type Tile } from "../rules/tiles.ts";
import type { Engine } from "./engine.ts";
import { type Kernel, startKernel } from "./kernel.ts";
import {
  ANY_MARGIN,
  COLUMN_SHIFT,
  DOWN_SHIFT,
  EXCHANGE_PLACE,
  MOVE_BYTES,
  MOVE_EQUITY,
  MOVE_PLACE,
  MOVE_SCORE,
  MOVE_TILES,
  MOVE_WORDS,
  PLACE_MASK,
  ROW_SHIFT,
  TILE_COUNT_SHIFT,
} from "./kernel_layout.ts";
import { type LeaveTable, POINT } from "./leave_table.ts";
import { COUNTERS, switchOf, type Work } from "./tuning.ts";

/** A move with its worth at a glance. */
export interface RatedMove {
  /** What to play. */
  readonly move: Move;
  /** What it scores now. */
  readonly score: number;
  /** Score, leave and adjustments, in points. */
  readonly equity: number;
}

/** A pass ranks below every other move, whatever this number. */
export const RATED_PASS: RatedMove = { move: PASS, score: 0, equity: -1000 };

const FIRST_CAPACITY = 4096;
/** For more than this, listing every move takes less memory than making room for so many. */
const MOST_KEPT_IN_ORDER = 2 ** 18;
const NO_LEAVES = 0;

const generators = new WeakMap<Engine, MoveGenerator>();

/** This thread's generator for the engine. Players that share it share its work on the board. */
export function generatorOf(engine: Engine): MoveGenerator {
  if (!generators.has(engine)) generators.set(engine, new MoveGenerator(engine));
  return generators.get(engine)!;
}

/**
 * Finds moves by static equity, best first, in one fixed order. Any position may follow any other,
 * but it is fastest when each board differs little from the last.
 */
export class MoveGenerator {
  readonly #engine: Engine;
  readonly #kernel: Kernel;
  readonly #squares: Uint8Array;
  readonly #rack: Uint8Array;
  readonly #switchedOff: number;
  #list: Int32Array = new Int32Array();
  #listLoan!: Loan;
  #siblings: readonly Board[] = [];

  /** Takes memory for good, so prefer `generatorOf`. */
  constructor(engine: Engine) {
    this.#engine = engine;
    this.#kernel = startKernel(engine.kernel, engine);
    this.#squares = new Uint8Array(this.#kernel.scratchBuffer, this.#kernel.shownSquares.value);
    this.#rack = new Uint8Array(this.#kernel.scratchBuffer, this.#kernel.shownRack.value);
    this.#switchedOff = engine.switchedOff.reduce((bits, name) => bits | switchOf(name), 0);
    this.#growList(FIRST_CAPACITY);
  }

  /** The move with the highest static equity. */
  best(position: Position, leaves: LeaveTable = this.#engine.leaves): RatedMove {
    const count = this.#search(position, leaves, 1, Infinity, this.#switchedOff);
    return count === 0 ? RATED_PASS : this.listed(0, position.board);
  }

  /** The best `count` moves. The pass is among them only if there are too few others. */
  top(position: Position, count: number, leaves: LeaveTable = this.#engine.leaves): RatedMove[] {
    const found = count > MOST_KEPT_IN_ORDER
      ? Math.min(count, this.listAll(position, leaves))
      : this.#search(position, leaves, count, Infinity, this.#switchedOff);
    const moves = this.#moves(found, position.board);
    if (found < count) moves.push(RATED_PASS);
    return moves;
  }

  /** Of the best `count` moves, those at most `margin` points behind the first. */
  within(
    position: Position,
    count: number,
    margin: number,
    leaves: LeaveTable = this.#engine.leaves,
  ): RatedMove[] {
    const found = this.#search(
      position,
      leaves,
      Math.min(count, FIRST_CAPACITY),
      margin,
      this.#switchedOff,
    );
    const lowest = this.#list[MOVE_EQUITY] - Math.floor(margin * POINT);
    let near = 0;
    while (near < found && this.#list[near * MOVE_WORDS + MOVE_EQUITY] >= lowest) near++;
    return near === 0 ? [RATED_PASS] : this.#moves(near, position.board);
  }

  /** Every play and exchange, then the pass. */
  all(position: Position, leaves: LeaveTable = this.#engine.leaves): RatedMove[] {
    const moves = this.#moves(this.listAll(position, leaves), position.board);
    moves.push(RATED_PASS);
    return moves;
  }

  /** Lists every play and exchange, best first, for `listed` to read, and returns their count. */
  listAll(position: Position, leaves: LeaveTable = this.#engine.leaves): number {
    return this.#searchUnbounded(position, leaves, Infinity, this.#plainSearch());
  }

  /** The moves that tie for the highest score, with that as their equity. */
  topScoring(position: Position): RatedMove[] {
    const count = this.#searchUnbounded(position, undefined, 0, this.#switchedOff);
    return count > 0 ? this.#moves(count, position.board) : [RATED_PASS];
  }

  /** A hint that many of the boards to come add a few plays to this one, as rollouts do. */
  pin(board: Board): void {
    this.#squares.set(board.squares);
    this.#kernel.pinShownBoard();
    this.#siblings = [];
  }

  /**
   * Pins the board, with at most `MOST_SIBLINGS` that each add one move to it, until the next pin.
   * @internal
   */
  pinSiblings(board: Board, siblings: readonly Board[]): void {
    this.pin(board);
    this.#siblings = siblings;
    siblings.forEach(({ squares }, index) => {
      this.#squares.set(squares);
      this.#kernel.addSibling(index);
    });
  }

  /**
   * The rack's best move on each sibling, or nothing where that takes a search of its own.
   * @internal
   */
  bestOnSiblings(rack: Rack): (RatedMove | undefined)[] {
    const { rules, leaves, wordMap } = this.#engine;
    if (wordMap[0] === 0 || this.#switchedOff !== 0) return [];
    const kernel = this.#kernel;
    this.#showRack(rack);
    kernel.valueLeavesBy(leaves.values.byteOffset, false, 0);
    kernel.switchOff(0);
    kernel.takeSiblingsRack(rack.length, wordMap[0]);
    return this.#siblings.map((board, index) => {
      const bag = bagSize({ rules, board });
      if (bag === 0 || board.tileCount === 0) return undefined;
      kernel.startList(this.#listLoan.address, 1, ANY_MARGIN);
      const count = kernel.searchSibling(index, mayExchange({ rules, board }) ? bag : 0);
      return count === 0 ? RATED_PASS : this.listed(0, board);
    });
  }

  /**
   * A hint that the next board adds a few plays to this sibling.
   * @internal
   */
  returnToSibling(index: number): void {
    if (index < this.#siblings.length) this.#kernel.returnToSibling(index);
  }

  /** Totals since the generator was made. */
  work(): Work {
    const buffer = this.#kernel.scratchBuffer;
    const counts = new BigUint64Array(buffer, this.#kernel.counters.value, COUNTERS.length);
    return Object.fromEntries(COUNTERS.map((name, index) => [name, Number(counts[index])])) as Work;
  }

  /** Bounds prune nothing when every move is wanted, so they pay only through the word map. */
  #plainSearch(): number {
    return this.#switchedOff | (this.#engine.wordMap[0] === 0 ? switchOf("shadow") : 0);
  }

  #searchUnbounded(
    position: Position,
    leaves: LeaveTable | undefined,
    margin: number,
    switchedOff: number,
  ): number {
    for (;;) {
      const capacity = this.#list.length / MOVE_WORDS;
      const found = this.#search(position, leaves, capacity, margin, switchedOff);
      if (found < capacity) return found;
      this.#growList(8 * capacity);
    }
  }

  /** Without leaves, a move's equity is its bare score. */
  #search(
    position: Position,
    leaves: LeaveTable | undefined,
    capacity: number,
    margin: number,
    switchedOff: number,
  ): number {
    const { board, rack, rules } = position;
    const kernel = this.#kernel;
    while (this.#list.length < capacity * MOVE_WORDS) {
      this.#growList(8 * this.#list.length / MOVE_WORDS);
    }
    this.#squares.set(board.squares);
    this.#showRack(rack);
    const bag = bagSize(position);
    if (!leaves) kernel.valueLeavesBy(NO_LEAVES, false, 0);
    else if (bag > 0) kernel.valueLeavesBy(leaves.values.byteOffset, false, 0);
    else {
      const opponentPoints = pointsOf(rules.tiles, endgameOpponentRack(position));
      kernel.valueLeavesBy(NO_LEAVES, true, opponentPoints);
    }
    kernel.switchOff(switchedOff);
    kernel.startList(this.#listLoan.address, capacity, Math.min(margin * POINT, ANY_MARGIN));
    const mostExchanged = mayExchange(position) ? bag : 0;
    return kernel.generate(rack.length, mostExchanged, !!leaves, this.#engine.wordMap[0]);
  }

  #showRack(rack: Rack): void {
    for (let held = 0; held < rack.length; held++) this.#rack[held] = rack[held];
  }

  #growList(capacity: number): void {
    const { memory } = this.#engine;
    this.#listLoan?.[Symbol.dispose]();
    this.#listLoan = borrow(memory, capacity * MOVE_BYTES);
    this.#list = new Int32Array(memory.buffer, this.#listLoan.address, capacity * MOVE_WORDS);
  }

  #moves(count: number, board: Board): RatedMove[] {
    const moves: RatedMove[] = [];
    for (let index = 0; index < count; index++) moves.push(this.listed(index, board));
    return moves;
  }

  /** The first moves of the last search, as kernel_layout.ts lays them out. */
  listedBytes(count: number): Uint8Array {
    return new Uint8Array(this.#list.buffer, this.#list.byteOffset, count * MOVE_BYTES);
  }

  /** A move of the last search, which was on this board. */
  listed(index: number, { squares, layout: { size } }: Board): RatedMove {
    const list = this.#list;
    const start = index * MOVE_WORDS;
    const place = list[start + MOVE_PLACE];
    const isExchange = place >= EXCHANGE_PLACE;
    const row = place >> ROW_SHIFT & PLACE_MASK;
    const column = place >> COLUMN_SHIFT & PLACE_MASK;
    const down = (place >> DOWN_SHIFT & 1) === 1;
    const tiles = new Array<Tile>(place & PLACE_MASK);
    let unplaced = place >> TILE_COUNT_SHIFT & PLACE_MASK;
    const step = down ? size : 1;
    const alwaysPlaced = isExchange ? -1 : 0;
    // A mask takes the place of a branch on each square, which no processor could foresee.
    for (let at = 0, square = row * size + column; at < tiles.length; at++, square += step) {
      const isPlaced = (squares[square] ^ EMPTY) - 1 >> 31 | alwaysPlaced;
      unplaced += isPlaced;
      const tile = list[start + MOVE_TILES + (unplaced >> 2)] >> 8 * (unplaced & 3) & 255;
      tiles[at] = tile & isPlaced | PLAYED_THROUGH & ~isPlaced;
    }
    return {
      move: isExchange ? { kind: "exchange", tiles } : { kind: "play", row, column, down, tiles },
      score: list[start + MOVE_SCORE],
      equity: list[start + MOVE_EQUITY] / POINT,
    };
  }
}
