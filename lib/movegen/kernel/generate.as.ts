// One search for moves, from the board and rack that the host has shown.
import { EXCHANGE_PLACE, PLAYABLE_OFFSET } from "../kernel_layout.ts";
import { PLAYABLE_TABLE, SEARCHES, SHADOW, WORD_MAP } from "../tuning.ts";
import { followBoard, isBoardEmpty } from "./board.as";
import { startWalks, walkFromAnchor } from "./gaddag_walk.as";
import { Lane, laneAt } from "./lane.as";
import { finishLookUps } from "./look_ups.as";
import { finishList, offerMove, placeOf, threshold } from "./move_list.as";
import { pinHeldBoard, returnToPinIfNearer } from "./pin.as";
import { adjustOpening } from "./plays.as";
import { tabulateRack } from "./rack_table.as";
import { anagramMap, size } from "./rules.as";
import { searchBestFirst } from "./shadow.as";
import { searchSpan } from "./span_search.as";
import { Span, SPAN_BYTES, updateSpans } from "./spans.as";
import { listSubRacks, subRackAt, subRackCount } from "./sub_racks.as";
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
  listSubRacks(rackSize);
  if (mostExchanged > 0) offerExchanges(mostExchanged);
  if (!uses(WORD_MAP)) map = anagramMap;
  if (uses(SHADOW)) {
    tabulateRack(map != 0 && uses(PLAYABLE_TABLE) ? map + PLAYABLE_OFFSET : 0);
    searchBestFirst(map);
  } else {
    startLaneSearches();
    for (let index = 0; index < 2 * size; index++) searchLane(laneAt(index));
  }
  return finishList();
}

export function pinShownBoard(): void {
  returnToPinIfNearer();
  followBoard();
  pinHeldBoard();
}

function offerExchanges(mostExchanged: i32): void {
  for (let index = 1; index < subRackCount; index++) {
    const part = subRackAt(index);
    if (part.leaveValue < threshold || part.tileCount > mostExchanged) continue;
    const place = EXCHANGE_PLACE | placeOf(0, 0, false, part.tileCount, part.tileCount);
    offerMove(part.leaveValue, 0, place, part.tiles);
  }
}

/** After `listSubRacks`, for `searchLane`. */
export function startLaneSearches(): void {
  if (anagramMap != 0) tabulateRack(0);
  else startWalks();
}

/** Offers every play along the lane. */
export function searchLane(lane: Lane): void {
  if (anagramMap == 0) {
    for (let anchors = lane.anchors(); anchors != 0; anchors &= anchors - 1) {
      walkFromAnchor(lane, ctz(anchors));
    }
    return;
  }
  updateSpans(lane);
  for (let at = 0; at < lane.spanCount; at++) {
    searchSpan(anagramMap, changetype<Span>(lane.spans + at * SPAN_BYTES));
  }
  finishLookUps(anagramMap);
}
