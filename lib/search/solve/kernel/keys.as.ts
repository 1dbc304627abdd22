// The numbers by which the table knows positions.
import { BOARD_BYTES, shownSquares } from "../../../movegen/kernel/board.as";
import { laneAt, squareOf } from "../../../movegen/kernel/lane.as";
import { splitMix } from "../../../movegen/kernel/multisets.as";
import { Play } from "./play.as";
import { tileOf } from "./racks.as";

function tileKey(square: i32, tile: i32): u64 {
  return splitMix(<u64> (square << 8 | tile) * 0x9e3779b97f4a7c15);
}

export function shownBoardKey(): u64 {
  let key: u64 = 0;
  for (let offset = 0; offset < BOARD_BYTES; offset += 16) {
    let filled = i8x16.bitmask(i8x16.ne(v128.load(shownSquares + offset), i8x16.splat(0)));
    for (; filled != 0; filled &= filled - 1) {
      const square = offset + ctz(filled);
      key ^= tileKey(square, load<u8>(shownSquares + square));
    }
  }
  return key;
}

/** What the play changes in a board's key. */
export function playKey(play: Play): u64 {
  const lane = laneAt(play.lane);
  let key: u64 = 0;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    key ^= tileKey(squareOf(lane, ctz(squares)), tileOf(play.tiles, popcnt(squares) - 1));
  }
  return key;
}

export function positionKey(board: u64, rack: u64, other: u64, bag: u64, passesLeft: i32): u64 {
  return splitMix(splitMix(splitMix(board + rack) + other) + bag + (<u64> passesLeft << 62));
}
