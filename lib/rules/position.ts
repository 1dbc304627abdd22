import { InputError, quote } from "../base/errors.ts";
import type { Board } from "./board.ts";
import { MAX_BOARD_SIZE } from "./layout.ts";
import type { Play } from "./move.ts";
import { type Rack, RACK_SIZE, tilesOfCounts } from "./rack.ts";
import type { Rules } from "./rules.ts";
import { rackTileOf, type Tile } from "./tiles.ts";

/** A turn as both players saw it. */
export type PastTurn =
  | { readonly kind: "play"; readonly play: Play; readonly score: number }
  | { readonly kind: "withdrawn"; readonly play: Play }
  | { readonly kind: "exchange"; readonly count: number }
  | { readonly kind: "pass" };

/** What the player to move knows. Plain data, so it can cross to a worker. */
export interface Position {
  /** What the game is played under. */
  readonly rules: Rules;
  /** The tiles played so far. */
  readonly board: Board;
  /** May be partial. */
  readonly rack: Rack;
  /** The opponent's tiles that are known: none, some or all. */
  readonly opponentRack: Rack;
  /** The mover's first. */
  readonly scores: readonly [number, number];
  /** In a row, up to now. */
  readonly scorelessTurns: number;
  /** Oldest first. Players alternate, so the last is the opponent's. Empty when unknown. */
  readonly history: readonly PastTurn[];
}

/** Both racks count as full, however little is known of them. */
export function bagSize({ rules, board }: Pick<Position, "rules" | "board">): number {
  return Math.max(0, rules.tiles.total - board.tileCount - 2 * RACK_SIZE);
}

export function mayExchange(position: Pick<Position, "rules" | "board">): boolean {
  return bagSize(position) >= position.rules.exchangeMinimum;
}

const packed = new Uint8Array(MAX_BOARD_SIZE ** 2);

/** By tile, how many are neither on the board nor on the mover's rack: the bag and the opponent's. */
export function unseenCounts(position: Pick<Position, "rules" | "board" | "rack">): number[] {
  const counts = position.rules.tiles.counts.slice();
  const { squares } = position.board;
  // The tiles are first packed together, as no processor can foresee which squares are empty.
  let placed = 0;
  for (let square = 0; square < squares.length; square++) {
    packed[placed] = squares[square];
    placed += -squares[square] >>> 31;
  }
  for (let at = 0; at < placed; at++) counts[rackTileOf(packed[at])]--;
  for (const tile of position.rack) counts[tile]--;
  return counts;
}

/** The same tiles one by one, in rising order. */
export function unseenTiles(position: Pick<Position, "rules" | "board" | "rack">): Tile[] {
  return tilesOfCounts(unseenCounts(position));
}

/** With the bag empty: the opponent's rack as given, else the unseen tiles if they fit one rack. */
export function endgameOpponentRack(position: Position): Rack {
  if (position.opponentRack.length > 0) return position.opponentRack;
  const unseen = unseenTiles(position);
  return unseen.length <= RACK_SIZE ? unseen : [];
}

/** Refuses a position that holds more of a tile than the set does. */
export function checkTileCounts(position: Position): void {
  const { name, letters, counts } = position.rules.tiles;
  const spare = unseenCounts(position);
  for (const tile of position.opponentRack) spare[tile]--;
  const tile = spare.findIndex((count) => count < 0);
  if (tile < 0) return;
  throw new InputError(
    `The position has ${counts[tile] - spare[tile]} of ${quote(letters[tile])}, ` +
      `and the ${name} tile set only ${counts[tile]}`,
  );
}

/** A position for move generation alone, which looks at neither scores nor history. */
export function bareView(
  rules: Rules,
  board: Board,
  rack: Rack,
  opponentRack: Rack = [],
): Position {
  return { rules, board, rack, opponentRack, scores: [0, 0], scorelessTurns: 0, history: [] };
}
