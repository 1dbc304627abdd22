// Bounds a play that keeps one tile, with no search. The other player can pass, and then that tile
// goes where it could have gone before, or on the play's halo. Against a stuck tile, nine in ten
// positions would otherwise be of this kind.
// Invariant: the bound takes every word that the play changes to be valid, and so is never too low.
import { INFINITE } from "../kernel_layout.ts";
import { runEnd, runStart } from "../../../movegen/kernel/board.as";
import { Lane, laneAcross, laneAt } from "../../../movegen/kernel/lane.as";
import { pointsOf, RACK_SIZE, size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Hand } from "./hands.as";
import { Part } from "./parts.as";
import { Play, PLAY_BYTES, playAt } from "./play.as";
import { tileOf } from "./racks.as";

const NO_PLAY = -1;

/** By tile of the rack, its best score alone. Plays of more tiles go to the last place. */
const loneScores = reserve((RACK_SIZE + 1) * 2);

let areNoted = false;

/** When the hand or the board has changed. */
export function forgetLoneScores(): void {
  areNoted = false;
}

function noteLoneScores(hand: Hand): void {
  areNoted = true;
  v128.store(loneScores, i16x8.splat(<i16> NO_PLAY));
  for (let at = hand.first; at < hand.end; at += PLAY_BYTES) {
    const part: i32 = playAt(at).part;
    const cell = loneScores + (select<i32>(ctz(part), RACK_SIZE, (part & part - 1) == 0) << 1);
    store<i16>(cell, max(playAt(at).score, load<i16>(cell)));
  }
}

/** With the bag empty and the hand's list whole. A bound above `floor` may not be worked out. */
export function lastTileBound(play: Play, own: Hand, otherPoints: i32, floor: i32): i32 {
  if (!areNoted) noteLoneScores(own);
  const last = own.leaveOf(play);
  const base = 2 * otherPoints + play.score;
  let most: i32 = load<i16>(loneScores + (ctz<i32>(last.tidy) << 1));
  if (base + most > floor) return INFINITE;
  const lane = laneAt(play.lane);
  let placedPoints = 0;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    const points = pointsOf(tileOf(play.tiles, popcnt(squares) - 1));
    placedPoints += points;
    most = max(most, bestAtEnds(laneAcross(lane, ctz(squares)), 1 << lane.line, points, last));
  }
  most = max(most, bestAtEnds(lane, play.squares, placedPoints, last));
  return most == NO_PLAY ? otherPoints + play.score - last.points : base + most;
}

/** The same for a whole hand of two tiles, if the other player only passes. */
export function lastPairBound(hand: Hand, otherPoints: i32, floor: i32): i32 {
  noteLoneScores(hand);
  let most = otherPoints - hand.whole.points;
  const out: i32 = load<i16>(loneScores, RACK_SIZE << 1);
  if (out != NO_PLAY) most = 2 * otherPoints + out;
  const first: i32 = load<i16>(loneScores + (ctz(hand.held) << 1));
  const second: i32 = load<i16>(loneScores + (31 - clz(hand.held) << 1));
  if (2 * otherPoints + first + second > floor) return INFINITE;
  for (let at = hand.first; at < hand.end && most <= floor; at += PLAY_BYTES) {
    const play = playAt(at);
    if (play.part != hand.held) most = max(most, lastTileBound(play, hand, otherPoints, floor));
  }
  return most > floor ? INFINITE : most;
}

/** At either end of the run of tiles that `placed` would be part of. */
function bestAtEnds(lane: Lane, placed: u32, placedPoints: i32, last: Part): i32 {
  const occupied = lane.occupied | placed;
  const before = runStart(occupied, ctz(placed)) - 1;
  const after = runEnd(occupied, ctz(placed)) + 1;
  const points = placedPoints + pointsBetween(lane, before, after);
  let most = NO_PLAY;
  if (before >= 0 && lane.crossCheck(before) & last.letters) {
    const beyond = pointsBetween(lane, runStart(occupied, before) - 1, before);
    most = scoreAt(lane, before, points + beyond, last.points);
  }
  if (after < size && lane.crossCheck(after) & last.letters) {
    const beyond = pointsBetween(lane, after, runEnd(occupied, after) + 1);
    most = max(most, scoreAt(lane, after, points + beyond, last.points));
  }
  return most;
}

function pointsBetween(lane: Lane, before: i32, after: i32): i32 {
  let points = 0;
  for (let at = before + 1; at < after; at++) points += pointsOf(lane.tile(at));
  return points;
}

function scoreAt(lane: Lane, position: i32, wordPoints: i32, tilePoints: i32): i32 {
  const word = wordPoints + tilePoints * lane.letterMultiplier(position);
  const crossWord = lane.crossScore(position) + tilePoints * lane.crossMultiplier(position);
  return word * lane.wordMultiplier(position) + crossWord;
}
