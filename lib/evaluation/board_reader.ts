// The host's side of the kernel that reads a board's prospects, whose source is in kernel/.
import { compileKernel } from "../host/shared_memory.ts";
import type { Engine } from "../movegen/engine.ts";
import { type Address, type BoardKernel, startKernel } from "../movegen/kernel.ts";
import { POINTS_SCALE, SORTED_VECTOR_LENGTH } from "../movegen/kernel_layout.ts";
import { type Board, liftPlay, placePlay } from "../rules/board.ts";
import type { Move } from "../rules/move.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { BLANK } from "../rules/tiles.ts";
import {
  BOARD_FEATURES,
  MOVER,
  OPPONENT,
  OUTLOOK_BYTES,
  OUTLOOK_DRAWS,
  OUTLOOK_HAS_BLANK,
  OUTLOOK_LETTERS,
  OUTLOOK_POINTS,
  OUTLOOK_WORDS,
} from "./kernel_layout.ts";
import { planeShapeOf } from "./planes.ts";

interface Kernel extends BoardKernel {
  outlooks: Address;
  poolShares: Address;
  boardSums: Address;
  boardFeatures: Address;
  planes: Address;
  poolCounts: Address;
  pinShownBoard(): void;
  foreseePlay(lane: number, start: number, length: number): void;
  findForeseenHooks(): void;
  drawShownBoard(poolSize: number): void;
  startProspects(): void;
  readShownBoard(isNewPool: boolean, isNewOpponent: boolean, isNewMover: boolean): void;
}

/** A player's next rack: these tiles, and so many more from the pool. */
export interface Outlook {
  readonly held: Rack;
  readonly draws: number;
}

let compiled: Promise<WebAssembly.Module> | undefined;
const readers = new WeakMap<Engine, BoardReader>();

export class BoardReader {
  /** What `read` last returned, as the features give it. */
  readonly features: Float32Array;
  readonly #kernel: Kernel;
  readonly #points: readonly number[];
  /** In the kernel's memory. Its count of tiles is not kept. */
  readonly #shown: Board;
  readonly #shares: Float32Array;
  readonly #outlookPoints: Int16Array[];
  readonly #outlookFacts: Int32Array[];
  readonly #sums: Float32Array;
  readonly #counts: Int32Array;
  readonly #planes: Uint8Array;
  /** By points, the share of the pool. */
  readonly #poolPoints: Float64Array;
  /** By count of draws: the mean points of the highest tile drawn, the next, and so on. */
  readonly #typicalPoints = new Float64Array((RACK_SIZE + 1) * SORTED_VECTOR_LENGTH);
  /** The counts for which those are known, a bit each. */
  #slicedCounts = 0;
  /** By player, the outlook that the kernel has with this pool. */
  readonly #outlooks: (Outlook | undefined)[] = [undefined, undefined];
  #isNewPool = true;

  /** This thread's reader for the engine. */
  static async open(engine: Engine): Promise<BoardReader> {
    const module = await (compiled ??= compileKernel(new URL("./kernel.wasm", import.meta.url)));
    if (!readers.has(engine)) {
      readers.set(engine, new BoardReader(startKernel(module, engine), engine));
    }
    return readers.get(engine)!;
  }

  private constructor(kernel: Kernel, { memory: { buffer }, rules }: Engine) {
    const { tiles, layout } = rules;
    const [planes, size] = planeShapeOf(rules);
    const outlooks = [OPPONENT, MOVER].map((player) =>
      kernel.outlooks.value + player * OUTLOOK_BYTES
    );
    kernel.startProspects();
    this.#kernel = kernel;
    this.#points = tiles.points;
    this.#poolPoints = new Float64Array(Math.max(...tiles.points) + 1);
    const squares = new Uint8Array(buffer, kernel.shownSquares.value, size * size);
    this.#shown = { layout, squares, tileCount: 0 };
    this.#shares = new Float32Array(buffer, kernel.poolShares.value, tiles.letters.length);
    this.#outlookPoints = outlooks.map((address) =>
      new Int16Array(buffer, address + 4 * OUTLOOK_POINTS, SORTED_VECTOR_LENGTH)
    );
    this.#outlookFacts = outlooks.map((address) => new Int32Array(buffer, address, OUTLOOK_WORDS));
    this.#sums = new Float32Array(buffer, kernel.boardSums.value, BOARD_FEATURES);
    this.features = new Float32Array(buffer, kernel.boardFeatures.value, BOARD_FEATURES);
    this.#counts = new Int32Array(buffer, kernel.poolCounts.value, tiles.letters.length);
    this.#planes = new Uint8Array(buffer, kernel.planes.value, planes * size * size);
  }

  setBoard(board: Board): void {
    this.#shown.squares.set(board.squares);
  }

  /** A hint that these moves are to be read, each on the board that is set. */
  foresee(moves: readonly { readonly move: Move }[]): void {
    const shown = this.#shown;
    this.#kernel.pinShownBoard();
    for (const { move } of moves) {
      if (move.kind !== "play") continue;
      const { row, column, down, tiles } = move;
      placePlay(shown, move);
      if (down) this.#kernel.foreseePlay(shown.layout.size + column, row, tiles.length);
      else this.#kernel.foreseePlay(row, column, tiles.length);
      liftPlay(shown, move);
    }
    this.#kernel.findForeseenHooks();
  }

  /** By tile, how many are unseen. */
  setPool(counts: readonly number[], size: number): void {
    const poolPoints = this.#poolPoints.fill(0);
    this.#isNewPool = true;
    this.#slicedCounts = 0;
    this.#outlooks[OPPONENT] = this.#outlooks[MOVER] = undefined;
    for (let tile = 0; tile < counts.length; tile++) {
      this.#shares[tile] = Math.max(0, counts[tile]) / size;
      poolPoints[this.#points[tile]] += this.#shares[tile];
    }
  }

  /**
   * The sums behind the features after a move on the board that is set, which last until the next
   * call. It is quicker with an outlook that is the very one of the last call, and is unchanged.
   */
  read(move: Move, opponent: Outlook, mover: Outlook): Float32Array {
    const isNewOpponent = opponent !== this.#outlooks[OPPONENT];
    const isNewMover = mover !== this.#outlooks[MOVER];
    if (isNewOpponent) this.#show(OPPONENT, opponent);
    if (isNewMover) this.#show(MOVER, mover);
    if (move.kind === "play") placePlay(this.#shown, move);
    this.#kernel.readShownBoard(this.#isNewPool, isNewOpponent, isNewMover);
    this.#isNewPool = false;
    if (move.kind === "play") liftPlay(this.#shown, move);
    return this.#sums;
  }

  /**
   * The planes but for those of the last plays, which last until the next call. `pool` is, by tile,
   * how many there are to draw from. This sets the board.
   */
  draw(board: Board, opponent: Outlook, mover: Outlook, pool: readonly number[]): Uint8Array {
    let poolSize = 0;
    for (let tile = 0; tile < pool.length; tile++) {
      poolSize += this.#counts[tile] = Math.max(0, pool[tile]);
    }
    this.setBoard(board);
    this.#showFacts(OPPONENT, opponent);
    this.#showFacts(MOVER, mover);
    this.#kernel.drawShownBoard(poolSize);
    return this.#planes;
  }

  #show(player: number, outlook: Outlook): void {
    const { held, draws } = outlook;
    const points = this.#outlookPoints[player];
    const first = draws * SORTED_VECTOR_LENGTH;
    if ((this.#slicedCounts >> draws & 1) === 0) this.#slice(draws, first);
    for (let at = 0; at < points.length; at++) points[at] = this.#typicalPoints[first + at];
    for (let count = 0; count < held.length; count++) {
      const value = this.#points[held[count]] * POINTS_SCALE;
      let at = draws + count;
      for (; at > 0 && points[at - 1] < value; at--) points[at] = points[at - 1];
      points[at] = value;
    }
    this.#showFacts(player, outlook);
    this.#outlooks[player] = outlook;
  }

  #showFacts(player: number, { held, draws }: Outlook): void {
    this.#outlooks[player] = undefined;
    let letters = 0;
    for (const tile of held) if (tile !== BLANK) letters |= 1 << tile - 1;
    const facts = this.#outlookFacts[player];
    facts[OUTLOOK_LETTERS] = letters;
    facts[OUTLOOK_DRAWS] = draws;
    facts[OUTLOOK_HAS_BLANK] = Number(held[0] === BLANK);
  }

  /** Cuts the pool, highest tiles first, into equal slices, and notes the mean points of each. */
  #slice(count: number, first: number): void {
    const means = this.#typicalPoints;
    this.#slicedCounts |= 1 << count;
    for (let slice = 0; slice < count; slice++) means[first + slice] = 0;
    for (let points = this.#poolPoints.length - 1, from = 0; points > 0; points--) {
      if (this.#poolPoints[points] === 0) continue;
      const to = from + count * this.#poolPoints[points];
      for (let slice = Math.floor(from); slice < Math.min(to, count); slice++) {
        means[first + slice] += (Math.min(to, slice + 1) - Math.max(from, slice)) * points *
          POINTS_SCALE;
      }
      from = to;
    }
  }
}
