// The opponent's best plays on the board as it stands, and the squares on which a tile could spoil
// each. Invariant: after a play that fills none of those squares, the reply is still legal and
// scores the same. So a reply that goes out bounds that play's value with no search.
import { runEnd, runStart } from "../../../movegen/kernel/board.as";
import { Lane, laneAcross, laneAt } from "../../../movegen/kernel/lane.as";
import { MAX_SIZE, size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Play } from "./lane_cache.as";

/** A set of replies has those that go out in its low half, best first, and others in its high. */
const KEPT = 16;
const OUTS: u32 = (1 << KEPT) - 1;

export const NO_OUT = -1;

/** Rows have room for a square beyond each edge. */
const ROW = MAX_SIZE + 3;

const replies = reserve(2 * KEPT * 4);
/** By square, the replies that a tile there could spoil. */
const spoiled = reserve(ROW * ROW * 4);

let noted: u32 = 0;
let passWorth = 0;

function replyAt(index: i32): Play {
  return load<Play>(replies + (index << 2));
}

function worthOf(play: Play): i32 {
  return play.score - 2 * play.leavePoints;
}

function cellOf(lane: Lane, position: i32): usize {
  const line = <i32> lane.line + 1;
  return spoiled + ((lane.down ? (position + 1) * ROW + line : line * ROW + position + 1) << 2);
}

export function noteReplies(list: usize, end: usize, rackPoints: i32): void {
  let outs = 0;
  let others = 0;
  for (; list < end; list += 4) {
    const play = load<Play>(list);
    if (play.leave == 0) outs = keepIfGood(play, 0, outs);
    else others = keepIfGood(play, KEPT, others);
  }
  noted = (1 << outs) - 1 | (1 << others) - 1 << KEPT;
  passWorth = -2 * rackPoints;
  for (let offset = 0; offset < (size + 2) * ROW * 4; offset += 16) {
    v128.store(spoiled + offset, i32x4.splat(0));
  }
  for (let rest = noted; rest != 0; rest &= rest - 1) {
    markSpoilers(replyAt(ctz(rest)), rest & -rest);
  }
}

/** Of replies on the same squares only the best is kept, since they stand or fall together. */
function keepIfGood(play: Play, first: i32, count: i32): i32 {
  const worth = worthOf(play);
  if (count == KEPT && worth <= worthOf(replyAt(first + KEPT - 1))) return count;
  let at = 0;
  for (; at < count; at++) {
    const other = replyAt(first + at);
    if (other.lane != play.lane || other.squares != play.squares) continue;
    if (worthOf(other) >= worth) return count;
    break;
  }
  if (at == count && count < KEPT) count++;
  for (at = min(at, KEPT - 1); at > 0 && worthOf(replyAt(first + at - 1)) < worth; at--) {
    store<Play>(replies + (first + at << 2), replyAt(first + at - 1));
  }
  store<Play>(replies + (first + at << 2), play);
  return count;
}

function markSpoilers(play: Play, bit: u32): void {
  const lane = laneAt(play.lane);
  markEnds(lane, ctz(play.squares), 31 - clz(play.squares), bit);
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    mark(cellOf(lane, ctz(squares)), bit);
    markEnds(laneAcross(lane, ctz(squares)), lane.line, lane.line, bit);
  }
}

/** The empty squares before and after the word that has tiles at `first` and `last`. */
function markEnds(lane: Lane, first: i32, last: i32, bit: u32): void {
  mark(cellOf(lane, runStart(lane.occupied, first) - 1), bit);
  mark(cellOf(lane, runEnd(lane.occupied, last) + 1), bit);
}

function mark(cell: usize, bit: u32): void {
  store<u32>(cell, load<u32>(cell) | bit);
}

/** The replies that are sure to be there still. A pass fills no squares. */
export function repliesAfter(play: Play): u32 {
  const lane = laneAt(play.lane);
  let left = noted;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    left &= ~load<u32>(cellOf(lane, ctz(squares)));
  }
  return left;
}

export function bestOutScore(set: u32): i32 {
  return (set & OUTS) == 0 ? NO_OUT : replyAt(ctz(set)).score;
}

/** Its score, less twice the tiles that it keeps. */
export function bestOtherWorth(set: u32): i32 {
  if (set >> KEPT != 0) return worthOf(replyAt(KEPT + ctz(set >> KEPT)));
  return passWorth;
}
