// Turns a word that a generator has laid out into a listed move.
import { OPENING_VOWEL_PENALTY } from "../rate_move.ts";
import { Lane, laneAcross } from "./lane.as";
import { offerMove, placeOf, threshold } from "./move_list.as";
import { letterOf, MAX_SIZE, POINT, size, tileVowels } from "./rules.as";
import { reserve } from "./scratch.as";

/** The play being laid out: a tile for each of the lane's positions that it fills. */
export const placedTiles = reserve(MAX_SIZE);

let adjustsOpening = false;

export function adjustOpening(adjusts: bool): void {
  adjustsOpening = adjusts;
}

export function offerPlay(lane: Lane, start: i32, length: i32, score: i32, leaveValue: i32): void {
  if (score * POINT + leaveValue < threshold) return;
  let tiles: u64 = 0;
  for (let rest = ~lane.occupied & (1 << length) - 1 << start; rest != 0; rest &= rest - 1) {
    tiles = tiles << 8 | <u64> load<u8>(placedTiles + ctz(rest));
  }
  offerTiles(lane, start, length, tiles, score, leaveValue);
}

/** `tiles` has a byte for each tile placed, the last in the lowest. */
export function offerTiles(
  lane: Lane,
  start: i32,
  length: i32,
  tiles: u64,
  score: i32,
  leaveValue: i32,
): void {
  let equity = score * POINT + leaveValue;
  if (adjustsOpening) {
    for (let back = 0; back < length; back++) {
      equity -= openingPenalty(lane, start + length - 1 - back, <i32> (tiles >> 8 * back) & 0xff);
    }
  }
  if (equity < threshold) return;
  const line: i32 = lane.line;
  const row = lane.down ? start : line;
  const column = lane.down ? line : start;
  offerMove(
    equity,
    score,
    placeOf(row, column, lane.down, 8 - <i32> (clz(tiles) >> 3), length),
    tiles,
  );
}

function openingPenalty(lane: Lane, position: i32, tile: i32): i32 {
  if (!load<bool>(tileVowels + letterOf(tile))) return 0;
  const across = laneAcross(lane, position);
  let steps = 0;
  for (let beside = <i32> lane.line - 1; beside <= <i32> lane.line + 1; beside += 2) {
    if (beside < 0 || beside >= size) continue;
    steps += across.letterMultiplier(beside) + across.wordMultiplier(beside) - 2;
  }
  return steps * <i32> nearest(OPENING_VOWEL_PENALTY * POINT);
}
