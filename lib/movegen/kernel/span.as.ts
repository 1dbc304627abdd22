// The one span whose words are being tried, worked out exactly.
import { Lane } from "./lane.as";
import { bingoBonus, pointsOf, RACK_SIZE } from "./rules.as";
import { reserve } from "./scratch.as";

export let lane: Lane = changetype<Lane>(0);
export let start = 0;
export let length = 0;
/** The positions to fill. */
export let squares: u32 = 0;
/** What the board's tiles and a bingo add. */
export let baseScore = 0;

let wordMultiplier = 0;
/** By byte of a move's tiles, where the last is the lowest: how many times it counts. */
const multipliers = reserve(2 * RACK_SIZE);

export function openSpan(spanLane: Lane, spanStart: i32, spanLength: i32): void {
  lane = spanLane;
  start = spanStart;
  length = spanLength;
  squares = ~spanLane.occupied & (1 << spanLength) - 1 << spanStart;
  let multiplier = 1;
  let points = 0;
  let crossScores = 0;
  for (let position = spanStart; position < spanStart + spanLength; position++) {
    const tile = spanLane.tile(position);
    multiplier *= select<i32>(spanLane.wordMultiplier(position), 1, tile == 0);
    points += pointsOf(tile);
    crossScores += spanLane.crossScore(position);
  }
  wordMultiplier = multiplier;
  baseScore = points * multiplier + crossScores + (popcnt(squares) == RACK_SIZE ? bingoBonus : 0);
  for (let rest = squares; rest != 0; rest &= rest - 1) {
    store<u16>(multipliers + 2 * (popcnt(rest) - 1), multiplierAt(ctz(rest)));
  }
}

export function multiplierOfByte(byte: i32): i32 {
  return load<u16>(multipliers + 2 * byte);
}

/** How many times a tile counts at `position`, in the main word and its cross word. */
export function multiplierAt(position: i32): i32 {
  return lane.letterMultiplier(position) * wordMultiplier + lane.crossMultiplier(position);
}
