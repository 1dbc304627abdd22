import { type Board, EMPTY, squareOf } from "../rules/board.ts";
import { type Play, PLAYED_THROUGH } from "../rules/move.ts";
import { formatCoordinate } from "../rules/notation.ts";
import { BLANKED, letterOf, type Tile, type TileSet } from "../rules/tiles.ts";
import type { BoardView, Placement } from "./view_types.ts";

function letterText({ letters }: TileSet, tile: Tile): string {
  if (tile === EMPTY) return "";
  return tile & BLANKED ? letters[letterOf(tile)].toLowerCase() : letters[tile];
}

export function placementsOf(set: TileSet, { layout }: Board, play: Play): Placement[] {
  return play.tiles.flatMap((tile, index) =>
    tile === PLAYED_THROUGH
      ? []
      : { square: squareOf(layout, play, index), letter: letterText(set, tile) }
  );
}

export function boardView(set: TileSet, board: Board, lastPlay?: Play): BoardView {
  const { size, start, letterMultipliers, wordMultipliers } = board.layout;
  return {
    size,
    start,
    premiums: Array.from(
      wordMultipliers,
      (word, square) =>
        word > 1
          ? `${word}W`
          : letterMultipliers[square] > 1
          ? `${letterMultipliers[square]}L`
          : "",
    ),
    tiles: Array.from(board.squares, (tile) => letterText(set, tile)),
    marked: lastPlay ? placementsOf(set, board, lastPlay).map(({ square }) => square) : [],
    points: Object.fromEntries(
      set.letters.slice(1).map((letter, index) => [letter, set.points[index + 1]]),
    ),
  };
}

/** With the board's letters in place of the dots, as people read a play. */
export function spelledOut(set: TileSet, board: Board, play: Play): string {
  const tiles = play.tiles.map((tile, index) =>
    tile || board.squares[squareOf(board.layout, play, index)]
  );
  return `${formatCoordinate(play)} ${tiles.map((tile) => letterText(set, tile)).join("")}`;
}
