// A span is a stretch of a lane that one word could fill. It is known by its first empty square and
// by how many it has, so a lane's spans form a grid, with a vector of bytes for each count. All that
// is known of them without a rack is worked out once, and kept until the lane changes.
// Invariant: every legal play fills exactly one span that is not `BARRED`.
import { SPAN_CACHE, SPANS_LISTED } from "../tuning.ts";
import {
  copyVectors,
  countingUp,
  isZero,
  pickAt,
  pickOfSixteen,
  plus,
  productOf,
  splat,
} from "./bytes.as";
import { Lane } from "./lane.as";
import { TOP_LEVEL } from "./levels.as";
import { keyOf } from "./multisets.as";
import {
  bingoBonus,
  dearLetters,
  highestPoints,
  letterOf,
  MAX_SIZE,
  pointsOf,
  RACK_SIZE,
  size,
} from "./rules.as";
import { reserve } from "./scratch.as";
import { tally, uses } from "./tuning.as";

// A span's class is its word multiplier less one, times four, and how many tiles it plays through.
// Above the class is its tightest square, counted from its first.
export const THROUGH_NONE = 0;
export const THROUGH_ONE = 1;
export const THROUGH_MANY = 2;
export const TIGHTEST_SHIFT = 4;
export const BARRED = 0x80;

// A row of the grid, for one count of tiles. A tile counts as often as the word multiplier says,
// and on some squares a few times extra. A span whose numbers do not fit has the top base.
export const CLASSES = 0;
/** What the board's tiles and a bingo add, and a point for each extra on a cheap square. */
export const BASES = 16;
export const FIRST_EXTRAS = 32;
export const SECOND_EXTRAS = 48;
/** The sum over all the other squares. */
export const OTHER_EXTRAS = 64;
export const ROW_BYTES = 80;

// A sheet is the rows for sixteen first squares. A lane with more has two.
/** The first letter, from 0, that the spans of each first square play through. */
export const THROUGH_LETTERS = RACK_SIZE * ROW_BYTES;
export const SHEET_BYTES = THROUGH_LETTERS + 16;

/** By empty square, after one before the lane: the position after it. The edge counts as empty. */
const FENCES = 0;
/** By count: the key of the lane's first so many tiles. */
const KEYS = 64;
export const SHEETS = KEYS + 192;
export const GRID_BYTES = SHEETS + 2 * SHEET_BYTES;

const grids = reserve(2 * MAX_SIZE * GRID_BYTES);

/** By count of the lane's tiles: their points, and the next one's letter. */
const tilePoints = reserve(32);
const tileLetters = reserve(32);

// Arrays by empty square, while a lane is listed.
const COLUMN_BYTES = 48;
const LETTER_EXTRAS = 0;
const CROSS_EXTRAS = COLUMN_BYTES;
const WORD_EXTRAS = 2 * COLUMN_BYTES;
const CROSS_SCORES = 3 * COLUMN_BYTES;
const CHOICES = 4 * COLUMN_BYTES;
const CONTACTS = 5 * COLUMN_BYTES;
/** Of the tiles before the square: their count and their points. The first is for no square. */
const TILES_BEFORE = 6 * COLUMN_BYTES;
const POINTS_BEFORE = 7 * COLUMN_BYTES;
/** A cheap square allows no letter worth more than a point, so no high tile earns its extras. */
const IS_CHEAP = 8 * COLUMN_BYTES;
const squares = reserve(9 * COLUMN_BYTES);

export function updateGrid(lane: Lane): void {
  if (lane.spanCount < 0 || !uses(SPAN_CACHE)) listGrid(lane);
}

/** Gives the lane, whose grid is up to date, a copy of it at `grid`. */
export function copyGrid(lane: Lane, grid: usize): void {
  if (lane.spans != grid && lane.spanCount > 0) {
    copyVectors(grid, lane.spans, emptyCount(lane) > 16 ? GRID_BYTES : SHEETS + SHEET_BYTES);
  }
  lane.spans = grid;
}

export function emptyCount(lane: Lane): i32 {
  return size - popcnt(lane.occupied);
}

/** The position after the empty square before this one: where a word that starts there starts. */
export function fenceBefore(grid: usize, square: i32): i32 {
  return load<u8>(grid + square, FENCES);
}

/** Of eight empty squares from this one, a byte each: the position after it. */
export function fencesAfter(grid: usize, square: i32): u64 {
  return load<u64>(grid + square, FENCES + 1);
}

/** Of sixteen empty squares from this one. Those past the last are at the edge. */
export function positionsFrom(grid: usize, square: i32): v128 {
  return i8x16.add(v128.load(grid + square, FENCES + 1), splat(-1));
}

export function keyOfFirst(grid: usize, tileCount: i32): u64 {
  return load<u64>(grid + (tileCount << 3), KEYS);
}

function listGrid(lane: Lane): void {
  const grid = grids + <usize> lane.index * GRID_BYTES;
  lane.spans = grid;
  lane.spanCount = 0;
  if ((lane.occupied | lane.crossed | lane.opening) == 0) return;
  listFences(lane, grid);
  const isTooRich = listTiles(lane, grid) > TOP_LEVEL;
  const count = emptyCount(lane);
  for (let square = 0; square <= count; square += 16) listSquares(lane, grid, square);
  let sheet = grid + SHEETS;
  for (let square = 0; square < count; square += 16, sheet += SHEET_BYTES) {
    lane.spanCount += listSheet(sheet, squares + square, lane.down, isTooRich);
  }
  tally(SPANS_LISTED, lane.spanCount);
}

/** A fence is one further for each tile before it, and each tile moves all the fences after it. */
function listFences(lane: Lane, grid: usize): void {
  let low = countingUp();
  let high = i8x16.add(low, splat(16));
  for (let tiles = lane.occupied; tiles != 0; tiles &= tiles - 1) {
    const position = splat(ctz(tiles));
    low = i8x16.sub(low, i8x16.gt_s(low, position));
    high = i8x16.sub(high, i8x16.gt_s(high, position));
  }
  const edge = splat(size + 1);
  v128.store(grid, i8x16.min_u(low, edge), FENCES);
  v128.store(grid, i8x16.min_u(high, edge), FENCES + 16);
  v128.store(grid, edge, FENCES + 32);
}

/** Returns their points. */
function listTiles(lane: Lane, grid: usize): i32 {
  let key: u64 = 0;
  let points = 0;
  let count = 0;
  for (let tiles = lane.occupied; tiles != 0; tiles &= tiles - 1) {
    const tile = lane.tile(ctz(tiles));
    store<u8>(tileLetters + count++, letterOf(tile) - 1);
    store<u8>(tilePoints + count, points += pointsOf(tile));
    store<u64>(grid + (count << 3), key += keyOf(letterOf(tile)), KEYS);
  }
  return points;
}

function listSquares(lane: Lane, grid: usize, square: i32): void {
  const positions = positionsFrom(grid, square);
  const cell = squares + square;
  const minusOne = splat(-1);
  const letterExtras = i8x16.add(lane.letterMultipliersAt(positions), minusOne);
  v128.store(cell, i8x16.shl(letterExtras, 2), LETTER_EXTRAS);
  const crossExtras = lane.crossMultipliersAt(positions);
  v128.store(cell, crossExtras, CROSS_EXTRAS);
  const wordExtras = i8x16.add(lane.wordMultipliersAt(positions), minusOne);
  v128.store(cell, i8x16.shl(wordExtras, 2), WORD_EXTRAS);
  v128.store(cell, lane.crossScoresAt(positions), CROSS_SCORES);
  v128.store(cell, lane.choicesAt(positions), CHOICES);
  v128.store(cell, lane.disallowsAt(positions, i32x4.splat(dearLetters)), IS_CHEAP);
  const isOpening = i8x16.eq(positions, splat(ctz(lane.opening)));
  v128.store(cell, v128.or(crossExtras, isOpening), CONTACTS);
  const before = i8x16.sub(positions, i8x16.add(countingUp(), splat(square)));
  v128.store(cell, before, TILES_BEFORE + 1);
  v128.store(cell, pickAt(tilePoints, before), POINTS_BEFORE + 1);
}

/** Returns how many spans it has. */
function listSheet(sheet: usize, first: usize, isDown: bool, isTooRich: bool): i32 {
  // By four times one multiplier and another, each less one. A product above 4 is out of the table.
  const products = i8x16(0, 1, 2, 3, 1, 3, 16, 16, 2, 16, 16, 16, 3, 16, 16, 16);
  const letterExtras = i8x16(0, 0, 0, 0, 1, 2, 3, 4, 2, 4, 6, 8, 3, 6, 9, 12);
  const tilesBefore = v128.load(first, TILES_BEFORE);
  const pointsBefore = v128.load(first, POINTS_BEFORE);
  v128.store(sheet, pickAt(tileLetters, tilesBefore), THROUGH_LETTERS);
  const mostExtra = splat(TOP_LEVEL / max(1, highestPoints));
  let wordExtra = splat(0), crossScores = wordExtra, contacts = wordExtra;
  let overflows = splat(-<i32> isTooRich);
  let tightest = splat(-1);
  let count = 0;
  for (let last = 0; last < RACK_SIZE; last++, sheet += ROW_BYTES) {
    const cell = first + last;
    wordExtra = pickOfSixteen(products, v128.or(wordExtra, v128.load(cell, WORD_EXTRAS)));
    overflows = v128.or(overflows, i8x16.gt_s(wordExtra, splat(3)));
    wordExtra = v128.andnot(wordExtra, overflows);
    crossScores = plus(crossScores, v128.load(cell, CROSS_SCORES));
    contacts = v128.or(contacts, v128.load(cell, CONTACTS));
    tightest = i8x16.min_u(tightest, v128.or(v128.load(cell, CHOICES), splat(last)));
    let highest = splat(0), second = highest, sum = highest, cheap = highest;
    for (let at = first; at <= cell; at++) {
      const inWord = pickOfSixteen(letterExtras, v128.or(v128.load(at, LETTER_EXTRAS), wordExtra));
      let extra = i8x16.add(inWord, v128.load(at, CROSS_EXTRAS));
      const cheapExtra = v128.and(extra, v128.load(at, IS_CHEAP));
      cheap = i8x16.add(cheap, cheapExtra);
      extra = v128.xor(extra, cheapExtra);
      second = i8x16.max_u(second, i8x16.min_u(highest, extra));
      highest = i8x16.max_u(highest, extra);
      sum = i8x16.add(sum, extra);
    }
    const others = i8x16.sub(i8x16.sub(sum, highest), second);
    const fits = v128.andnot(i8x16.le_u(i8x16.max_u(highest, others), mostExtra), overflows);
    const points = i8x16.sub(v128.load(cell, POINTS_BEFORE + 2), pointsBefore);
    let base = plus(plus(points, crossScores), plus(cheap, productOf(points, wordExtra)));
    if (last == RACK_SIZE - 1) base = plus(base, splat(min(TOP_LEVEL, bingoBonus)));
    v128.store(sheet, v128.or(base, v128.not(fits)), BASES);
    v128.store(sheet, v128.and(highest, fits), FIRST_EXTRAS);
    v128.store(sheet, v128.and(second, fits), SECOND_EXTRAS);
    v128.store(sheet, v128.and(others, fits), OTHER_EXTRAS);

    const through = i8x16.sub(v128.load(cell, TILES_BEFORE + 2), tilesBefore);
    let barred = isZero(v128.or(through, contacts));
    // One tile is no word. One that forms words both ways counts once, as a play across.
    if (last == 0) {
      barred = isZero(through);
      if (isDown) barred = v128.or(barred, v128.not(isZero(v128.load(cell, CROSS_EXTRAS))));
    }
    barred = v128.or(barred, isZero(v128.and(tightest, splat(~7))));
    count += 16 - popcnt(i8x16.bitmask(barred));
    const kind = v128.or(i8x16.min_u(through, splat(THROUGH_MANY)), i16x8.shl(wordExtra, 2));
    const place = i16x8.shl(v128.and(tightest, splat(7)), TIGHTEST_SHIFT);
    v128.store(sheet, v128.or(v128.or(kind, place), v128.and(barred, splat(BARRED))), CLASSES);
  }
  return count;
}
