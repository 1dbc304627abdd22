// Alpha-beta over a game in which all is known: both racks, and the order of any tiles in the bag.
// A value is the change of spread to the game's end, for the player to move. It fails soft.
// Invariant: when `isProven` is set, no guess went into the value or bound that was returned.
import { BOARD_BYTES, followBoard, shownSquares } from "../../../movegen/kernel/board.as";
import { laneAt, squareOf } from "../../../movegen/kernel/lane.as";
import { splitMix } from "../../../movegen/kernel/multisets.as";
import { RACK_SIZE } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import {
  bringBestForward,
  Choice,
  CHOICE_BYTES,
  favourShortProof,
  notePartScores,
  outScore,
  rate,
} from "./choices.as";
import {
  emptyCache,
  fillCache,
  isCacheFull,
  listPlays,
  MAX_PLAYS,
  Play,
  PLAY_BYTES,
} from "./lane_cache.as";
import { countOf, rackPoints, tileOf, withoutNext, withTile } from "./racks.as";
import { NO_OUT, noteReplies } from "./replies.as";
import {
  AT_LEAST,
  AT_MOST,
  bestName,
  estimate,
  estimateBounds,
  estimateDepth,
  INFINITE,
  lower,
  recall,
  remember,
  upper,
} from "./transpositions.as";

// In the order of OUTCOMES in ../endgame_kernel.ts.
const GUESSED = 0;
const PROVEN = 1;
const STOPPED = 2;
const CACHE_FILLED = 3;

const MAX_PLIES = 64;
const NODES_BETWEEN_CLOCKS = 64;
/** Later moves seldom cut, so their order is not worth finding. */
const ORDERED_MOVES = 40;
const KILLER_BONUS = 10;
const PASS_NAME = 0xffff;

/** The mover's rack, the other rack and the bag, as the host shows them. */
export const shownTiles = reserve(3 * 8);

const lists = reserve(MAX_PLAYS * 4);
const choices = reserve(MAX_PLAYS * CHOICE_BYTES);
const passes = reserve(MAX_PLIES * PLAY_BYTES);
/** By ply, the name of the move that last cut. */
const killers = reserve(MAX_PLIES * 2);

let choicesEnd = choices;
let boardKey: u64 = 0;
let ply = 0;
let passesAfterPlay = 0;
let isProven = false;
let isStopped = false;
let nodes: f64 = 0;
let untilClock = 0;
let deadline: f64 = 0;
let stopFlag: usize = 0;

/** The search stops at the deadline, or once the number at `flag` is not 0. */
export function setLimits(time: f64, flag: usize): void {
  deadline = time;
  stopFlag = flag;
}

export function nodesSearched(): f64 {
  return nodes;
}

let outcome = GUESSED;

export function lastOutcome(): i32 {
  return outcome;
}

/** `passesLeft` more passes end the game; after a play, `passLimit` do. */
export function searchShown(
  passesLeft: i32,
  passLimit: i32,
  depth: i32,
  alpha: i32,
  beta: i32,
): i32 {
  boardKey = 0;
  for (let offset = 0; offset < BOARD_BYTES; offset += 16) {
    let filled = i8x16.bitmask(i8x16.ne(v128.load(shownSquares + offset), i8x16.splat(0)));
    for (; filled != 0; filled &= filled - 1) flipKey(offset + ctz(filled));
  }
  passesAfterPlay = passLimit;
  isStopped = false;
  const rack = load<u64>(shownTiles);
  const other = load<u64>(shownTiles, 8);
  const value = search(rack, other, load<u64>(shownTiles, 16), passesLeft, depth, alpha, beta);
  outcome = isCacheFull ? CACHE_FILLED : isStopped ? STOPPED : isProven ? PROVEN : GUESSED;
  if (isCacheFull) emptyCache();
  return value;
}

function flipKey(square: i32): void {
  boardKey ^= splitMix(<u64> (square << 8 | load<u8>(shownSquares + square)) * 0x9e3779b97f4a7c15);
}

function mustStop(): bool {
  if (--untilClock < 0) {
    untilClock = NODES_BETWEEN_CLOCKS;
    isStopped = <f64> Date.now() > deadline || atomic.load<i32>(stopFlag) != 0;
  }
  return isStopped;
}

function settled(value: i32, proven: bool): i32 {
  isProven = proven;
  return value;
}

function search(
  rack: u64,
  other: u64,
  bag: u64,
  passesLeft: i32,
  depth: i32,
  alpha: i32,
  beta: i32,
): i32 {
  const key = splitMix(
    splitMix(splitMix(boardKey + rack) + other) + bag + (<u64> passesLeft << 48),
  );
  recall(key);
  if (lower >= beta || lower == upper) return settled(lower, true);
  if (upper <= alpha) return settled(upper, true);
  if (estimateDepth >= depth && estimate >= lower && estimate <= upper) {
    const isEnough = (estimateBounds & AT_LEAST || estimate <= alpha) &&
      (estimateBounds & AT_MOST || estimate >= beta);
    if (estimateBounds != 0 && isEnough) return settled(estimate, false);
  }
  const firstName = bestName;
  if (ply > 0 && mustStop()) return 0;
  nodes++;
  followBoard();
  const limit = lists + MAX_PLAYS * 4;
  const playsEnd = listPlays(rack, lists, limit);
  if (isCacheFull) return 0;
  notePartScores(lists, playsEnd, rack);

  // Moves that end the game need no search.
  const inBag = countOf(bag);
  const ownPoints = rackPoints(rack);
  const otherPoints = rackPoints(other);
  const tiles = countOf(rack) + countOf(other) + inBag;
  let best = inBag == 0 && outScore() != NO_OUT ? outScore() + 2 * otherPoints : -INFINITE;
  if (passesLeft == 1) best = max(best, otherPoints - ownPoints);
  if (best >= beta) {
    remember(key, tiles, depth, best, AT_LEAST, true, 0);
    return settled(best, true);
  }

  const repliesEnd = listPlays(other, playsEnd, limit);
  if (isCacheFull) return 0;
  noteReplies(playsEnd, repliesEnd, otherPoints);
  const first = choicesEnd;
  // With the pass, every play must fit.
  if (first + 2 * (playsEnd - lists) + CHOICE_BYTES > choices + MAX_PLAYS * CHOICE_BYTES) {
    fillCache();
    return 0;
  }
  const floor = max(alpha, best);
  for (let at = lists; at < playsEnd + (passesLeft > 1 ? 4 : 0); at += 4) {
    const play = at < playsEnd ? load<Play>(at) : passOf(rack, ownPoints);
    if (play.leave == 0 && inBag == 0) continue;
    const choice = changetype<Choice>(choicesEnd);
    rate(choice, play, inBag);
    if (choice.bound <= floor) best = max<i32>(best, choice.bound);
    else choicesEnd += CHOICE_BYTES;
    if (depth <= 1) continue;
    favourShortProof(choice, beta);
    if (play.name == firstName) choice.guess = <i16> INFINITE;
    else if (play.name == load<u16>(killers + (ply << 1))) choice.guess += <i16> KILLER_BONUS;
  }

  const end = choicesEnd;
  // A pass that is forced costs no depth.
  const nextDepth = playsEnd == lists ? depth : depth - 1;
  let name = 0;
  let allProven = true;
  for (let at = first; at < end && best < beta; at += CHOICE_BYTES) {
    if (nextDepth > 0 && at < first + ORDERED_MOVES * CHOICE_BYTES) bringBestForward(at, end);
    const choice = changetype<Choice>(at);
    const low = max(alpha, best);
    let value: i32;
    if (choice.bound <= low) value = settled(choice.bound, true);
    else if (nextDepth == 0) value = settled(choice.guess, false);
    else {
      const high = at == first ? beta : low + 1;
      value = searchAfter(choice.play, other, bag, passesLeft, nextDepth, low, high);
      if (value >= high && value < beta && !isStopped && !isCacheFull) {
        value = searchAfter(choice.play, other, bag, passesLeft, nextDepth, low, beta);
      }
      if (isStopped || isCacheFull) break;
    }
    allProven = isProven && (allProven || value >= beta);
    if (value <= best) continue;
    best = value;
    if (nextDepth > 0) name = choice.play.name;
  }
  choicesEnd = first;
  if (isStopped || isCacheFull) return 0;
  if (best >= beta && name != 0) store<u16>(killers + (ply << 1), name);
  const bounds = (best > alpha ? AT_LEAST : 0) | (best < beta ? AT_MOST : 0);
  remember(key, tiles, depth, best, bounds, allProven, name);
  return settled(best, allProven);
}

function passOf(rack: u64, points: i32): Play {
  const pass = changetype<Play>(passes + ply * PLAY_BYTES);
  pass.leave = rack;
  pass.leavePoints = points;
  pass.name = <u16> PASS_NAME;
  return pass;
}

/** The value of a move that does not end the game, for its player. */
function searchAfter(
  play: Play,
  other: u64,
  bag: u64,
  passesLeft: i32,
  depth: i32,
  alpha: i32,
  beta: i32,
): i32 {
  const lane = laneAt(play.lane);
  const score = play.score;
  const keyBefore = boardKey;
  let rack = play.leave;
  for (; bag != 0 && countOf(rack) < RACK_SIZE; bag = withoutNext(bag)) {
    rack = withTile(rack, tileOf(bag, 0));
  }
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    const square = squareOf(lane, ctz(squares));
    store<u8>(shownSquares + square, tileOf(play.tiles, popcnt(squares) - 1));
    flipKey(square);
  }
  ply++;
  passesLeft = play.squares == 0 ? passesLeft - 1 : passesAfterPlay;
  const value = score - search(other, rack, bag, passesLeft, depth, score - beta, score - alpha);
  ply--;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    store<u8>(shownSquares + squareOf(lane, ctz(squares)), 0);
  }
  boardKey = keyBefore;
  return value;
}
