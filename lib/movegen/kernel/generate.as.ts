// One search for moves, from the board and rack that the host has shown.
import { EXCHANGE_PLACE, PLAYABLE_OFFSET } from "../kernel_layout.ts";
import { PLAYABLE_TABLE, SEARCHES, SHADOW, WORD_MAP } from "../tuning.ts";
import { followBoard, isBoardEmpty } from "./board.as";
import { startWalks, walkFromAnchor } from "./gaddag_walk.as";
import { Lane, laneAt } from "./lane.as";
import { finishList, offerMove, placeOf, threshold } from "./move_list.as";
import { isDistinct, leaveValueOf, leaveValues, tilesOf, wholeRack } from "./parts.as";
import { pinHeldBoard, pinHeldGrids, returnToPinIfNearer } from "./pin.as";
import { adjustOpening } from "./plays.as";
import { tabulateRack } from "./rack_table.as";
import { anagramMap, size } from "./rules.as";
import { boundLane, searchBestFirst } from "./shadow.as";
import { findWordsIn } from "./span_search.as";
import { tally, uses } from "./tuning.as";

/**
 * Fills the list that `startList` began, valuing leaves as `valueLeavesBy` said, and returns its
 * length. `map` is the word map, or 0.
 */
export function generate(rackSize: i32, mostExchanged: i32, byEquity: bool, map: usize): i32 {
  tally(SEARCHES, 1);
  returnToPinIfNearer();
  followBoard();
  adjustOpening(byEquity && isBoardEmpty());
  takeRack(rackSize, map);
  if (uses(SHADOW)) {
    for (let index = 0; index < 2 * size; index++) boundLane(laneAt(index));
    searchBestFirst();
  } else {
    for (let index = 0; index < 2 * size; index++) searchLane(laneAt(index));
  }
  offerExchanges(mostExchanged);
  return finishList();
}

export function pinShownBoard(): void {
  returnToPinIfNearer();
  followBoard();
  pinHeldBoard();
}

export function pinShownGrids(): void {
  returnToPinIfNearer();
  followBoard();
  pinHeldGrids();
}

export function takeRack(rackSize: i32, map: usize): void {
  if (!uses(WORD_MAP) || !uses(SHADOW)) map = anagramMap;
  tabulateRack(rackSize, map != 0 && uses(PLAYABLE_TABLE) ? map + PLAYABLE_OFFSET : 0);
  findWordsIn(map);
  if (map == 0) startWalks(rackSize);
}

export function offerExchanges(mostExchanged: i32): void {
  if (mostExchanged == 0) return;
  for (let first = 0; first <= wholeRack; first += 4) {
    const reach = i32x4.ge_s(v128.load(leaveValues + (first << 2)), i32x4.splat(threshold));
    for (let rest = i32x4.bitmask(reach); rest != 0; rest &= rest - 1) {
      const part = first + ctz(rest);
      const count = popcnt(part);
      const equity = leaveValueOf(part);
      if (part == 0 || count > mostExchanged || !isDistinct(part) || equity < threshold) continue;
      offerMove(equity, 0, EXCHANGE_PLACE | placeOf(0, 0, false, count, count), tilesOf(part));
    }
  }
}

/** For `searchLane`, with the rack that is shown. */
export function startLaneSearches(rackSize: i32): void {
  if (anagramMap == 0) startWalks(rackSize);
  else {
    tabulateRack(rackSize, 0);
    findWordsIn(anagramMap);
  }
}

/** Offers every play along the lane. */
export function searchLane(lane: Lane): void {
  if (anagramMap != 0) {
    boundLane(lane);
    searchBestFirst();
    return;
  }
  for (let anchors = lane.anchors(); anchors != 0; anchors &= anchors - 1) {
    walkFromAnchor(lane, ctz(anchors));
  }
}
