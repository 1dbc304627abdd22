import { insertTile, type Rack, RACK_SIZE } from "./rack.ts";
import { BLANKED, rackTileOf, type Tile } from "./tiles.ts";

/** In a play's tiles, a square whose tile is already on the board. */
export const PLAYED_THROUGH = 0;

/** Tiles put on the board. */
export interface Play {
  /** Tells the kinds of move apart. */
  readonly kind: "play";
  /** The first square of the whole word, from 0. */
  readonly row: number;
  /** From 0, which is column A. */
  readonly column: number;
  /** Else across. */
  readonly down: boolean;
  /** One entry for each square of the whole word. */
  readonly tiles: readonly Tile[];
}

/** Tiles put back into the bag, for as many new ones. */
export interface Exchange {
  /** Tells the kinds of move apart. */
  readonly kind: "exchange";
  /** Those that are given up. */
  readonly tiles: Rack;
}

/** A turn in which nothing is done. */
export interface Pass {
  /** Tells the kinds of move apart. */
  readonly kind: "pass";
}

/** What a player can do on a turn. */
export type Move = Play | Exchange | Pass;

export const PASS: Pass = { kind: "pass" };

/** The tiles that a move takes off the rack. */
export function tilesUsed(move: Move): Rack {
  if (move.kind !== "play") return move.kind === "pass" ? [] : move.tiles;
  const used: Tile[] = [];
  for (const tile of move.tiles) if (tile !== PLAYED_THROUGH) insertTile(used, rackTileOf(tile));
  return used;
}

/** By tile, its places on a rack, a bit each. All 0 between calls. */
const placesOf = new Int32Array(BLANKED);

/** Rollouts spend their time here, so it takes no branch on a tile: no processor foresees those. */
export function leaveAfter(rack: Rack, move: Move): Tile[] {
  let kept = (1 << rack.length) - 1;
  if (move.kind !== "pass") {
    const { tiles } = move;
    const always = move.kind === "play" ? 0 : -1;
    for (let place = 0; place < rack.length; place++) placesOf[rack[place]] |= 1 << place;
    for (let at = 0; at < tiles.length; at++) {
      const isPlaced = PLAYED_THROUGH - tiles[at] >> 31 | always;
      const free = placesOf[rackTileOf(tiles[at])] & kept & isPlaced;
      kept ^= free & -free;
    }
    for (let place = 0; place < rack.length; place++) placesOf[rack[place]] = 0;
  }
  // It has room for the draw, so that no push has to make any.
  const leave = rack.slice();
  let size = 0;
  for (; kept !== 0; kept &= kept - 1) leave[size++] = rack[31 - Math.clz32(kept & -kept)];
  while (leave.length > size) leave.pop();
  return leave;
}

export function placedCount(play: Play): number {
  let count = 0;
  for (let at = 0; at < play.tiles.length; at++) count += PLAYED_THROUGH - play.tiles[at] >>> 31;
  return count;
}

export function isBingo(move: Move): boolean {
  return move.kind === "play" && placedCount(move) === RACK_SIZE;
}

export function sameMove(a: Move, b: Move): boolean {
  if (a.kind === "pass" || b.kind === "pass" || a.kind !== b.kind) return a.kind === b.kind;
  const samePlace = a.kind !== "play" || b.kind !== "play" ||
    (a.row === b.row && a.column === b.column && a.down === b.down);
  return samePlace && `${a.tiles}` === `${b.tiles}`;
}
