// Searching all the legal moves of a position.
import type { RatedMove } from "../movegen/generator.ts";
import { squareOf } from "../rules/board.ts";
import { isBingo, leaveAfter, tilesUsed } from "../rules/move.ts";
import { moveLabel, parseCoordinate } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { parseRack, rackWithout } from "../rules/rack.ts";
import type { MoveFilter } from "./input_schema.ts";

/** `moves` are in order of equity, and each that is found keeps its rank there. */
export function searchMoves(
  position: Position,
  moves: readonly RatedMove[],
  { search = "", uses = "", keeps = "", kind, sort }: MoveFilter,
): { rated: RatedMove; rank: number }[] {
  const { rules: { tiles }, rack } = position;
  const [used, kept] = [uses, keeps].map((text) => parseRack(tiles, text.replaceAll(" ", "")));
  const tests = search.split(/\s+/).filter(Boolean).map((term) => testOf(position, term));
  const found = moves.map((rated, at) => ({ rated, rank: at + 1 })).filter(({ rated }) => {
    const { move } = rated;
    return (kind === undefined || (kind === "bingo" ? isBingo(move) : move.kind === kind)) &&
      (used.length === 0 || rackWithout(used, tilesUsed(move)).length === 0) &&
      (kept.length === 0 || rackWithout(kept, leaveAfter(rack, move)).length === 0) &&
      tests.every((test) => test(rated));
  });
  return sort === "score" ? found.sort((a, b) => b.rated.score - a.rated.score) : found;
}

function testOf({ rules, board }: Position, term: string): (rated: RatedMove) => boolean {
  const { layout } = board;
  const place = parseCoordinate(term);
  if (place) {
    const square = place.column < layout.size ? place.row * layout.size + place.column : -1;
    return ({ move }) =>
      move.kind === "play" &&
      move.tiles.some((_, index) => squareOf(layout, move, index) === square);
  }
  const pattern = new RegExp(term.split(/[.?]/).map(RegExp.escape).join("."), "i");
  return ({ move }) => {
    const label = moveLabel(rules.tiles, board, move);
    return pattern.test(label.slice(label.indexOf(" ") + 1));
  };
}
