// The host's side of the kernel that describes a board, whose source is in kernel/.
import { InputError } from "../base/errors.ts";
import { KERNEL_BUILD } from "../host/environment.ts";
import { compileKernel } from "../host/shared_memory.ts";
import type { Engine } from "../movegen/engine.ts";
import { type Address, type BoardKernel, startKernel } from "../movegen/kernel.ts";
import { PLAYABLE_OFFSET } from "../movegen/kernel_layout.ts";
import type { Board } from "../rules/board.ts";
import type { Move } from "../rules/move.ts";
import { bagSize, type Position } from "../rules/position.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { FEATURES } from "./columns.ts";
import {
  CANDIDATE_BYTES,
  CANDIDATE_LANE,
  CANDIDATE_LENGTH,
  CANDIDATE_START,
  CANDIDATE_TILES,
  HELD_BYTES,
  MOST_CANDIDATES,
  MOVER,
  NO_LANE,
  OPPONENT,
  ROW_LEAVE_VALUE,
  ROW_UNSEEN,
} from "./kernel_layout.ts";
import { planeShapeOf } from "./planes.ts";

interface Kernel extends BoardKernel {
  setCounts: Address;
  poolCounts: Address;
  shownHeld: Address;
  candidates: Address;
  row: Address;
  rowFacts: Address;
  planes: Address;
  useLeaves(leaves: number, playable: number, tilesInSet: number): void;
  startProspects(): void;
  startPosition(own: number, theirs: number, bagSize: number, poolSize: number): void;
  startCandidates(count: number): number;
  describeNext(): number;
  drawShownBoard(
    poolSize: number,
    theirs: number,
    theirDraws: number,
    own: number,
    ownDraws: number,
  ): void;
}

/** A player's next rack: these tiles, and so many more from the pool. */
export interface Outlook {
  readonly held: Rack;
  readonly draws: number;
}

const readers = new WeakMap<Engine, BoardReader>();

export class BoardReader {
  /**
   * Of the move that `next` gave: the columns of the bag, the tiles played, the leave, the pool and
   * the board. The others are 0.
   */
  readonly row: Float32Array;
  readonly #engine: Engine;
  readonly #kernel: Kernel;
  readonly #size: number;
  readonly #squares: Uint8Array;
  readonly #held: Uint8Array;
  readonly #candidates: Uint8Array;
  readonly #facts: Float64Array;
  readonly #counts: Int32Array;
  readonly #planes: Uint8Array;

  /** This thread's reader for the engine. */
  static async open(engine: Engine): Promise<BoardReader> {
    const module = await compileKernel(new URL(KERNEL_BUILD, import.meta.url));
    if (!readers.has(engine)) {
      readers.set(engine, new BoardReader(startKernel(module, engine), engine));
    }
    return readers.get(engine)!;
  }

  private constructor(kernel: Kernel, engine: Engine) {
    const buffer = kernel.scratchBuffer;
    const { rules } = engine;
    const { counts } = rules.tiles;
    const [planes, size] = planeShapeOf(rules);
    kernel.startProspects();
    new Int32Array(buffer, kernel.setCounts.value).set(counts);
    this.#engine = engine;
    this.#kernel = kernel;
    this.#size = size;
    this.#squares = new Uint8Array(buffer, kernel.shownSquares.value);
    this.#held = new Uint8Array(buffer, kernel.shownHeld.value);
    this.#candidates = new Uint8Array(
      buffer,
      kernel.candidates.value,
      MOST_CANDIDATES * CANDIDATE_BYTES,
    );
    this.row = new Float32Array(buffer, kernel.row.value, FEATURES);
    this.#facts = new Float64Array(buffer, kernel.rowFacts.value, 2);
    this.#counts = new Int32Array(buffer, kernel.poolCounts.value, counts.length);
    this.#planes = new Uint8Array(buffer, kernel.planes.value, planes * size * size);
  }

  /** The engine must have its word map. */
  setPosition(position: Position): void {
    const { rules: { tiles }, board, rack, opponentRack } = position;
    const { leaves, wordMap } = this.#engine;
    this.#show(board, opponentRack, rack);
    this.#kernel.useLeaves(leaves.values.byteOffset, wordMap[0] + PLAYABLE_OFFSET, tiles.total);
    const poolSize = Math.max(1, tiles.total - board.tileCount - rack.length);
    this.#kernel.startPosition(rack.length, opponentRack.length, bagSize(position), poolSize);
  }

  /** Takes as many of the position's moves as it can, from `first` on, and returns their count. */
  setMoves(moves: readonly { readonly move: Move }[], first: number): number {
    const count = Math.min(MOST_CANDIDATES, moves.length - first);
    const bytes = this.#candidates;
    for (let index = 0, at = 0; index < count; index++, at += CANDIDATE_BYTES) {
      const { move } = moves[first + index];
      if (move.kind === "play") {
        bytes[at + CANDIDATE_LANE] = move.down ? this.#size + move.column : move.row;
        bytes[at + CANDIDATE_START] = move.down ? move.row : move.column;
      } else bytes[at + CANDIDATE_LANE] = NO_LANE;
      bytes[at + CANDIDATE_LENGTH] = 0;
      if (move.kind === "pass") continue;
      const { tiles } = move;
      bytes[at + CANDIDATE_LENGTH] = tiles.length;
      for (let each = 0; each < tiles.length; each++) {
        bytes[at + CANDIDATE_TILES + each] = tiles[each];
      }
    }
    if (this.#kernel.startCandidates(count)) return count;
    throw new InputError("A move to rate does not fit the board");
  }

  /** Describes one more of the moves that were taken, and returns its place among them. */
  next(): number {
    return this.#kernel.describeNext();
  }

  /** Of that move, in points, while the bag has tiles. */
  get leaveValue(): number {
    return this.#facts[ROW_LEAVE_VALUE];
  }

  /** After that move and its draw: the tiles in the bag and on the mover's rack. */
  get unseenByOpponent(): number {
    return this.#facts[ROW_UNSEEN];
  }

  /**
   * The planes but for those of the last plays, which last until the next call. `pool` is, by tile,
   * how many there are to draw from.
   */
  draw(board: Board, opponent: Outlook, mover: Outlook, pool: readonly number[]): Uint8Array {
    let poolSize = 0;
    for (let tile = 0; tile < pool.length; tile++) {
      poolSize += this.#counts[tile] = Math.max(0, pool[tile]);
    }
    this.#show(board, opponent.held, mover.held);
    this.#kernel.drawShownBoard(
      poolSize,
      opponent.held.length,
      opponent.draws,
      mover.held.length,
      mover.draws,
    );
    return this.#planes;
  }

  #show(board: Board, theirs: Rack, own: Rack): void {
    if (Math.max(theirs.length, own.length) > RACK_SIZE) {
      throw new InputError(`A rack has more than ${RACK_SIZE} tiles`);
    }
    this.#squares.set(board.squares);
    for (let at = 0; at < theirs.length; at++) this.#held[OPPONENT * HELD_BYTES + at] = theirs[at];
    for (let at = 0; at < own.length; at++) this.#held[MOVER * HELD_BYTES + at] = own[at];
  }
}
