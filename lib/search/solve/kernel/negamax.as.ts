// Alpha-beta over a game in which all is known: both racks, and the order of any tiles in the bag.
// A value is the change of spread to the game's end, for the player to move. It fails soft.
// Invariant: when `isProven` is set, no guess went into the value or bound that was returned.
import { INFINITE, POINTS_A_PLY, PROOF_DEPTH } from "../kernel_layout.ts";
import { RACK_SIZE } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import {
  addChoices,
  bringBestForward,
  CHOICE_BYTES,
  choiceAt,
  choicesEnd,
  dropChoicesFrom,
  effortOf,
  favourShortProofs,
  guessChoices,
  logOf,
  pass,
} from "./choices.as";
import { isLate } from "./clock.as";
import { putDown, takeBack } from "./halo.as";
import {
  bestOut,
  dealHand,
  dropListsFrom,
  followHand,
  Hand,
  listsEnd,
  MAX_PLIES,
} from "./hands.as";
import { playKey, positionKey } from "./keys.as";
import { lastPairBound } from "./last_tile.as";
import { learn, lessonOf } from "./lessons.as";
import { nameOf, Play, playAt } from "./play.as";
import { countOf, tileOf, withoutNext, withTile } from "./racks.as";
import {
  AT_LEAST,
  AT_MOST,
  bestName,
  estimate,
  estimateBounds,
  estimateDepth,
  forget,
  isNameFromProof,
  lower,
  recall,
  remember,
  upper,
} from "./transpositions.as";

/** A position on the line being searched. */
@unmanaged
export class Node {
  boardKey: u64;
  /** 0 if it is too small to be worth a place in the table. */
  key: u64;
  bag: u64;
  own: Hand;
  other: Hand;
  /** So many more passes end the game. */
  passesLeft: i32;
  ply: i32;
  /** The name of the move that last cut at this ply. */
  killer: i32;
  /** By how much the mover seemed, a ply earlier, to fall short of a cut. */
  shortfall: i32;
  /** The surveyed move that ranks first, and the effort that was guessed for it. */
  favourite: Play;
  effort: i32;
  /** The best move that the search found, if any. */
  chosen: Play;
}

/** A search of this depth only guesses each move, and sets `effort`. */
const SURVEY = 0;
/** Later moves seldom cut, so their order is not worth finding. */
const ORDERED_MOVES = 40;
const FIRST_RANK = 4 * INFINITE;
/** A position with no more tiles than this is searched faster than it is looked up. */
const TILES_NOT_KEPT = 2;
/** The same where the last player had no play, and so no choice to save. */
const FORCED_TILES_NOT_KEPT = 4;
/** With this shortfall a proof expects every move to fail, so it does not order them. */
const SURE_SHORTFALL = 10;
const KILLER_BONUS = 10;

// A proof surveys moves until that has cost about as much as proving the easiest would.
const TILES_NOT_SURVEYED = 2;
/** In plays listed. */
const SURVEY_COST = 40;
// In points.
const SURVEY_MARGIN = 10;
const NAMED_BONUS = 15;
const SAFE_SURPLUS = 16;
const HOPELESS = 20;
// In units of effort.
/** What a node is worth in plays listed. */
const NODE_EFFORT = 32;
const MOST_RISK = 200;
const KILLER_EFFORT = 8;
const FAILED_EFFORT = 16;
const DOUBT_EFFORT = 3;
const SURPLUS_EFFORT = 4;

export const UNANSWERED = 2 * INFINITE;

const NODE_BYTES = 64;
const line = reserve(MAX_PLIES * NODE_BYTES);

export let isProven = false;
export let isStopped = false;
let mayStop = false;
let passesAfterPlay = 0;
let effort = 0;
let nodes: u64 = 0;

export function nodesSearched(): f64 {
  return <f64> nodes;
}

export const root = changetype<Node>(line);

/** After a play, `passLimit` passes end the game. */
export function setPassLimit(passLimit: i32): void {
  passesAfterPlay = passLimit;
}

export function startSearch(isStoppable: bool): void {
  nextOf(root).shortfall = 0;
  mayStop = isStoppable;
  isStopped = false;
}

function nextOf(node: Node): Node {
  return changetype<Node>(changetype<usize>(node) + NODE_BYTES);
}

export function settled(value: i32, proven: bool): i32 {
  isProven = proven;
  return value;
}

/** The value if the entry that was last recalled settles the search, or else `UNANSWERED`. */
export function tableAnswer(depth: i32, alpha: i32, beta: i32): i32 {
  if (lower >= beta || lower == upper) return settled(lower, true);
  if (upper <= alpha) return settled(upper, true);
  if (estimateDepth < depth || depth == SURVEY || estimate < lower || estimate > upper) {
    return UNANSWERED;
  }
  const isEnough = (estimateBounds & AT_LEAST || estimate <= alpha) &&
    (estimateBounds & AT_MOST || estimate >= beta);
  return isEnough ? settled(estimate, false) : UNANSWERED;
}

/** The value of a move that does not end the game, for its player. */
export function searchAfter(node: Node, play: Play, depth: i32, alpha: i32, beta: i32): i32 {
  const own = node.own;
  const other = node.other;
  const score: i32 = play.score;
  const leave = own.leaveOf(play);
  const next = nextOf(node);
  let rack = leave.rack;
  let bag = node.bag;
  for (; bag != 0 && countOf(rack) < RACK_SIZE; bag = withoutNext(bag)) {
    rack = withTile(rack, tileOf(bag, 0));
  }
  next.boardKey = node.boardKey ^ playKey(play);
  next.bag = bag;
  next.ply = node.ply + 1;
  next.passesLeft = play == pass ? node.passesLeft - 1 : passesAfterPlay;
  next.key = 0;
  const tiles = countOf(rack) + popcnt(other.held);
  if (tiles <= (own.playCount == 0 ? FORCED_TILES_NOT_KEPT : TILES_NOT_KEPT)) forget();
  else {
    next.key = positionKey(next.boardKey, other.whole.rack, rack, bag, next.passesLeft);
    recall(next.key);
    const known = tableAnswer(depth, score - beta, score - alpha);
    if (known != UNANSWERED) return score - known;
  }
  if (isLate && mayStop) {
    isStopped = true;
    return 0;
  }
  nodes++;
  if (play == pass) {
    next.own = other;
    next.other = own;
    return -search(next, depth, -beta, -alpha);
  }
  const listsMark = listsEnd;
  const boardMark = putDown(play);
  // Against two last tiles, passing is often enough, and then the replies need not be listed.
  const isPair = bag == 0 && node.bag == 0 && countOf(rack) == 2;
  let value = -INFINITE;
  if (isPair) {
    next.other = followHand(next.ply, 1, own, leave.tidy);
    if (!next.other.isPartial) {
      value = -lastPairBound(next.other, other.whole.points, alpha - score);
    }
  }
  if (value == -INFINITE) {
    next.own = followHand(next.ply, 0, other, other.held);
    value = endingValue(next, leave.points);
  }
  // The other list is not needed if going out is enough. Tiles drawn can only add to that.
  if (value >= score - alpha) cutByEnding(next, value);
  else {
    if (bag != node.bag) next.other = dealHand(next.ply, 1, rack);
    else if (!isPair) next.other = followHand(next.ply, 1, own, leave.tidy);
    value = search(next, depth, score - beta, score - alpha);
  }
  takeBack(boardMark);
  dropListsFrom(listsMark);
  return score - value;
}

/** The most that the mover gets by ending the game now, if the other's tiles have these points. */
function endingValue(node: Node, otherPoints: i32): i32 {
  const out = node.bag == 0 ? bestOut(node.own) : playAt(0);
  node.chosen = out;
  if (out) return 2 * otherPoints + out.score;
  if (node.passesLeft > 1) return -INFINITE;
  node.chosen = pass;
  return otherPoints - node.own.whole.points;
}

function cutByEnding(node: Node, value: i32): i32 {
  if (node.key != 0) remember(node.key, 1, PROOF_DEPTH, value, AT_LEAST, true, 0);
  return settled(value, true);
}

/** The node's entry is the one that was last recalled. */
export function search(node: Node, depth: i32, alpha: i32, beta: i32): i32 {
  const own = node.own;
  const nodesBefore = nodes;
  const least = lower;
  const most = upper;
  let best = endingValue(node, node.other.whole.points);
  if (best >= beta) return cutByEnding(node, best);
  const first = choicesEnd;
  const inBag = countOf(node.bag);
  best = max(best, addChoices(own, node.other, inBag, node.passesLeft > 1, max(alpha, best)));
  const end = choicesEnd;
  // A pass that is forced costs no depth.
  const isForced = own.playCount == 0;
  const isProof = depth == PROOF_DEPTH;
  const mayCut = first + CHOICE_BYTES < end && node.shortfall < SURE_SHORTFALL;
  const isGuessed = !isForced && (!isProof || mayCut);
  node.favourite = playAt(0);
  if (isGuessed) {
    guessChoices(first, own, node.other);
    if (depth == SURVEY) effort = effortOf(first, own, node.other);
    if (depth > 1) order(node, first, end, depth, beta);
  }

  // At the horizon a value that is wanted exactly comes from playing the best guesses out.
  const playsOut = depth == 1 && beta - alpha > 1 && !own.isPartial;
  let allProven = !own.isPartial;
  let name = 0;
  for (let at = first; at < end && best < beta && !isStopped; at += CHOICE_BYTES) {
    const isOrdered = depth > 1 ? at < first + ORDERED_MOVES * CHOICE_BYTES : playsOut;
    if (isOrdered && isGuessed) bringBestForward(at, end);
    const choice = choiceAt(at);
    const low = max(alpha, best);
    let nextDepth = depth;
    if (!isProof && !isForced && !(playsOut && choice.guess > low)) {
      nextDepth -= 1 + max(0, low - choice.guess) / POINTS_A_PLY;
    }
    let value: i32;
    if (choice.bound <= low) value = settled(choice.bound, true);
    else if (nextDepth <= 0 && !isForced) value = settled(choice.guess, false);
    else {
      const high = at == first ? beta : low + 1;
      nextOf(node).shortfall = isGuessed ? choice.guess - high : -node.shortfall;
      const nodesAtStart = nodes;
      value = searchAfter(node, choice.play, nextDepth, low, high);
      if (choice.play == node.favourite && !isStopped) {
        const error = logOf(<f32> (nodes - nodesAtStart + 1)) - node.effort;
        learn(choice.play, own, node.other, error + (value < high ? FAILED_EFFORT : 0));
      }
      if (value >= high && value < beta && !isStopped) {
        value = searchAfter(node, choice.play, max(nextDepth, depth - 1), low, beta);
      }
      if (isStopped || value > low) name = nameOf(choice.play);
    }
    allProven = isProven && (allProven || value >= beta);
    if (value > best) {
      best = value;
      node.chosen = choice.play;
    }
    if (playsOut && at + CHOICE_BYTES < end && best < beta) {
      allProven = false;
      break;
    }
  }
  dropChoicesFrom(first);
  if (isStopped) {
    // The next attempt goes on with the same move.
    if (isProof && node.key != 0) remember(node.key, nodes - nodesBefore, depth, 0, 0, true, name);
    return 0;
  }
  if (best >= beta && name != 0) node.killer = name;
  if (!allProven) best = min(max(best, least), most);
  const bounds = (best > alpha ? AT_LEAST : 0) | (best < beta ? AT_MOST : 0);
  if (node.key != 0 && (allProven || depth != SURVEY)) {
    remember(node.key, nodes - nodesBefore + 1, depth, best, bounds, allProven, name);
  }
  return settled(best, allProven);
}

function order(node: Node, first: usize, end: usize, depth: i32, beta: i32): void {
  const surveys = depth == PROOF_DEPTH && !isNameFromProof &&
    <i32> popcnt(node.other.held) > TILES_NOT_SURVEYED;
  favourShortProofs(first, node.own, beta);
  for (let at = first; at < end; at += CHOICE_BYTES) {
    const choice = choiceAt(at);
    const name = nameOf(choice.play);
    if (name == bestName) choice.rank = FIRST_RANK;
    else if (name == node.killer) choice.rank += KILLER_BONUS;
  }
  if (surveys) survey(node, first, end, beta);
}

/** Ranks the likeliest moves by how hard each looks to prove, and how likely to fail. */
function survey(node: Node, first: usize, end: usize, beta: i32): void {
  let leastEffort = INFINITE;
  let bestRank = 0;
  const surveyCost = SURVEY_COST + node.other.playCount;
  for (let at = first, count = 0; at < end; at += CHOICE_BYTES, count++) {
    if (count > 0 && logOf(<f32> (count * surveyCost)) > leastEffort + NODE_EFFORT) break;
    bringBestForward(at, end);
    const choice = choiceAt(at);
    if (choice.rank < beta - SURVEY_MARGIN) break;
    const isNamed = choice.rank == FIRST_RANK;
    effort = 0;
    const value = searchAfter(node, choice.play, SURVEY, beta - 1, beta);
    if (isStopped) break;
    if (isProven) {
      if (value < beta) choice.bound = <i16> value;
      choice.rank = value < beta ? -FIRST_RANK : FIRST_RANK;
      if (value >= beta) break;
      continue;
    }
    choice.guess = <i16> value;
    const surplus = value - beta + (isNamed ? NAMED_BONUS : 0);
    const risk = min(max(0, SAFE_SURPLUS - surplus) * DOUBT_EFFORT, MOST_RISK);
    leastEffort = min(leastEffort, effort + risk);
    const bonus = nameOf(choice.play) == node.killer ? KILLER_EFFORT : 0;
    const cost = effort + lessonOf(choice.play, node.own) + risk - bonus;
    choice.rank = surplus < -HOPELESS ? value : INFINITE - cost + (surplus * SURPLUS_EFFORT >> 4);
    if (choice.rank <= bestRank) continue;
    bestRank = choice.rank;
    node.favourite = choice.play;
    node.effort = effort;
  }
}
