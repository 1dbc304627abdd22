// Every move of a position as the bytes of JSON. Making a record of each move and handing those to
// JSON.stringify gives the same bytes, but takes several times as long as finding the moves.
import { compileKernel, createSharedMemory, growTo } from "../host/shared_memory.ts";
import { type MoveGenerator, RATED_PASS } from "../movegen/generator.ts";
import {
  COLUMN_SHIFT,
  DOWN_SHIFT,
  MOVE_BYTES,
  PLACE_MASK,
  ROW_SHIFT,
} from "../movegen/kernel_layout.ts";
import { POINT } from "../movegen/leave_table.ts";
import { formatCoordinate } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { formatTiles, type TileSet } from "../rules/tiles.ts";
import * as layout from "./kernel_layout.ts";
import { moveRecord } from "./move_record.ts";

const encoder = new TextEncoder();

const PHRASES = [
  [layout.BEFORE_MOVE, layout.PHRASE_SLOT, '{"move":"'],
  [layout.BEFORE_SCORE, layout.LONG_SLOT, '","kind":"play","score":'],
  [layout.AFTER_EXCHANGE, layout.LONG_SLOT, '","kind":"exchange","score":'],
  [layout.BEFORE_LEAVE, layout.PHRASE_SLOT, ',"leave":"'],
  [layout.BEFORE_EQUITY, layout.PHRASE_SLOT, '","equity":'],
] as const;

type PutMoves = (
  end: number,
  count: number,
  rackSize: number,
  boardSize: number,
  hasCapitals: boolean,
) => number;

export class MoveJson {
  readonly #memory = createSharedMemory();
  readonly #putMoves: PutMoves;
  #bytes = new Uint8Array(this.#memory.buffer);
  #tileSet?: TileSet;
  #isPlain = false;
  #hasCapitals = false;

  static async open(): Promise<MoveJson> {
    return new MoveJson(await compileKernel(new URL("./kernel.wasm", import.meta.url)));
  }

  private constructor(kernel: WebAssembly.Module) {
    const { exports } = new WebAssembly.Instance(kernel, { env: { memory: this.#memory } });
    this.#putMoves = exports.putMoves as PutMoves;
    this.#makeRoom(layout.LIST);
    for (const [slot, size, text] of PHRASES) this.#fillTable(slot, 1, () => text, size);
    this.#fillTable(layout.FIRST_GROUPS, layout.GROUP, String);
    this.#fillTable(
      layout.LATER_GROUPS,
      layout.GROUP,
      (group) => `${layout.GROUP + group}`.slice(1),
    );
    this.#fillTable(layout.FRACTIONS, POINT, (rest) => `${rest / POINT}},`.slice(1));
    this.#fillTable(layout.COORDINATES, layout.COORDINATE_CODES, (code) => {
      const field = (shift: number): number => code << DOWN_SHIFT >> shift & PLACE_MASK;
      const start = { row: field(ROW_SHIFT), column: field(COLUMN_SHIFT), down: code % 2 === 1 };
      return `${formatCoordinate(start)} `;
    });
  }

  /**
   * A line with the record's other fields, and as its `moves` the `moveRecord` of each move that
   * `generator.all` gives. The bytes last until the next call.
   */
  line(
    { moves: _, ...record }: Record<string, unknown>,
    position: Position,
    generator: MoveGenerator,
  ): Uint8Array {
    const { rack, board, rules } = position;
    if (rules.tiles !== this.#tileSet) this.#spell(rules.tiles);
    if (!this.#isPlain) {
      const moves = generator.all(position).map((rated) => moveRecord(position, rated));
      return encoder.encode(`${JSON.stringify({ ...record, moves })}\n`);
    }
    const opening = JSON.stringify({ ...record, moves: [] }).slice(0, -"]}".length);
    const count = generator.listAll(position);
    const start = layout.LIST + count * MOVE_BYTES;
    this.#makeRoom(start + 3 * opening.length + (count + 1) * layout.MOVE_ROOM);
    this.#bytes.set(generator.listedBytes(count), layout.LIST);
    this.#bytes.set(rack, layout.RACK);
    this.#bytes.set(board.squares, layout.SQUARES);
    const end = this.#putMoves(
      this.#put(start, opening),
      count,
      rack.length,
      board.layout.size,
      this.#hasCapitals,
    );
    const closing = `${JSON.stringify(moveRecord(position, RATED_PASS))}]}\n`;
    return this.#bytes.subarray(start, this.#put(end, closing));
  }

  /** The spelling of a tile of several characters can depend on the next, so those have no table. */
  #spell(set: TileSet): void {
    this.#tileSet = set;
    this.#isPlain = set.letters.every((letter) =>
      JSON.stringify(letter).length === 3 && letter.toLowerCase().length === 1
    );
    if (!this.#isPlain) return;
    this.#fillTable(
      layout.PLAYED_TILES,
      layout.TILE_CODES,
      (tile) => formatTiles(set, [tile], "."),
    );
    this.#fillTable(layout.HELD_TILES, layout.TILE_CODES, (tile) => formatTiles(set, [tile]));
    this.#hasCapitals = /^.[A-Z]{1,26}$/.test(set.letters.join(""));
    if (this.#hasCapitals) this.#put(layout.CAPITALS + 1, set.letters.slice(1).join(""));
  }

  /** The texts are encoded together, since each call of the encoder is slow. */
  #fillTable(
    table: number,
    count: number,
    textOf: (index: number) => string,
    size: number = layout.SHORT_SLOT,
  ): void {
    const texts = Array.from({ length: count }, (_, index) => `${textOf(index)}\0`);
    const [bytes, encoded] = [this.#bytes, encoder.encode(texts.join(""))];
    for (let at = 0, slot = table; at < encoded.length; at++, slot += size) {
      let length = 0;
      while (encoded[at] !== 0) bytes[slot + length++] = encoded[at++];
      bytes[slot + size - 1] = length;
    }
  }

  #put(end: number, text: string): number {
    return end + encoder.encodeInto(text, this.#bytes.subarray(end)).written;
  }

  #makeRoom(size: number): void {
    if (size <= this.#bytes.length) return;
    growTo(this.#memory, size);
    this.#bytes = new Uint8Array(this.#memory.buffer);
  }
}
