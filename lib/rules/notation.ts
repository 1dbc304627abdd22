// Moves as GCG writes them: "8D WO.D" across, "D8 WO.D" down, "-ABC" an exchange, "-" a pass.
import { InputError, quote } from "../base/errors.ts";
import { type Board, EMPTY, squareOf, tileAt, tilesBeside } from "./board.ts";
import { type Move, PASS, type Play, PLAYED_THROUGH } from "./move.ts";
import { formatRack, parseRack, type Rack } from "./rack.ts";
import {
  BLANK,
  BLANKED,
  formatTiles,
  letterOf,
  parseAsciiTiles,
  parseTiles,
  type Tile,
  type TileSet,
} from "./tiles.ts";

export type Coordinate = Pick<Play, "row" | "column" | "down">;

const [ZERO, NINE, LOWER_A, LOWER_CASE] = [48, 57, 97, 32];

export function columnName(column: number): string {
  return String.fromCharCode(65 + column);
}

export function formatCoordinate({ row, column, down }: Coordinate): string {
  return down ? columnName(column) + (row + 1) : (row + 1) + columnName(column);
}

/** In either case; nothing if the text is not a coordinate. */
export function parseCoordinate(text: string): Coordinate | undefined {
  if (text.length < 2 || text.length > 3) return undefined;
  const down = text.charCodeAt(0) > NINE;
  const column = (text.charCodeAt(down ? 0 : text.length - 1) | LOWER_CASE) - LOWER_A;
  let row = 0;
  for (let at = down ? 1 : 0; at < text.length - (down ? 0 : 1); at++) {
    const code = text.charCodeAt(at);
    if (code < ZERO || code > NINE) return undefined;
    row = 10 * row + code - ZERO;
  }
  return column >= 0 && column < 26 ? { row: row - 1, column, down } : undefined;
}

/** As GCG writes it: "8D WO.D" across, "D8 WO.D" down, "-ABC" or "-". */
export function formatMove(set: TileSet, move: Move): string {
  if (move.kind === "pass") return "-";
  if (move.kind === "exchange") return `-${formatRack(set, move.tiles)}`;
  return `${formatCoordinate(move)} ${formatTiles(set, move.tiles, ".")}`;
}

/** A tile on the board as people read it: no brackets, and lower case for a blank. */
export function letterText({ letters }: TileSet, tile: Tile): string {
  if (tile === EMPTY) return "";
  return tile & BLANKED ? letters[letterOf(tile)].toLowerCase() : letters[tile];
}

/** With the board's letters in place of the dots, as people read a play. */
export function spelledOut(set: TileSet, board: Board, play: Play): string {
  const tiles = play.tiles.map((tile, index) =>
    tile || board.squares[squareOf(board.layout, play, index)]
  );
  return `${formatCoordinate(play)} ${tiles.map((tile) => letterText(set, tile)).join("")}`;
}

/** Any move in words. */
export function moveLabel(set: TileSet, board: Board, move: Move): string {
  if (move.kind === "play") return spelledOut(set, board, move);
  return move.kind === "pass" ? "pass" : `exchange ${formatRack(set, move.tiles)}`;
}

/** The move as written. A play that spells out letters on the board needs `resolvePlay` next. */
export function parseMove(set: TileSet, written: string, held?: Rack): Move {
  const text = written.trim();
  if (text === "-") return PASS;
  if (text.startsWith("-")) return { kind: "exchange", tiles: parseRack(set, text.slice(1), held) };
  const [place, word, ...rest] = text.split(/\s+/);
  const coordinate = parseCoordinate(place);
  if (!coordinate || word === undefined || rest.length > 0) {
    throw new InputError(`Expected a move like "8D WORD", "-ABC" or "-", not ${quote(text)}`);
  }
  return { kind: "play", ...coordinate, tiles: parsePlayTiles(set, word) };
}

/** A play's word: "." is a tile on the board, and letters in round brackets count as spelled out. */
export function parsePlayTiles(set: TileSet, word: string): Tile[] {
  return parseAsciiTiles(set, word, ".") ?? word.split(/([.()])/).flatMap((part) => {
    if (part === ".") return [PLAYED_THROUGH];
    const tiles = part === "(" || part === ")" ? [] : parseTiles(set, part);
    if (tiles.includes(BLANK)) {
      throw new InputError(`Write the blank in ${quote(word)} as its letter in lower case`);
    }
    return tiles;
  });
}

/**
 * The play as the engine writes it. Letters that match the board, in either case, become
 * played-through; the word grows to take in the tiles that touch its ends; and a lone tile is
 * across if it forms a word across. A play that does not fit stays wrong for `placementFault`.
 */
export function resolvePlay(board: Board, play: Play): Play {
  const [rowStep, columnStep] = play.down ? [1, 0] : [0, 1];
  const tiles = play.tiles.map((tile, index) => {
    const onBoard = tileAt(board, play.row + index * rowStep, play.column + index * columnStep);
    return onBoard !== EMPTY && letterOf(onBoard) === letterOf(tile) ? PLAYED_THROUGH : tile;
  });
  const whole = wholeWord(board, { ...play, tiles });
  const index = tiles.findIndex((tile) => tile !== PLAYED_THROUGH);
  const isLone = index >= 0 && tiles.findLastIndex((tile) => tile !== PLAYED_THROUGH) === index;
  const dotsFit = tiles.every((_, other) =>
    other === index ||
    tileAt(board, play.row + other * rowStep, play.column + other * columnStep) !== EMPTY
  );
  if (!isLone || !dotsFit) return whole;
  const [row, column] = [play.row + index * rowStep, play.column + index * columnStep];
  const lone = { ...play, row, column, tiles: [tiles[index]] };
  const across = wholeWord(board, { ...lone, down: false });
  return across.tiles.length > 1 ? across : wholeWord(board, { ...lone, down: true });
}

function wholeWord(board: Board, play: Play): Play {
  const [rowStep, columnStep] = play.down ? [1, 0] : [0, 1];
  const last = play.tiles.length - 1;
  const before = tilesBeside(board, play.row, play.column, -rowStep, -columnStep);
  const [lastRow, lastColumn] = [play.row + last * rowStep, play.column + last * columnStep];
  const after = tilesBeside(board, lastRow, lastColumn, rowStep, columnStep);
  return {
    kind: "play",
    row: play.row - before.length * rowStep,
    column: play.column - before.length * columnStep,
    down: play.down,
    tiles: [...before.fill(PLAYED_THROUGH), ...play.tiles, ...after.fill(PLAYED_THROUGH)],
  };
}

/** `parseMove`, then `resolvePlay`. */
export function parseMoveOnBoard(set: TileSet, board: Board, text: string): Move {
  const move = parseMove(set, text);
  return move.kind === "play" ? resolvePlay(board, move) : move;
}
