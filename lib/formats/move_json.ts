// A position's moves as the bytes of JSON. Making a record of each move and handing those to
// JSON.stringify gives the same bytes, but takes several times as long as finding the moves.
import type { RatedMove } from "../movegen/generator.ts";
import { POINT } from "../movegen/leave_table.ts";
import { MAX_BOARD_SIZE } from "../rules/layout.ts";
import { type Play, PLAYED_THROUGH } from "../rules/move.ts";
import { formatCoordinate } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import type { Rack } from "../rules/rack.ts";
import { BLANK, BLANKED, formatTiles, MAX_LETTERS, type TileSet } from "../rules/tiles.ts";
import { moveRecord } from "./move_record.ts";

const encoder = new TextEncoder();
const WORD_BYTES = 4;

/** Texts of up to four bytes, each written by one store. */
class ShortTexts {
  readonly #words: Int32Array;
  readonly #lengths: Uint8Array;

  constructor(count: number, textOf: (index: number) => string) {
    const bytes = new Uint8Array(count * WORD_BYTES);
    this.#words = new Int32Array(bytes.buffer);
    this.#lengths = new Uint8Array(count).map((_, index) =>
      encoder.encodeInto(textOf(index), bytes.subarray(index * WORD_BYTES)).written
    );
  }

  /** Like each `put`, it writes at `end`, perhaps with some bytes too many, and returns the new end. */
  put(view: DataView, end: number, index: number): number {
    view.setInt32(end, this.#words[index], true);
    return end + this.#lengths[index];
  }
}

/** Up to 24 characters of ASCII, eight to a store. Such bytes never make a NaN, which might change. */
class Phrase {
  readonly #floats = new Float64Array(3);
  readonly #length: number;

  constructor(text: string) {
    this.#length = encoder.encodeInto(text, new Uint8Array(this.#floats.buffer)).written;
  }

  put(view: DataView, end: number): number {
    view.setFloat64(end, this.#floats[0], true);
    view.setFloat64(end + 8, this.#floats[1], true);
    view.setFloat64(end + 16, this.#floats[2], true);
    return end + this.#length;
  }
}

const START = new Phrase(',{"move":"');
const SCORE = new Phrase('","kind":"play","score":');
const LEAVE = new Phrase(',"leave":"');
const EQUITY = new Phrase('","equity":-');

/** Numbers below this are in the tables. */
const SMALL = 1000;
/** More than the record of a play takes. */
const PLAY_ROOM = 256;
const CLOSE = "}".charCodeAt(0);

export class MoveJson {
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  #tileSet?: TileSet;
  /** Absent if a tile has several characters, whose spelling can depend on the next. */
  #tiles?: { played: ShortTexts; held: ShortTexts };
  readonly #wholes = new ShortTexts(SMALL, String);
  readonly #fractions = new ShortTexts(POINT, (rest) => `${rest / POINT}`.slice(1));
  readonly #coordinates = new ShortTexts(2 * MAX_BOARD_SIZE ** 2, (index) => {
    const [row, column] = [Math.floor(index / 2 / MAX_BOARD_SIZE), (index >> 1) % MAX_BOARD_SIZE];
    return `${formatCoordinate({ row, column, down: index % 2 === 1 })} `;
  });
  /** By tile, how many of the play's have yet to be left out of its leave. */
  readonly #used = new Int32Array(MAX_LETTERS + 1);

  /**
   * A line with the record's other fields, and as its `moves` the `moveRecord` of each of `count`
   * moves, at least one. The bytes last until the next call.
   */
  line(
    { moves: _, ...record }: Record<string, unknown>,
    position: Position,
    count: number,
    moveAt: (index: number) => RatedMove,
  ): Uint8Array {
    if (position.rules.tiles !== this.#tileSet) this.#spell(position.rules.tiles);
    const opening = this.#putText(0, JSON.stringify({ ...record, moves: 0 }).slice(0, -2));
    let end = opening;
    for (let index = 0; index < count; index++) {
      const rated = moveAt(index);
      const { move, score, equity } = rated;
      end = move.kind === "play" && this.#tiles && Math.max(score, Math.abs(equity)) < SMALL
        ? this.#putPlay(end, position.rack, move, score, Math.round(equity * POINT))
        : this.#putText(end, `,${JSON.stringify(moveRecord(position, rated))}`);
    }
    end = this.#putText(end, "]}\n");
    // In place of the first move's comma.
    encoder.encodeInto("[", this.#bytes.subarray(opening));
    return this.#bytes.subarray(0, end);
  }

  #spell(set: TileSet): void {
    const spelled = (zero?: string): ShortTexts =>
      new ShortTexts(2 * BLANKED, (tile) => formatTiles(set, [tile], zero));
    const isPlain = set.letters.every((letter) =>
      JSON.stringify(letter).length === 3 && letter.toLowerCase().length === 1
    );
    this.#tileSet = set;
    this.#tiles = isPlain ? { played: spelled("."), held: spelled() } : undefined;
  }

  #putPlay(end: number, rack: Rack, play: Play, score: number, equity: number): number {
    this.#makeRoom(end + PLAY_ROOM);
    const { played, held } = this.#tiles!;
    const { row, column, down, tiles } = play;
    const view = this.#view;
    const used = this.#used;
    end = START.put(view, end);
    end = this.#coordinates.put(view, end, 2 * (row * MAX_BOARD_SIZE + column) + +down);
    for (let at = 0; at < tiles.length; at++) {
      const tile = tiles[at];
      end = played.put(view, end, tile);
      used[tile & BLANKED ? BLANK : tile] += +(tile !== PLAYED_THROUGH);
    }
    end = LEAVE.put(view, this.#wholes.put(view, SCORE.put(view, end), score));
    for (let at = 0; at < rack.length; at++) {
      // No branch, since which tiles are kept cannot be predicted.
      const isUsed = +(used[rack[at]] > 0);
      used[rack[at]] -= isUsed;
      end += (held.put(view, end, rack[at]) - end) * (1 - isUsed);
    }
    const size = Math.abs(equity) | 0;
    end = this.#wholes.put(view, EQUITY.put(view, end) - +(equity >= 0), size / POINT | 0);
    end = this.#fractions.put(view, end, size % POINT);
    view.setUint8(end, CLOSE);
    return end + 1;
  }

  #putText(end: number, text: string): number {
    this.#makeRoom(end + 3 * text.length);
    return end + encoder.encodeInto(text, this.#bytes.subarray(end)).written;
  }

  #makeRoom(size: number): void {
    if (size <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * size);
    larger.set(this.#bytes);
    [this.#bytes, this.#view] = [larger, new DataView(larger.buffer)];
  }
}
