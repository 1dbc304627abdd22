// Shadow pruning: spans are taken best first under an upper bound on their equity, until the bound
// falls below the moves in hand. Invariant: no play in a span has a higher level than its bound.
import { SPANS_BOUNDED, SPANS_SEARCHED } from "../tuning.ts";
import { highestOf, isZero, pickAt, pickOfSixteen, plus, reaching, splat, times } from "./bytes.as";
import {
  BARRED,
  BASES,
  CLASSES,
  emptyCount,
  FIRST_EXTRAS,
  OTHER_EXTRAS,
  positionsFrom,
  ROW_BYTES,
  SECOND_EXTRAS,
  SHEET_BYTES,
  SHEETS,
  THROUGH_LETTERS,
  updateGrid,
} from "./grid.as";
import { Lane } from "./lane.as";
import { TOP_LEVEL } from "./levels.as";
import { finishLookUps } from "./look_ups.as";
import { thresholdLevel } from "./move_list.as";
import { rackLetters } from "./parts.as";
import { classGains, sizesThrough, topPoints } from "./rack_table.as";
import { MAX_SIZE, RACK_SIZE } from "./rules.as";
import { reserve } from "./scratch.as";
import { searchSpan } from "./span_search.as";
import { tally } from "./tuning.as";

/**
 * The bounds of a sheet's spans. A span through several tiles is doubtful: its bound is often high,
 * and it seldom has a word. So those wait until the others have raised the threshold.
 */
@unmanaged
export class Bounds {
  /** By first square: the highest bound of its likely spans, and of its doubtful ones. */
  likely: v128;
  doubtful: v128;
  lane: Lane;
  firstSquare: i32;
}

// A vector for each count of tiles, from the likely spans and then from the doubtful ones.
const LIKELY = 48;
const DOUBTFUL = LIKELY + RACK_SIZE * 16;
const BOUNDS_BYTES = DOUBTFUL + RACK_SIZE * 16;

/** In points. A band of bounds is searched in any order, and each is wider than the last. */
const FIRST_BAND = 4;

const boundsList = reserve(4 * MAX_SIZE * BOUNDS_BYTES);
const reachingSheets = reserve(4 * MAX_SIZE * 4);
/** By empty square: whether the rack has no tile for it. */
const unfillable = reserve(48);
/** The highest bounds of all likely spans short of a bingo, and of likely bingos. */
const highest = reserve(32);

let boundsEnd = boundsList;

/** After `tabulateRack`. */
export function boundLane(lane: Lane): void {
  updateGrid(lane);
  if (lane.spanCount == 0) return;
  tally(SPANS_BOUNDED, lane.spanCount);
  const count = emptyCount(lane);
  const letters = i32x4.splat(rackLetters);
  for (let square = 0; square <= count; square += 16) {
    v128.store(unfillable + square, lane.disallowsAt(positionsFrom(lane.spans, square), letters));
  }
  let sheet = lane.spans + SHEETS;
  for (let square = 0; square < count; square += 16, sheet += SHEET_BYTES) {
    const bounds = changetype<Bounds>(boundsEnd);
    boundsEnd += BOUNDS_BYTES;
    bounds.lane = lane;
    bounds.firstSquare = square;
    const dead = lane.extendsNoneAt(positionsFrom(lane.spans, square), letters);
    boundSheet(sheet, bounds, unfillable + square, dead);
  }
}

/** `dead` is the first squares from which the rack can go no further. */
function boundSheet(sheet: usize, bounds: Bounds, fills: usize, dead: v128): void {
  const first = i16x8.splat(<i16> topPoints(0));
  const second = i16x8.splat(<i16> topPoints(1));
  const third = i16x8.splat(<i16> topPoints(2));
  const none = splat(0);
  const classBits = splat(BARRED | 15);
  let sizes = pickAt(sizesThrough, v128.load(sheet, THROUGH_LETTERS));
  let likely = none, doubtful = none, last = none;
  for (let at = 0; at < RACK_SIZE * 16; at += 16, sheet += ROW_BYTES) {
    dead = v128.or(dead, v128.load(fills++));
    const classes = v128.load(sheet, CLASSES);
    // These shifts bring `THROUGH_ONE` and `THROUGH_MANY` to the sign.
    const unsuited = i8x16.lt_s(v128.andnot(i16x8.shl(classes, 7), sizes), none);
    const isDoubtful = i8x16.lt_s(i16x8.shl(classes, 6), none);
    sizes = i8x16.add(sizes, sizes);
    const indexes = v128.or(v128.and(classes, classBits), v128.or(dead, unsuited));
    const gain = pickOfSixteen(v128.load(classGains + at, 16), indexes);
    let bound = plus(v128.load(sheet, BASES), times(v128.load(sheet, FIRST_EXTRAS), first));
    bound = plus(bound, times(v128.load(sheet, SECOND_EXTRAS), second));
    bound = plus(bound, times(v128.load(sheet, OTHER_EXTRAS), third));
    bound = v128.andnot(plus(bound, gain), isZero(gain));
    likely = i8x16.max_u(likely, last);
    last = v128.andnot(bound, isDoubtful);
    bound = v128.and(bound, isDoubtful);
    doubtful = i8x16.max_u(doubtful, bound);
    v128.store(changetype<usize>(bounds) + at, last, LIKELY);
    v128.store(changetype<usize>(bounds) + at, bound, DOUBTFUL);
  }
  bounds.likely = i8x16.max_u(likely, last);
  bounds.doubtful = doubtful;
  v128.store(highest, i8x16.max_u(v128.load(highest), likely));
  v128.store(highest, i8x16.max_u(v128.load(highest, 16), last), 16);
}

/** Searches the lanes that were bounded since the last search. */
export function searchBestFirst(): void {
  const highestShort = highestOf(v128.load(highest));
  let ceiling = TOP_LEVEL;
  if (highestOf(v128.load(highest, 16)) > highestShort) {
    searchBand(false, highestShort + 1, ceiling);
    ceiling = highestShort;
  }
  let floor = highestShort + 1;
  for (
    let width = FIRST_BAND;
    min(ceiling, highestShort) >= thresholdLevel;
    width += width >> 1
  ) {
    floor = max(floor - width, thresholdLevel);
    searchBand(false, floor, ceiling);
    ceiling = floor - 1;
  }
  searchBand(true, thresholdLevel, TOP_LEVEL);
  boundsEnd = boundsList;
  v128.store(highest, splat(0));
  v128.store(highest, splat(0), 16);
}

function searchBand(isDoubtful: bool, floor: i32, ceiling: i32): void {
  const floors = splat(floor);
  const widths = splat(ceiling - floor);
  const summary = select<i32>(offsetof<Bounds>("doubtful"), offsetof<Bounds>("likely"), isDoubtful);
  const rows = select<i32>(DOUBTFUL, LIKELY, isDoubtful);
  const end = boundsEnd;
  let searched: u64 = 0;
  // The sheets that reach the band are found first, as no processor could foresee which they are.
  let last = reachingSheets;
  for (let at = boundsList; at < end; at += BOUNDS_BYTES) {
    store<usize>(last, at);
    last += select<usize>(4, 0, reaching(v128.load(at + summary), floors) != 0);
  }
  for (let cell = reachingSheets; cell < last; cell += 4) {
    const at = load<usize>(cell);
    const row = at + rows;
    let short = inBand(v128.load(row), floors, widths) |
      inBand(v128.load(row, 16), floors, widths) << 16 |
      inBand(v128.load(row, 32), floors, widths) << 32 |
      inBand(v128.load(row, 48), floors, widths) << 48;
    let long = inBand(v128.load(row, 64), floors, widths) |
      inBand(v128.load(row, 80), floors, widths) << 16 |
      inBand(v128.load(row, 96), floors, widths) << 32;
    const bounds = changetype<Bounds>(at);
    searched += popcnt(short) + popcnt(long);
    while ((short | long) != 0) {
      const isShort = short != 0;
      const index = <i32> select<u64>(ctz(short), 64 + ctz(long), isShort);
      long &= long - <u64> !isShort;
      short &= short - 1;
      searchSpan(bounds.lane, bounds.firstSquare + (index & 15), (index >> 4) + 1);
    }
  }
  tally(SPANS_SEARCHED, <i32> searched);
  finishLookUps(isDoubtful);
}

function inBand(bounds: v128, floors: v128, widths: v128): u64 {
  return reaching(widths, i8x16.sub(bounds, floors));
}
