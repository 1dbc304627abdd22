// The opponent's best plays on the board as it stands, and the squares on which a tile could spoil
// each. Invariant: after a play that fills none of those squares, the reply is still legal and
// scores the same. So a reply that goes out bounds that play's value with no search.
import { runEnd, runStart } from "../../../movegen/kernel/board.as";
import { Lane, laneAcross, laneAt } from "../../../movegen/kernel/lane.as";
import { MAX_SIZE, size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Hand } from "./hands.as";
import { Play, PLAY_BYTES, playAt } from "./play.as";

/** A set of replies has those that go out in its low bits, best first, and then the others. */
const OUTS_KEPT = 10;
const OTHERS_KEPT = 6;
const OUTS: u32 = (1 << OUTS_KEPT) - 1;

export const NO_OUT = -1;

/** Rows have room for a square beyond each edge. */
const ROW = MAX_SIZE + 3;

@unmanaged
export class Reply {
  play: Play;
  /** Its score, less twice the tiles that it keeps. */
  worth: i32;
}

const replies = reserve((OUTS_KEPT + OTHERS_KEPT) * offsetof<Reply>());
/** By square, the replies that a tile there could spoil. */
const spoiled = reserve(ROW * ROW * 2);

let noted: u32 = 0;
let passWorth = 0;

function replyAt(index: i32): Reply {
  return changetype<Reply>(replies + index * offsetof<Reply>());
}

function cellOf(lane: Lane, position: i32): usize {
  const line = <i32> lane.line + 1;
  return spoiled + ((lane.down ? (position + 1) * ROW + line : line * ROW + position + 1) << 1);
}

/** Forgets all other replies. */
export function noteOuts(hand: Hand): void {
  if (noted != 0) {
    for (let offset = 0; offset < (size + 2) * ROW * 2; offset += 16) {
      v128.store(spoiled + offset, i32x4.splat(0));
    }
  }
  noted = 0;
  let count = 0;
  for (let at = hand.first; at < hand.end; at += PLAY_BYTES) {
    const play = playAt(at);
    if (play.part == hand.held) count = keepIfGood(play, play.score, 0, count, OUTS_KEPT);
  }
  note(0, count);
}

/** After `noteOuts`. */
export function noteOthers(hand: Hand): void {
  let count = 0;
  let least = passWorth = -2 * hand.whole.points;
  for (let at = hand.first; at < hand.end; at += PLAY_BYTES) {
    const play = playAt(at);
    const worth = <i32> play.score - 2 * hand.leaveOf(play).points;
    if (worth <= least || play.part == hand.held) continue;
    count = keepIfGood(play, worth, OUTS_KEPT, count, OTHERS_KEPT);
    if (count == OTHERS_KEPT) least = replyAt(OUTS_KEPT + count - 1).worth;
  }
  note(OUTS_KEPT, count);
}

/** A reply that fills all the squares of a better one is left out, since it falls with that one. */
function keepIfGood(play: Play, worth: i32, first: i32, count: i32, most: i32): i32 {
  if (count == most && worth <= replyAt(first + most - 1).worth) return count;
  let at = 0;
  for (; at < count; at++) {
    const other = replyAt(first + at);
    if (other.play.lane != play.lane) continue;
    if (other.worth >= worth && (other.play.squares & ~play.squares) == 0) return count;
    if (other.worth < worth && (play.squares & ~other.play.squares) == 0) break;
  }
  if (at == count && count < most) count++;
  for (at = min(at, most - 1); at > 0 && replyAt(first + at - 1).worth < worth; at--) {
    replyAt(first + at).play = replyAt(first + at - 1).play;
    replyAt(first + at).worth = replyAt(first + at - 1).worth;
  }
  replyAt(first + at).play = play;
  replyAt(first + at).worth = worth;
  return count;
}

function note(first: i32, count: i32): void {
  noted |= (1 << count) - 1 << first;
  for (let index = first; index < first + count; index++) {
    markSpoilers(replyAt(index).play, 1 << index);
  }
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
  store<u16>(cell, <u32> load<u16>(cell) | bit);
}

/** The replies that are sure to be there still. A pass fills no squares. */
export function repliesAfter(play: Play): u32 {
  const lane = laneAt(play.lane);
  let left = noted;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    left &= ~<u32> load<u16>(cellOf(lane, ctz(squares)));
  }
  return left;
}

export function bestOutScore(set: u32): i32 {
  return (set & OUTS) == 0 ? NO_OUT : replyAt(ctz(set)).worth;
}

export function hasOuts(): bool {
  return (noted & OUTS) != 0;
}

/** How much less the best reply that does not go out is worth, once only `set` are left. */
export function damageTo(set: u32): i32 {
  return otherWorth(noted) - otherWorth(set);
}

function otherWorth(set: u32): i32 {
  return (set & ~OUTS) == 0 ? passWorth : replyAt(ctz(set & ~OUTS)).worth;
}
