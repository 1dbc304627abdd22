// Fills a span from the word map: each promising part of the rack, added to the letters played
// through, is looked up, and its words are tried against the lane.
// Invariant: by the next `finishLookUps`, each play in the span whose equity reaches the threshold
// has been found, once.
import { SPANS_SEARCHED } from "../tuning.ts";
import { walkFromAnchor } from "./gaddag_walk.as";
import {
  BASES,
  CLASSES,
  fenceBefore,
  FIRST_EXTRAS,
  keyOfFirst,
  OTHER_EXTRAS,
  ROW_BYTES,
  SECOND_EXTRAS,
  SHEET_BYTES,
  SHEETS,
  THROUGH_MANY,
  THROUGH_ONE,
  TIGHTEST_SHIFT,
} from "./grid.as";
import { Lane } from "./lane.as";
import { levelOf } from "./levels.as";
import {
  askForRows,
  askWithNamedBlanks,
  finishLookUpsIfMany,
  useMap,
  wordMap,
} from "./look_ups.as";
import { threshold } from "./move_list.as";
import { keyOf } from "./multisets.as";
import { blankPlaces, blanksIn, keyOfPart, PART_COUNT, placesFor } from "./parts.as";
import {
  firstRowOf,
  IS_DISTINCT,
  IS_WORD,
  partInRow,
  promisingRows,
  rowsWith,
  THROUGH_LETTERS,
} from "./rack_table.as";
import { letterCount, letterOf, MAX_SIZE, size } from "./rules.as";
import { reserve } from "./scratch.as";
import { tally } from "./tuning.as";
import { indexOf, WordIndex } from "./word_map.as";
import { lengthOf, spanOf } from "./word_trial.as";

const walkedAnchors = reserve(2 * MAX_SIZE * 4);

/** Without a word map (0), a span's words come from the GADDAG walk of its anchor. */
export function findWordsIn(map: usize): void {
  useMap(map);
  if (map != 0) return;
  for (let index = 0; index < 2 * size; index++) store<u32>(walkedAnchors + (index << 2), 0);
}

/** `square` counts the lane's empty squares. */
export function searchSpan(lane: Lane, square: i32, tileCount: i32): void {
  tally(SPANS_SEARCHED, 1);
  const grid = lane.spans;
  const cell = grid + SHEETS + (square >> 4) * SHEET_BYTES + (tileCount - 1) * ROW_BYTES +
    (square & 15);
  const kind: i32 = load<u8>(cell, CLASSES);
  const start = fenceBefore(grid, square);
  const first = fenceBefore(grid, square + 1) - 1;
  const end = fenceBefore(grid, square + tileCount + 1) - 1;
  const tightest = fenceBefore(grid, square + (kind >> TIGHTEST_SHIFT) + 1) - 1;
  const through = kind & 3;
  const tested = select<i32>(start + ctz(lane.occupied >> start), tightest, through != 0);
  const letter = letterOf(lane.tile(tested)) - 1;
  let rows = promisingRows(
    tileCount,
    (kind >> 2 & 3) + 1,
    i16x8.splat(load<u8>(cell, FIRST_EXTRAS)),
    i16x8.splat(load<u8>(cell, SECOND_EXTRAS)),
    i16x8.splat(load<u8>(cell, OTHER_EXTRAS)),
    max(1, levelOf(threshold) - load<u8>(cell, BASES)),
    select<i32>(
      THROUGH_LETTERS + (letter >> 3) * PART_COUNT,
      select<i32>(IS_DISTINCT, IS_WORD, through == THROUGH_MANY),
      through == THROUGH_ONE,
    ),
    select<i32>(1 << (letter & 7), -1, through == THROUGH_ONE),
    placesFor(lane.allowed(tightest)),
    placesFor(lane.allowed(first) & lane.extensions(first)),
  );
  if (rows == 0) return;
  if (wordMap == 0) {
    walkAnchorFrom(lane, start);
    return;
  }
  const length = end - start;
  const span = spanOf(lane, start, length, tested);
  const key = keyOfFirst(grid, end - square - tileCount) - keyOfFirst(grid, start - square);
  const firstRow = firstRowOf(tileCount);
  // With fewer letters played through, the playable table has already said that there are words.
  const isDoubtful = through == THROUGH_MANY;
  if (blankPlaces != 0) rows = askWithBlanks(span, key, tileCount, rows, isDoubtful);
  askForRows(indexOf(wordMap, length, false), span, key, firstRow, rows, isDoubtful);
  finishLookUpsIfMany();
}

/** Returns the rows that have no blank. */
function askWithBlanks(span: u32, key: u64, tileCount: i32, rows: u64, isDoubtful: bool): u64 {
  const index = indexOf(wordMap, lengthOf(span), true);
  const firstRow = firstRowOf(tileCount);
  const withOne = rows & rowsWith(firstRow, 0);
  const withMore = blankPlaces > 1 ? rows & rowsWith(firstRow, 1) : 0;
  for (let rest = withMore; rest != 0; rest &= rest - 1) {
    const part = partInRow(firstRow + <i32> ctz(rest));
    nameBlanks(index, span | part, key + keyOfPart(part), 0, blanksIn(part) - 1);
  }
  askForRows(index, span, key, firstRow, withOne ^ withMore, isDoubtful);
  return rows ^ withOne;
}

/** The map knows of one blank, so all the others are tried as each letter, in rising order. */
function nameBlanks(index: WordIndex, spanWithPart: u32, key: u64, named: u64, left: i32): void {
  for (let letter = max(1, <i32> named & 0xff); letter <= letterCount; letter++) {
    const longer = key + keyOf(letter);
    const letters = named << 8 | <u64> letter;
    if (left > 1) nameBlanks(index, spanWithPart, longer, letters, left - 1);
    else askWithNamedBlanks(index, spanWithPart, longer, letters);
  }
  finishLookUpsIfMany();
}

function walkAnchorFrom(lane: Lane, start: i32): void {
  const anchor = start + ctz(lane.anchors() >> start);
  const walked = walkedAnchors + (<usize> lane.index << 2);
  if (load<u32>(walked) & 1 << anchor) return;
  store<u32>(walked, load<u32>(walked) | 1 << anchor);
  walkFromAnchor(lane, anchor);
}
