import type { Layout } from "./layout.ts";
import { type Move, type Play, PLAYED_THROUGH } from "./move.ts";
import type { Tile } from "./tiles.ts";

export const EMPTY = 0;

/** The tiles that have been played. */
export interface Board {
  /** Its size and premium squares. */
  readonly layout: Layout;
  /** A tile or `EMPTY` at `row * size + column`. */
  readonly squares: Uint8Array;
  /** How many squares are not empty. */
  tileCount: number;
}

export function emptyBoard(layout: Layout): Board {
  return { layout, squares: new Uint8Array(layout.size ** 2), tileCount: 0 };
}

export function copyBoard(board: Board): Board {
  return { layout: board.layout, squares: board.squares.slice(), tileCount: board.tileCount };
}

/** `EMPTY` off the board too. */
export function tileAt(board: Board, row: number, column: number): Tile {
  const { size } = board.layout;
  if (row < 0 || column < 0 || row >= size || column >= size) return EMPTY;
  return board.squares[row * size + column];
}

/** The square under `play.tiles[index]`. */
export function squareOf(layout: Layout, play: Play, index: number): number {
  return play.row * layout.size + play.column + index * (play.down ? layout.size : 1);
}

/** Puts a play on the board, in place. The play must fit: see `placementFault`. */
export function placePlay(board: Board, play: Play): void {
  for (let index = 0; index < play.tiles.length; index++) {
    if (play.tiles[index] === PLAYED_THROUGH) continue;
    board.squares[squareOf(board.layout, play, index)] = play.tiles[index];
    board.tileCount++;
  }
}

/** Makes `spare` the board that the move leaves. A new board would cost more than the move. */
export function boardAfter(board: Board, move: Move, spare: Board): Board {
  spare.squares.set(board.squares);
  spare.tileCount = board.tileCount;
  if (move.kind === "play") placePlay(spare, move);
  return spare;
}

/** Undoes `placePlay`. */
export function liftPlay(board: Board, play: Play): void {
  for (let index = 0; index < play.tiles.length; index++) {
    if (play.tiles[index] === PLAYED_THROUGH) continue;
    board.squares[squareOf(board.layout, play, index)] = EMPTY;
    board.tileCount--;
  }
}

/** The unbroken tiles next to a square in one direction, nearest first. */
export function tilesBeside(
  board: Board,
  row: number,
  column: number,
  rowStep: number,
  columnStep: number,
): Tile[] {
  const tiles: Tile[] = [];
  for (;;) {
    const tile = tileAt(board, row += rowStep, column += columnStep);
    if (tile === EMPTY) return tiles;
    tiles.push(tile);
  }
}

/** The words of two or more tiles that a play would form, its main word first. */
export function wordsFormed(board: Board, play: Play): Tile[][] {
  const [rowStep, columnStep] = play.down ? [1, 0] : [0, 1];
  const main: Tile[] = [];
  const words = [main];
  for (const [index, tile] of play.tiles.entries()) {
    const [row, column] = [play.row + index * rowStep, play.column + index * columnStep];
    main.push(tile === PLAYED_THROUGH ? tileAt(board, row, column) : tile);
    if (tile === PLAYED_THROUGH) continue;
    words.push([
      ...tilesBeside(board, row, column, -columnStep, -rowStep).reverse(),
      tile,
      ...tilesBeside(board, row, column, columnStep, rowStep),
    ]);
  }
  return words.filter((word) => word.length > 1);
}
