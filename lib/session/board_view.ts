import { type Board, squareOf } from "../rules/board.ts";
import { type Play, PLAYED_THROUGH } from "../rules/move.ts";
import { letterText } from "../rules/notation.ts";
import type { TileSet } from "../rules/tiles.ts";
import type { BoardView, Placement } from "./view_types.ts";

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
