// Racks and moves as .slog stores them. English tiles only: A to Z, then the blank.
import { InputError } from "../../base/errors.ts";
import { type Board, EMPTY, tileAt } from "../../rules/board.ts";
import { type Move, PASS, PLAYED_THROUGH } from "../../rules/move.ts";
import { type Rack, RACK_SIZE, rackOf } from "../../rules/rack.ts";
import { BLANK, BLANKED, letterOf, type Tile } from "../../rules/tiles.ts";

export const RACK_BYTES = 8;
export const MOVE_BYTES = 16;

const LETTERS = 26;
const [RACK_BLANK, RACK_EMPTY, UNPLAYED_BLANK] = [26, 27, 53];
const KINDS = ["play", "exchange", "pass"] as const;
const [KIND, ACROSS, LANE, COUNT, GLYPHS, MASK, SCORE] = [0, 1, 2, 3, 4, 12, 14];

function blanksLast(rack: Rack): Rack {
  if (rack[0] !== BLANK) return rack;
  return [...rack.filter((tile) => tile !== BLANK), ...rack.filter((tile) => tile === BLANK)];
}

export function writeRack(bytes: Uint8Array, at: number, rack: Rack): void {
  const tiles = blanksLast(rack);
  for (let held = 0; held < RACK_SIZE; held++) {
    const tile = tiles[held];
    bytes[at + held] = held >= tiles.length ? RACK_EMPTY : tile === BLANK ? RACK_BLANK : tile - 1;
  }
  bytes[at + RACK_SIZE] = rack.length;
}

export function readRack(bytes: Uint8Array, at: number): Rack {
  const size = bytes[at + RACK_SIZE];
  const tiles: Tile[] = [];
  for (let held = 0; held < size; held++) {
    const code = bytes[at + held];
    if (size > RACK_SIZE || code > RACK_BLANK) throw new InputError("A rack is corrupt");
    tiles.push(code === RACK_BLANK ? BLANK : code + 1);
  }
  return rackOf(tiles);
}

/** Into zeroed bytes. */
export function writeMove(bytes: Uint8Array, at: number, move: Move, score: number): void {
  let count = 0;
  let mask = 0;
  if (move.kind === "play") {
    const start = move.down ? move.row : move.column;
    for (let index = 0; index < move.tiles.length; index++) {
      const tile = move.tiles[index];
      if (tile === PLAYED_THROUGH) continue;
      bytes[at + GLYPHS + count++] = letterOf(tile) + (tile & BLANKED ? LETTERS : 0);
      mask |= 1 << start + index;
    }
    bytes[at + LANE] = move.down ? move.column : move.row;
  } else if (move.kind === "exchange") {
    for (const tile of blanksLast(move.tiles)) {
      bytes[at + GLYPHS + count++] = tile || UNPLAYED_BLANK;
    }
  }
  bytes[at + KIND] = KINDS.indexOf(move.kind);
  bytes[at + ACROSS] = move.kind === "play" && move.down ? 0 : 1;
  bytes[at + COUNT] = count;
  bytes[at + MASK] = mask;
  bytes[at + MASK + 1] = mask >> 8;
  bytes[at + SCORE] = score;
  bytes[at + SCORE + 1] = score >> 8;
}

export function readScore(bytes: Uint8Array, at: number): number {
  return bytes[at + SCORE] | bytes[at + SCORE + 1] << 8;
}

/** The board tells which squares a play passes through. */
export function readMove(bytes: Uint8Array, at: number, board: Board): Move {
  const kind = KINDS[bytes[at + KIND]];
  const count = bytes[at + COUNT];
  const corrupt = (): InputError => new InputError("A move is corrupt");
  if (kind === "pass") return PASS;
  if (!kind || count < 1 || count > RACK_SIZE) throw corrupt();
  const tiles: Tile[] = [];
  for (let index = 0; index < count; index++) {
    const glyph = bytes[at + GLYPHS + index];
    if (kind === "exchange" && glyph === UNPLAYED_BLANK) tiles.push(BLANK);
    else if (glyph < 1 || glyph > (kind === "play" ? 2 : 1) * LETTERS) throw corrupt();
    else tiles.push(glyph > LETTERS ? glyph - LETTERS | BLANKED : glyph);
  }
  if (kind === "exchange") return { kind, tiles: rackOf(tiles) };
  const mask = bytes[at + MASK] | bytes[at + MASK + 1] << 8;
  const [down, lane] = [bytes[at + ACROSS] === 0, bytes[at + LANE]];
  const isFilled = (position: number): boolean =>
    (down ? tileAt(board, position, lane) : tileAt(board, lane, position)) !== EMPTY;
  let start = 31 - Math.clz32(mask & -mask);
  while (isFilled(start - 1)) start--;
  const word: Tile[] = [];
  let placed = 0;
  for (let position = start; mask >> position !== 0 || isFilled(position); position++) {
    word.push(mask >> position & 1 ? tiles[placed++] : PLAYED_THROUGH);
  }
  if (placed !== count) throw corrupt();
  return { kind, row: down ? start : lane, column: down ? lane : start, down, tiles: word };
}
