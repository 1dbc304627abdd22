// The rows of one position's moves, a row at a time. Moves that keep the same tiles share much of
// the work, so they come one after another.
import { isBoardEmpty, shownSquares } from "../../movegen/kernel/board.as";
import { laneAt, squareOf } from "../../movegen/kernel/lane.as";
import { BLANK, BLANKED, RACK_SIZE, size } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { PLAYED_THROUGH } from "../../rules/move.ts";
import { FEATURES } from "../columns.ts";
import {
  CANDIDATE_BYTES,
  CANDIDATE_LANE,
  CANDIDATE_LENGTH,
  CANDIDATE_START,
  CANDIDATE_TILES,
  FIRST_BOARD_FEATURE,
  MOST_CANDIDATES,
  MOVER,
  NO_LANE,
  OPPONENT,
  ROW_LEAVE_VALUE,
  ROW_UNSEEN,
} from "../kernel_layout.ts";
import { findForeseenHooks, foreseePlay } from "./foresight.as";
import { followShownBoard, pinShownBoard, playOnPin, returnToPin } from "./lane_cache.as";
import { leaveValue, tileIn } from "./leave_context.as";
import { heldTiles, setOutlook } from "./outlook.as";
import { findPool } from "./pool.as";
import { forgetMover, forgetPool, readLanes } from "./prospects.as";
import {
  clearColumns,
  clearLeave,
  describeBag,
  describeLeave,
  describePool,
  row,
} from "./tile_columns.as";

@unmanaged
export class Candidate {
  @inline
  get lane(): i32 {
    return load<u8>(changetype<usize>(this), CANDIDATE_LANE);
  }

  @inline
  get start(): i32 {
    return load<u8>(changetype<usize>(this), CANDIDATE_START);
  }

  @inline
  get length(): i32 {
    return load<u8>(changetype<usize>(this), CANDIDATE_LENGTH);
  }

  @inline
  get tiles(): usize {
    return changetype<usize>(this) + CANDIDATE_TILES;
  }

  @inline
  tile(at: i32): i32 {
    return load<u8>(changetype<usize>(this) + at, CANDIDATE_TILES);
  }
}

export const candidates = reserve(MOST_CANDIDATES * CANDIDATE_BYTES);
/** For each, the places on the rack that it keeps, a bit each. */
const keptPlaces = reserve(MOST_CANDIDATES);

/** What the host needs to finish a row. */
export const rowFacts = reserve(2 * 8);

let rack: u64 = 0, rackSize = 0, bag = 0;
let leaveSize = 0, draws = 0;
/** Whether the position's board is the pinned one, and has tiles. */
let isPinned = false;
// Sets of candidates, a bit each: those that have no row yet, and of them those with the last leave.
let waiting: u32 = 0, alike: u32 = 0;

function candidateAt(index: i32): Candidate {
  return changetype<Candidate>(candidates + index * CANDIDATE_BYTES);
}

/** With the board and both players' held tiles shown. */
export function startPosition(own: i32, theirs: i32, bagSize: i32, poolSize: i32): void {
  rack = heldTiles(MOVER);
  rackSize = own;
  bag = bagSize;
  findPool(rack, rackSize, poolSize);
  describePool();
  forgetPool();
  if (bag > 0) setOutlook(OPPONENT, heldTiles(OPPONENT), theirs, RACK_SIZE - theirs);
  else {
    clearLeave();
    clearColumns(FIRST_BOARD_FEATURE, FEATURES);
  }
}

/** Returns whether all fit the board, as they must. */
export function startCandidates(count: i32): bool {
  alike = 0;
  waiting = <u32> -1 >> MOST_CANDIDATES - count;
  isPinned = false;
  for (let index = 0; index < count; index++) {
    if (!fits(candidateAt(index))) return false;
    store<u8>(keptPlaces + index, placesKept(candidateAt(index)));
  }
  if (count == 1) return true;
  pinShownBoard();
  isPinned = !isBoardEmpty();
  for (let index = 0; index < count; index++) {
    const move = candidateAt(index);
    if (move.lane != NO_LANE) {
      foreseePlay(
        laneAt(move.lane),
        move.start,
        move.length,
        move.tiles,
      );
    }
  }
  findForeseenHooks();
  return true;
}

function fits(move: Candidate): bool {
  if (move.lane == NO_LANE) return move.length <= RACK_SIZE;
  if (move.lane >= 2 * size || move.length == 0 || move.start + move.length > size) return false;
  const lane = laneAt(move.lane);
  let clashes = 0;
  for (let at = 0; at < move.length; at++) {
    const isEmpty = load<u8>(shownSquares + squareOf(lane, move.start + at)) == 0;
    clashes |= <i32> (isEmpty == (move.tile(at) == PLAYED_THROUGH));
  }
  return clashes == 0;
}

/** Of like tiles, the first are used. */
function placesKept(move: Candidate): u32 {
  const tiles = i64x2.splat(rack), isPlay = move.lane != NO_LANE;
  let kept = (1 << rackSize) - 1;
  for (let at = 0; at < move.length; at++) {
    const tile = move.tile(at);
    const wanted = i8x16.splat(<i8> select<i32>(BLANK, tile, tile & BLANKED));
    const free = select<u32>(
      0,
      i8x16.bitmask(i8x16.eq(tiles, wanted)) & kept,
      isPlay && tile == PLAYED_THROUGH,
    );
    kept ^= free & -free;
  }
  return kept;
}

/** Writes the row of one of the candidates that are left, and returns its number. */
export function describeNext(): i32 {
  if (alike == 0) takeLeave(load<u8>(keptPlaces + ctz(waiting)));
  const index = <i32> ctz(alike), move = candidateAt(index), isPlay = move.lane != NO_LANE;
  alike &= alike - 1;
  const bagAfter = isPlay ? bag - draws : bag;
  describeBag(bagAfter, isPlay ? rackSize - leaveSize : 0);
  if (bag == 0) return index;
  store<f64>(rowFacts, leaveValue, ROW_LEAVE_VALUE * 8);
  store<f64>(rowFacts, bagAfter + leaveSize + draws, ROW_UNSEEN * 8);
  follow(move);
  readLanes(row + FIRST_BOARD_FEATURE * 4);
  return index;
}

function follow(move: Candidate): void {
  const isPlay = move.lane != NO_LANE;
  if (isPinned && isPlay) playOnPin(laneAt(move.lane), move.start, move.length, move.tiles);
  else if (isPinned) returnToPin();
  else {
    if (isPlay) markSquares(move, true);
    followShownBoard();
    if (isPlay) markSquares(move, false);
  }
}

function takeLeave(places: u32): void {
  const wanted = i8x16.splat(<i8> places);
  alike = waiting & (i8x16.bitmask(i8x16.eq(v128.load(keptPlaces), wanted)) |
    i8x16.bitmask(i8x16.eq(v128.load(keptPlaces, 16), wanted)) << 16);
  waiting ^= alike;
  let leave: u64 = 0;
  for (leaveSize = 0; places != 0; places &= places - 1) {
    leave |= <u64> tileIn(rack, ctz(places)) << 8 * leaveSize++;
  }
  draws = min(bag, RACK_SIZE - leaveSize);
  if (bag == 0) return;
  describeLeave(leave, leaveSize, draws);
  setOutlook(MOVER, leave, leaveSize, draws);
  forgetMover();
}

/** Puts the play on the shown board, or takes it off. */
function markSquares(play: Candidate, isPlaced: bool): void {
  const lane = laneAt(play.lane);
  let square = shownSquares + squareOf(lane, play.start);
  const step = squareOf(lane, 1) - squareOf(lane, 0);
  for (let at = 0; at < play.length; at++, square += step) {
    const tile = play.tile(at);
    store<u8>(
      square,
      select<i32>(load<u8>(square), select<i32>(tile, 0, isPlaced), tile == PLAYED_THROUGH),
    );
  }
}
