// Fills a span from the word map: each promising part of the rack, added to the letters played
// through, is looked up, and its words are tried against the lane.
// Invariant: by the next `finishLookUps`, each play in the span whose equity reaches the threshold
// has been found, once.
import { asks, asksEnd, hasManyAsks, keepAsks, nextAsk } from "./asks.as";
import { walkFromAnchor } from "./gaddag_walk.as";
import {
  BASES,
  CLASSES,
  fenceBefore,
  fencesAfter,
  FIRST_EXTRAS,
  keyOfFirst,
  OTHER_EXTRAS,
  ROW_BYTES,
  SECOND_EXTRAS,
  SHEET_BYTES,
  SHEETS,
  THROUGH_LETTERS,
  THROUGH_MANY,
  THROUGH_ONE,
  TIGHTEST_SHIFT,
} from "./grid.as";
import { Lane } from "./lane.as";
import { finishLookUps, useMap, wordMap } from "./look_ups.as";
import { thresholdLevel } from "./move_list.as";
import { placesFor } from "./parts.as";
import { listPromisingParts, SUITS_ALONE, SUITS_ANY } from "./rack_table.as";
import { MAX_SIZE, size } from "./rules.as";
import { reserve } from "./scratch.as";

const walkedAnchors = reserve(2 * MAX_SIZE * 4);

/** Without a word map (0), a span's words come from the GADDAG walk of its anchor. */
export function findWordsIn(map: usize): void {
  useMap(map);
  if (map != 0) return;
  for (let index = 0; index < 2 * size; index++) store<u32>(walkedAnchors + (index << 2), 0);
}

/**
 * `square` counts the lane's empty squares. Spans through several tiles may not be searched between
 * the same two calls of `finishLookUps` as others.
 */
export function searchSpan(lane: Lane, square: i32, tileCount: i32): void {
  const grid = lane.spans;
  const column = grid + SHEETS + (square >> 4) * SHEET_BYTES + (square & 15);
  const cell = column + (tileCount - 1) * ROW_BYTES;
  const kind: i32 = load<u8>(cell, CLASSES);
  const start = fenceBefore(grid, square);
  const fences = fencesAfter(grid, square);
  const first = (<i32> fences & 0xff) - 1;
  const end = (<i32> (fences >> 8 * tileCount) & 0xff) - 1;
  const tightest = (<i32> (fences >> 8 * (kind >> TIGHTEST_SHIFT)) & 0xff) - 1;
  const through = kind & 3;
  const letter: i32 = load<u8>(column, THROUGH_LETTERS);
  const listed = listPromisingParts(
    asksEnd,
    nextAsk,
    tileCount,
    (kind >> 2 & 3) + 1,
    i16x8.shr_u(v128.load8_splat(cell, FIRST_EXTRAS), 8),
    i16x8.shr_u(v128.load8_splat(cell, SECOND_EXTRAS), 8),
    i16x8.shr_u(v128.load8_splat(cell, OTHER_EXTRAS), 8),
    max(1, thresholdLevel - load<u8>(cell, BASES)),
    select<i32>(
      letter,
      select<i32>(SUITS_ANY, SUITS_ALONE, through == THROUGH_MANY),
      through == THROUGH_ONE,
    ),
    placesFor(lane.allowed(tightest), lane.allowed(first) & lane.extensions(first)),
  );
  if (wordMap == 0) {
    if (listed != asks) walkAnchorFrom(lane, start);
    return;
  }
  const key = keyOfFirst(grid, end - square - tileCount) - keyOfFirst(grid, start - square);
  keepAsks(listed, key, lane, start, end - start);
  // With fewer letters played through, the playable table has already said that there are words.
  const isDoubtful = through == THROUGH_MANY;
  if (hasManyAsks(isDoubtful)) finishLookUps(isDoubtful);
}

function walkAnchorFrom(lane: Lane, start: i32): void {
  const anchor = start + ctz(lane.anchors() >> start);
  const walked = walkedAnchors + (<usize> lane.index << 2);
  if (load<u32>(walked) & 1 << anchor) return;
  store<u32>(walked, load<u32>(walked) | 1 << anchor);
  walkFromAnchor(lane, anchor);
}
