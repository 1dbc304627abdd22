// A board as a handful of SVG elements, since a folder's report has thousands of boards.
import { type Board, copyBoard, EMPTY, placePlay } from "../../rules/board.ts";
import type { Layout } from "../../rules/layout.ts";
import type { Play } from "../../rules/move.ts";
import { columnName, letterText } from "../../rules/notation.ts";
import { BLANKED, type TileSet } from "../../rules/tiles.ts";
import { type Markup, markup } from "./markup.ts";

const CELL = 20;

/** The top left corner. The coordinates take the first row and column. */
function cornerOf({ size }: Layout, square: number): [number, number] {
  return [CELL * (1 + square % size), CELL * (1 + Math.floor(square / size))];
}

function squaresPath(layout: Layout, squares: readonly number[], kind: string): Markup | false {
  const side = CELL - 4;
  const path = squares.map((square) => {
    const [x, y] = cornerOf(layout, square);
    return `M${x + 2} ${y + 2}h${side}v${side}h-${side}z`;
  });
  return squares.length > 0 && markup`<path class="${kind}" d="${path.join("")}"/>`;
}

/** One element places any number of single characters; a tile such as CH needs its own. */
function lettering(cells: readonly [string, number, number][], kind: string): Markup[] {
  const short = cells.filter(([text]) => text.length === 1);
  const groups = [short, ...cells.filter(([text]) => text.length > 1).map((cell) => [cell])];
  return groups.filter((group) => group.length > 0).map((group) =>
    markup`<text class="${kind}${group === short ? "" : " long"}" x="${
      group.map(([, x]) => x + CELL / 2).join(" ")
    }" y="${group.map(([, , y]) => y + CELL / 2 + 4).join(" ")}">${
      group.map(([text]) => text).join("")
    }</text>`
  );
}

/** The empty board with its coordinates, which all the boards of a game refer to by `id`. */
export function emptyBoard(layout: Layout, id: string): Markup {
  const { size, letterMultipliers, wordMultipliers } = layout;
  const kinds = Map.groupBy(
    Array(size ** 2).keys(),
    (square) => `w${wordMultipliers[square]} l${letterMultipliers[square]}`,
  );
  const edges = Array.from({ length: size }).flatMap((_, line): [string, number, number][] => [
    [columnName(line), CELL * (line + 1), 2],
    [`${line + 1}`, 0, CELL * (line + 1)],
  ]);
  const squares = [...kinds].map(([kind, squares]) => squaresPath(layout, squares, kind));
  return markup`<svg class="parts" aria-hidden="true"><defs><g id="${id}" class="squares">${squares}${
    lettering(edges, "edge")
  }</g></defs></svg>`;
}

export function boardPicture(
  tiles: TileSet,
  before: Board,
  play: Play | undefined,
  emptyId: string,
  label: string,
): Markup {
  const { layout } = before;
  const after = copyBoard(before);
  if (play) placePlay(after, play);
  const taken = [...after.squares.keys()].filter((square) => after.squares[square] !== EMPTY);
  const grounds = Map.groupBy(taken, (square) => before.squares[square] === EMPTY ? "new" : "old");
  const inks = Map.groupBy(taken, (square) => after.squares[square] & BLANKED ? "blank" : "letter");
  const cellOf = (square: number): [string, number, number] => [
    letterText(tiles, after.squares[square]),
    ...cornerOf(layout, square),
  ];
  const side = CELL * (layout.size + 1);
  return markup`<svg class="squares" viewBox="0 0 ${side} ${side}" role="img" aria-label="${label}"><use href="#${emptyId}"/>${
    [...grounds].map(([kind, squares]) => squaresPath(layout, squares, kind))
  }${[...inks].map(([kind, squares]) => lettering(squares.map(cellOf), kind))}</svg>`;
}
