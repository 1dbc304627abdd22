// The opponent's best plays on the board as it stands, and the squares on which a tile could spoil
// each. Invariant: after a play that fills none of those squares, the reply is still legal and
// scores the same. So a reply that goes out bounds that play's value with no search.
import { runEnd, runStart } from "../../../movegen/kernel/board.as";
import { Lane, laneAcross, laneAt } from "../../../movegen/kernel/lane.as";
import { MAX_SIZE, size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Hand } from "./hands.as";
import { Play, PLAY_BYTES, playAt } from "./play.as";

// A set of replies has those that go out in its low bits, best first; then the best others; then
// the lifelines, which are all the places of a tile that has few.
const OUTS_KEPT = 8;
const OTHERS_KEPT = 4;
const LIFELINES_KEPT = 4;
const FIRST_LIFELINE = OUTS_KEPT + OTHERS_KEPT;
const OUTS: u32 = (1 << OUTS_KEPT) - 1;
const OTHERS: u32 = (1 << OTHERS_KEPT) - 1 << OUTS_KEPT;

export const NO_OUT = -1;

/** A lane has 16 bits for each reply. On a larger board two squares share a bit, which is safe. */
const LANE_BYTES = 32;

@unmanaged
export class Reply {
  play: Play;
  /** Its score, less twice the tiles that it keeps. */
  worth: i32;
}

const replies = reserve((FIRST_LIFELINE + LIFELINES_KEPT + 1) * offsetof<Reply>());
/** By lane and reply, the positions on which a tile could spoil it. */
const spoilers = reserve(2 * MAX_SIZE * LANE_BYTES);

let noted: u32 = 0;
let passWorth = 0;

function replyAt(index: i32): Reply {
  return changetype<Reply>(replies + index * offsetof<Reply>());
}

function folded(positions: u32): u32 {
  return positions | positions >> 16;
}

export function forgetReplies(): void {
  if (noted != 0) {
    for (let at = spoilers; at < spoilers + 2 * size * LANE_BYTES; at += LANE_BYTES) {
      v128.store(at, i32x4.splat(0));
      v128.store(at, i32x4.splat(0), 16);
    }
  }
  noted = 0;
}

export function noteOuts(hand: Hand): void {
  forgetReplies();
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

/** After `noteOuts`. `tile` is a part of one tile. */
export function noteLifelines(hand: Hand, tile: i32): void {
  let count = 0;
  for (let at = hand.first; at < hand.end && count <= LIFELINES_KEPT; at += PLAY_BYTES) {
    const play = playAt(at);
    if ((play.part & tile) == 0) continue;
    count = keepIfGood(play, -popcnt(play.squares), FIRST_LIFELINE, count, LIFELINES_KEPT + 1);
  }
  if (count <= LIFELINES_KEPT) note(FIRST_LIFELINE, count);
}

/** Whether a tile that had a place has none once only `set` are left. */
export function sticksTile(set: u32): bool {
  return noted >> FIRST_LIFELINE != 0 && set >> FIRST_LIFELINE == 0;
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
    markSpoilers(replyAt(index).play, index);
  }
}

function markSpoilers(play: Play, reply: i32): void {
  const lane = laneAt(play.lane);
  markEnds(lane, ctz(play.squares), 31 - clz(play.squares), reply);
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    mark(lane, ctz(squares), reply);
    markEnds(laneAcross(lane, ctz(squares)), lane.line, lane.line, reply);
  }
}

/** The empty squares before and after the word that has tiles at `first` and `last`. */
function markEnds(lane: Lane, first: i32, last: i32, reply: i32): void {
  const before = runStart(lane.occupied, first) - 1;
  const after = runEnd(lane.occupied, last) + 1;
  if (before >= 0) mark(lane, before, reply);
  if (after < size) mark(lane, after, reply);
}

function mark(lane: Lane, position: i32, reply: i32): void {
  markIn(lane.index, position, reply);
  markIn(lane.down ? position : size + position, lane.line, reply);
}

function markIn(lane: i32, position: i32, reply: i32): void {
  const cell = spoilers + lane * LANE_BYTES + (reply << 1);
  store<u16>(cell, <u32> load<u16>(cell) | folded(1 << position));
}

/** The replies that are sure to be there still. A pass fills no squares. */
export function repliesAfter(play: Play): u32 {
  const lane = spoilers + <usize> play.lane * LANE_BYTES;
  const squares = i16x8.splat(<i16> folded(play.squares));
  const outs = i16x8.eq(v128.and(v128.load(lane), squares), i16x8.splat(0));
  const others = i16x8.eq(v128.and(v128.load(lane, 16), squares), i16x8.splat(0));
  return noted & i8x16.bitmask(i8x16.narrow_i16x8_s(outs, others));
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
  return (set & OTHERS) == 0 ? passWorth : replyAt(ctz(set & OTHERS)).worth;
}
