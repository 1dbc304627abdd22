// The host's side of the kernel that reads a board's prospects, whose source is in kernel/.
import { compileKernel } from "../host/shared_memory.ts";
import type { Engine } from "../movegen/engine.ts";
import { type Address, type BoardKernel, startKernel } from "../movegen/kernel.ts";
import { POINTS_SCALE, SORTED_VECTOR_LENGTH } from "../movegen/kernel_layout.ts";
import type { Board } from "../rules/board.ts";
import type { Rack } from "../rules/rack.ts";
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
  boardFeatures: Address;
  planes: Address;
  poolCounts: Address;
  pinShownBoard(): void;
  drawShownBoard(poolSize: number): void;
  readShownBoard(): void;
}

/** A player's next rack: these tiles, and so many more from the pool. */
export interface Outlook {
  readonly held: Rack;
  readonly draws: number;
}

let compiled: Promise<WebAssembly.Module> | undefined;
const readers = new WeakMap<Engine, BoardReader>();

export class BoardReader {
  readonly #kernel: Kernel;
  readonly #points: readonly number[];
  readonly #squares: Uint8Array;
  readonly #shares: Float32Array;
  readonly #outlookPoints: Int16Array[];
  readonly #outlookFacts: Int32Array[];
  readonly #features: Float32Array;
  readonly #counts: Int32Array;
  readonly #planes: Uint8Array;
  /** By points, the share of the pool. */
  readonly #poolPoints: Float64Array;
  /** The mean points of the highest tile drawn, the next, and so on. */
  readonly #typicalPoints = new Float64Array(SORTED_VECTOR_LENGTH);

  /** This thread's reader for the engine. */
  static async open(engine: Engine): Promise<BoardReader> {
    const module = await (compiled ??= compileKernel(new URL("./kernel.wasm", import.meta.url)));
    if (!readers.has(engine)) {
      readers.set(engine, new BoardReader(startKernel(module, engine), engine));
    }
    return readers.get(engine)!;
  }

  private constructor(kernel: Kernel, { memory: { buffer }, rules }: Engine) {
    const { tiles } = rules;
    const [planes, size] = planeShapeOf(rules);
    const outlooks = [OPPONENT, MOVER].map((player) =>
      kernel.outlooks.value + player * OUTLOOK_BYTES
    );
    this.#kernel = kernel;
    this.#points = tiles.points;
    this.#poolPoints = new Float64Array(Math.max(...tiles.points) + 1);
    this.#squares = new Uint8Array(buffer, kernel.shownSquares.value);
    this.#shares = new Float32Array(buffer, kernel.poolShares.value, tiles.letters.length);
    this.#outlookPoints = outlooks.map((address) =>
      new Int16Array(buffer, address + 4 * OUTLOOK_POINTS, SORTED_VECTOR_LENGTH)
    );
    this.#outlookFacts = outlooks.map((address) => new Int32Array(buffer, address, OUTLOOK_WORDS));
    this.#features = new Float32Array(buffer, kernel.boardFeatures.value, BOARD_FEATURES);
    this.#counts = new Int32Array(buffer, kernel.poolCounts.value, tiles.letters.length);
    this.#planes = new Uint8Array(buffer, kernel.planes.value, planes * size * size);
  }

  /** A hint that the boards to come each add one play to this one. */
  pin(board: Board): void {
    this.#squares.set(board.squares);
    this.#kernel.pinShownBoard();
  }

  /** By tile, how many are unseen. */
  setPool(counts: readonly number[], size: number): void {
    const poolPoints = this.#poolPoints.fill(0);
    for (let tile = 0; tile < counts.length; tile++) {
      this.#shares[tile] = Math.max(0, counts[tile]) / size;
      poolPoints[this.#points[tile]] += this.#shares[tile];
    }
  }

  /** The features, which last until the next call. */
  read(board: Board, opponent: Outlook, mover: Outlook): Float32Array {
    this.#squares.set(board.squares);
    this.#show(OPPONENT, opponent);
    this.#show(MOVER, mover);
    this.#kernel.readShownBoard();
    return this.#features;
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
    this.#squares.set(board.squares);
    this.#showFacts(OPPONENT, opponent);
    this.#showFacts(MOVER, mover);
    this.#kernel.drawShownBoard(poolSize);
    return this.#planes;
  }

  #show(player: number, outlook: Outlook): void {
    const { held, draws } = outlook;
    const points = this.#outlookPoints[player];
    const typical = this.#slices(draws);
    for (let at = 0; at < points.length; at++) points[at] = typical[at];
    for (let count = 0; count < held.length; count++) {
      const value = this.#points[held[count]] * POINTS_SCALE;
      let at = draws + count;
      for (; at > 0 && points[at - 1] < value; at--) points[at] = points[at - 1];
      points[at] = value;
    }
    this.#showFacts(player, outlook);
  }

  #showFacts(player: number, { held, draws }: Outlook): void {
    let letters = 0;
    for (const tile of held) if (tile !== BLANK) letters |= 1 << tile - 1;
    const facts = this.#outlookFacts[player];
    facts[OUTLOOK_LETTERS] = letters;
    facts[OUTLOOK_DRAWS] = draws;
    facts[OUTLOOK_HAS_BLANK] = Number(held[0] === BLANK);
  }

  /** Cuts the pool, highest tiles first, into equal slices, and gives the mean points of each. */
  #slices(count: number): Float64Array {
    const means = this.#typicalPoints;
    for (let slice = 0; slice < means.length; slice++) means[slice] = 0;
    for (let points = this.#poolPoints.length - 1, from = 0; points > 0; points--) {
      if (this.#poolPoints[points] === 0) continue;
      const to = from + count * this.#poolPoints[points];
      for (let slice = Math.floor(from); slice < Math.min(to, count); slice++) {
        means[slice] += (Math.min(to, slice + 1) - Math.max(from, slice)) * points * POINTS_SCALE;
      }
      from = to;
    }
    return means;
  }
}
