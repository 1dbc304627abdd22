import { type Board, EMPTY } from "../rules/board.ts";
import { columnName } from "../rules/notation.ts";
import { bagSize, type Position } from "../rules/position.ts";
import { formatRack } from "../rules/rack.ts";
import { BLANKED, letterOf, type TileSet } from "../rules/tiles.ts";
import { paint, styled } from "./style.ts";

// By multiplier. The signs are those of board files, so that a board reads without colour.
const LETTER_SQUARES = [undefined, undefined, ["'", 153], ['"', 33], ["^", 99]] as const;
const WORD_SQUARES = [undefined, undefined, ["-", 218], ["=", 167], ["~", 125]] as const;
const PLAIN_SQUARE = [".", 253] as const;

/** An empty square's sign, and the number of its background colour. */
export type SquareLook = readonly [sign: string, color: number];

/** Lines of equal width. `highlighted` squares are set off, as the last play's are. */
export function drawBoard(
  set: TileSet,
  board: Board,
  highlighted: number[] = [],
  lookOf?: (square: number) => SquareLook,
): string[] {
  const { size, letterMultipliers, wordMultipliers } = board.layout;
  const width = 1 + Math.max(...set.letters.map((letter) => letter.length));
  const indices = Array.from({ length: size }, (_, index) => index);
  const drawSquare = (square: number): string => {
    const tile = board.squares[square];
    if (tile === EMPTY) {
      const [sign, color] = lookOf?.(square) ?? WORD_SQUARES[wordMultipliers[square]] ??
        LETTER_SQUARES[letterMultipliers[square]] ?? PLAIN_SQUARE;
      return paint(`38;5;244;48;5;${color}`, sign.padEnd(width));
    }
    const letter = set.letters[letterOf(tile)];
    const background = highlighted.includes(square) ? 220 : 223;
    return tile & BLANKED
      ? paint(`1;38;5;124;48;5;${background}`, letter.toLowerCase().padEnd(width))
      : paint(`1;38;5;16;48;5;${background}`, letter.padEnd(width));
  };
  return [
    styled("dim", `   ${indices.map((column) => columnName(column).padEnd(width)).join("")}`),
    ...indices.map((row) =>
      styled("dim", `${row + 1}`.padStart(2)) + " " +
      indices.map((column) => drawSquare(row * size + column)).join("")
    ),
  ];
}

/** The board, with the rack, the scores and the bag under it. */
export function drawPosition(position: Position): string[] {
  const { rules: { tiles }, rack, opponentRack, scores } = position;
  const facts = [
    `Rack ${styled("bold", formatRack(tiles, rack) || "unknown")}`,
    ...opponentRack.length > 0 ? [`Opponent ${formatRack(tiles, opponentRack)}`] : [],
    `Score ${scores[0]} to ${scores[1]}`,
    `Bag ${bagSize(position)}`,
  ];
  return [...drawBoard(tiles, position.board), "", facts.join("   ")];
}
