// The plain generator: from an anchor, leftwards and then rightwards through the GADDAG.
// Invariant: it finds each play whose first anchor this is, once.
import { ANCHORS, NODES } from "../tuning.ts";
import {
  accepts,
  childOf,
  firstChild,
  gaddagRoot,
  isLastSibling,
  nodeAt,
  SEPARATOR,
  tileOfNode,
} from "./graph.as";
import { Lane } from "./lane.as";
import { shownRack } from "./parts.as";
import { offerPlay, placedTiles } from "./plays.as";
import {
  ANY_LETTER,
  bingoBonus,
  BLANK,
  BLANKED,
  letterBit,
  letterOf,
  pointsOf,
  RACK_SIZE,
  TILE_KINDS,
} from "./rules.as";
import { reserve } from "./scratch.as";
import { isListedAcross } from "./spans.as";
import { listSubRacks, strideOf, subRackAt, subRackCount } from "./sub_racks.as";
import { tally } from "./tuning.as";

const rackCounts = reserve(TILE_KINDS);

let lane: Lane = changetype<Lane>(0);
let anchor = 0;
/** Positions that a play of this anchor may not fill on its way left. */
let barred: u32 = 0;
let wordStart = 0;

export function startWalks(rackSize: i32): void {
  listSubRacks(rackSize);
  for (let tile = 0; tile < TILE_KINDS; tile++) store<u8>(rackCounts + tile, 0);
  for (let held = 0; held < rackSize; held++) {
    changeCount(load<u8>(shownRack + held), 1);
  }
}

export function walkFromAnchor(anchorLane: Lane, position: i32): void {
  walkAmong(anchorLane, position, anchorLane.anchors());
}

/** As if the lane had only these anchors, each an empty square or the last tile of a run. */
export function walkAmong(anchorLane: Lane, position: i32, anchors: u32): void {
  tally(ANCHORS, 1);
  lane = anchorLane;
  anchor = position;
  barred = anchors | (anchors & lane.occupied) << 1;
  if (lane.tile(position) == 0) fillSquare(position, gaddagRoot(), 0, 0, 1, 0);
  else goLeft(position + 1, gaddagRoot(), 0, 0, 1, 0);
}

function changeCount(tile: i32, change: i32): void {
  store<u8>(rackCounts + tile, load<u8>(rackCounts + tile) + change);
}

// In what follows `used` is the index of the sub-rack laid out so far, `points` and `multiplier`
// are the main word's, and `crossScores` is the sum of the cross words.

function fillSquare(
  position: i32,
  parent: u32,
  used: i32,
  points: i32,
  multiplier: i32,
  crossScores: i32,
): void {
  const allowed = lane.allowed(position) & subRackAt(subRackCount - 1 - used).letters;
  let index = firstChild(parent);
  if (allowed == 0 || index == 0) return;
  tally(NODES, 1);
  multiplier *= lane.wordMultiplier(position);
  crossScores += lane.crossScore(position);
  let node: u32;
  do {
    node = nodeAt(index++);
    const letter = tileOfNode(node);
    if ((allowed & letterBit(letter)) == 0 || letter == SEPARATOR) continue;
    if (load<u8>(rackCounts + letter) != 0) {
      const value = pointsOf(letter);
      const mainPoints = points + value * lane.letterMultiplier(position);
      const crosses = crossScores + value * lane.crossMultiplier(position);
      store<u8>(placedTiles + position, letter);
      changeCount(letter, -1);
      goOn(position, node, used + strideOf(letter), mainPoints, multiplier, crosses);
      changeCount(letter, 1);
    }
    if (load<u8>(rackCounts + BLANK) != 0) {
      store<u8>(placedTiles + position, letter | BLANKED);
      changeCount(BLANK, -1);
      goOn(position, node, used + strideOf(BLANK), points, multiplier, crossScores);
      changeCount(BLANK, 1);
    }
  } while (!isLastSibling(node) && (allowed & ANY_LETTER << tileOfNode(node)) != 0);
}

function goOn(
  position: i32,
  node: u32,
  used: i32,
  points: i32,
  multiplier: i32,
  crossScores: i32,
): void {
  if (position > anchor) goRight(position, node, used, points, multiplier, crossScores);
  else goLeft(position, node, used, points, multiplier, crossScores);
}

function goLeft(
  position: i32,
  node: u32,
  used: i32,
  points: i32,
  multiplier: i32,
  crossScores: i32,
): void {
  for (let tile = lane.tile(position - 1); tile != 0; tile = lane.tile(--position - 1)) {
    node = childOf(node, letterOf(tile));
    points += pointsOf(tile);
  }
  if (accepts(node) && used != 0 && lane.tile(anchor + 1) == 0) {
    finishWord(position, anchor, used, points * multiplier + crossScores);
  }
  if (firstChild(node) == 0) return;
  if (position > 0 && (barred & 1 << position - 1) == 0) {
    fillSquare(position - 1, node, used, points, multiplier, crossScores);
  }
  const turn = nodeAt(firstChild(node));
  if (tileOfNode(turn) != SEPARATOR) return;
  wordStart = position;
  goRight(anchor, turn, used, points, multiplier, crossScores);
}

function goRight(
  position: i32,
  node: u32,
  used: i32,
  points: i32,
  multiplier: i32,
  crossScores: i32,
): void {
  for (let tile = lane.tile(position + 1); tile != 0; tile = lane.tile(++position + 1)) {
    node = childOf(node, letterOf(tile));
    points += pointsOf(tile);
  }
  if (accepts(node) && position > anchor) {
    finishWord(wordStart, position, used, points * multiplier + crossScores);
  }
  fillSquare(position + 1, node, used, points, multiplier, crossScores);
}

function finishWord(first: i32, last: i32, used: i32, score: i32): void {
  const part = subRackAt(used);
  const length = last - first + 1;
  if (length < 2 || isListedAcross(lane, ~lane.occupied & (1 << length) - 1 << first)) return;
  if (part.tileCount == RACK_SIZE) score += bingoBonus;
  offerPlay(lane, first, length, score, part.leaveValue);
}
