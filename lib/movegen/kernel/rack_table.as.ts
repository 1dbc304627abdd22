// The rack's parts again, as columns of bytes with the smaller parts first, so that a span can test
// sixteen at once; and the best that any of them offers each class of span.
// Invariant: a part is marked unsuited to a kind of span only if no word has those letters.
import {
  BIT_PLACES_BYTES,
  countingUp,
  highestOfFour,
  isZero,
  listBitPlaces,
  pickOfSixteen,
  plus,
  reaching,
  splat,
  times,
  zipHigh,
  zipLow,
} from "./bytes.as";
import { levelsAt } from "./levels.as";
import {
  leaveValues,
  listParts,
  PART_COUNT,
  placePoints,
  playsThrough,
  repeatPlaces,
  startParts,
  tileIn,
  wholeRack,
} from "./parts.as";
import { BLANK, RACK_SIZE } from "./rules.as";
import { reserve } from "./scratch.as";

// The columns, by their offsets.
const PARTS = 0;
/** Four, of eight letters each: those with which the part makes a word. */
const THROUGH_LETTERS = PART_COUNT;
/** Every bit is set for a part that is a word. */
const IS_WORD = 5 * PART_COUNT;
/** The same for a part that stands for its tiles. The other parts suit nothing. */
const IS_DISTINCT = 6 * PART_COUNT;
/** Four, by word multiplier: the level of the leave, with the part's points counted so often. */
const GAINS = 7 * PART_COUNT;
/** Three: the points of the part's highest tiles. */
const TOP_POINTS = 11 * PART_COUNT;
const TABLE_BYTES = 14 * PART_COUNT;

// A suit is a bit of those first columns: a letter to play through, from 0, or one of these.
export const SUITS_ALONE = (IS_WORD - THROUGH_LETTERS) / PART_COUNT * 8;
export const SUITS_ANY = (IS_DISTINCT - THROUGH_LETTERS) / PART_COUNT * 8;

const table = reserve(TABLE_BYTES + 16);
/** The same columns before they are sorted by size. */
const unsorted = reserve(TABLE_BYTES);
/** By size: the first row. */
const firstRows = reserve(RACK_SIZE + 2);
/** By size: the first row again, and above that byte a bit for each row. */
const rowsOfSize = reserve((RACK_SIZE + 2) * 8);

/** A vector for each size of part: the highest gain, by class of span. */
export const classGains = reserve((RACK_SIZE + 1) * 16);
/** A byte for each letter: the sizes of part that play through it, with size 1 in the top bit. */
export const sizesThrough = reserve(32);

const bitPlaces = reserve(BIT_PLACES_BYTES);

let isStarted = false;

/** `playable` is as for `listParts`. */
export function tabulateRack(rackSize: i32, playable: usize): void {
  if (!isStarted) startTable();
  listParts(rackSize, playable);
  for (let part = 0; part < PART_COUNT; part += 16) {
    splitLetters(playsThrough + 4 * part, unsorted + THROUGH_LETTERS + part);
    v128.store(unsorted + GAINS + part, levelsAt(leaveValues + 4 * part));
  }
  findWords(rackSize);
  for (let row = 0; row < PART_COUNT; row += 16) markDistinct(table + row);
  for (let column = THROUGH_LETTERS; column <= IS_WORD; column += PART_COUNT) sortColumn(column);
  sortColumn(GAINS);
  for (let row = 0; row < PART_COUNT; row += 16) addPoints(table + row);
  findClassGains();
}

function startTable(): void {
  isStarted = true;
  startParts();
  listBitPlaces(bitPlaces);
  let row = 0;
  for (let size = 0; size <= RACK_SIZE + 1; size++) {
    const first = row;
    for (let part = 0; part < PART_COUNT; part++) {
      if (popcnt(part) == size) store<u8>(table + PARTS + row++, part);
    }
    store<u8>(firstRows + size, first);
    store<u64>(rowsOfSize + (size << 3), (<u64> 1 << row - first) - 1 << 8 | <u64> first);
  }
}

function firstRowOf(size: i32): i32 {
  return load<u8>(firstRows + size);
}

/** The points of the whole rack's highest tile, or of the second or third. */
export function topPoints(order: i32): i32 {
  return load<u8>(table + TOP_POINTS + order * PART_COUNT + PART_COUNT - 1);
}

/** Sixteen sets of letters become four vectors, one for each of their bytes. */
function splitLetters(sets: usize, cell: usize): void {
  let a = v128.load(sets);
  let b = v128.load(sets, 16);
  let c = v128.load(sets, 32);
  let d = v128.load(sets, 48);
  for (let round = 0; round < 2; round++) {
    const first = zipLow(a, c);
    const second = zipHigh(a, c);
    const third = zipLow(b, d);
    const fourth = zipHigh(b, d);
    a = zipLow(first, third);
    b = zipHigh(first, third);
    c = zipLow(second, fourth);
    d = zipHigh(second, fourth);
  }
  v128.store(cell, a);
  v128.store(cell, b, PART_COUNT);
  v128.store(cell, c, 2 * PART_COUNT);
  v128.store(cell, d, 3 * PART_COUNT);
}

/** A part is a word if the rest of it plays through its last tile. Blanks alone may be one. */
function findWords(rackSize: i32): void {
  for (let place = 0; place < rackSize; place++) {
    const letter = tileIn(place) - 1 & 31;
    const column = unsorted + THROUGH_LETTERS + (letter >> 3) * PART_COUNT;
    const bit = splat(1 << (letter & 7));
    const isBlank = splat(-<i32> (tileIn(place) == BLANK));
    for (let part = 0; part < 1 << place; part += 16) {
      const isWord = v128.or(isBlank, i8x16.eq(bit, v128.and(bit, v128.load(column + part))));
      v128.store(unsorted + (1 << place) + part, isWord, IS_WORD);
    }
  }
}

/** As `isDistinct` does. */
function markDistinct(cell: usize): void {
  const parts = v128.load(cell, PARTS);
  const skipping = v128.andnot(splat(repeatPlaces), i8x16.add(parts, parts));
  v128.store(cell, isZero(v128.and(parts, v128.or(skipping, splat(~wholeRack)))), IS_DISTINCT);
}

function sortColumn(column: i32): void {
  const from = unsorted + column;
  const a = v128.load(from), b = v128.load(from, 16), c = v128.load(from, 32);
  const d = v128.load(from, 48), e = v128.load(from, 64), f = v128.load(from, 80);
  const g = v128.load(from, 96), h = v128.load(from, 112);
  const step = splat(16);
  for (let cell = table; cell < table + PART_COUNT; cell += 16) {
    let parts = v128.load(cell, PARTS);
    let bytes = v128.swizzle(a, parts);
    bytes = v128.or(bytes, v128.swizzle(b, parts = i8x16.sub(parts, step)));
    bytes = v128.or(bytes, v128.swizzle(c, parts = i8x16.sub(parts, step)));
    bytes = v128.or(bytes, v128.swizzle(d, parts = i8x16.sub(parts, step)));
    bytes = v128.or(bytes, v128.swizzle(e, parts = i8x16.sub(parts, step)));
    bytes = v128.or(bytes, v128.swizzle(f, parts = i8x16.sub(parts, step)));
    bytes = v128.or(bytes, v128.swizzle(g, parts = i8x16.sub(parts, step)));
    bytes = v128.or(bytes, v128.swizzle(h, i8x16.sub(parts, step)));
    v128.store(cell + column, v128.and(bytes, v128.load(cell, IS_DISTINCT)));
  }
}

function addPoints(cell: usize): void {
  let parts = v128.load(cell, PARTS);
  let first = splat(0), second = first, third = first, total = first;
  for (let place = RACK_SIZE - 1; place >= 0; place--) {
    parts = i8x16.add(parts, parts);
    const points = v128.and(v128.load8_splat(placePoints + place), i8x16.lt_s(parts, splat(0)));
    third = i8x16.max_u(third, i8x16.min_u(second, points));
    second = i8x16.max_u(second, i8x16.min_u(first, points));
    first = i8x16.max_u(first, points);
    total = plus(total, points);
  }
  v128.store(cell, first, TOP_POINTS);
  v128.store(cell, second, TOP_POINTS + PART_COUNT);
  v128.store(cell, third, TOP_POINTS + 2 * PART_COUNT);
  let gains = v128.load(cell, GAINS);
  v128.store(cell, gains = plus(gains, total), GAINS);
  v128.store(cell, gains = plus(gains, total), GAINS + PART_COUNT);
  v128.store(cell, gains = plus(gains, total), GAINS + 2 * PART_COUNT);
  v128.store(cell, plus(gains, total), GAINS + 3 * PART_COUNT);
}

function findClassGains(): void {
  let low = splat(0), high = low;
  for (let size = 1; size <= RACK_SIZE; size++) {
    let any = splat(0), alone = any, through = any;
    let a = any, b = any, c = any, d = any;
    const end = firstRowOf(size + 1);
    for (let row = firstRowOf(size); row < end; row += 16) {
      const cell = table + row;
      const isOfSize = i8x16.lt_s(countingUp(), splat(end - row));
      const first = v128.and(isOfSize, v128.load(cell, THROUGH_LETTERS));
      const second = v128.and(isOfSize, v128.load(cell, THROUGH_LETTERS + PART_COUNT));
      const third = v128.and(isOfSize, v128.load(cell, THROUGH_LETTERS + 2 * PART_COUNT));
      const fourth = v128.and(isOfSize, v128.load(cell, THROUGH_LETTERS + 3 * PART_COUNT));
      a = v128.or(a, first);
      b = v128.or(b, second);
      c = v128.or(c, third);
      d = v128.or(d, fourth);
      const letters = v128.or(v128.or(first, second), v128.or(third, fourth));
      any = i8x16.max_u(
        any,
        gainsWithout(cell, isZero(v128.and(isOfSize, v128.load(cell, IS_DISTINCT)))),
      );
      alone = i8x16.max_u(
        alone,
        gainsWithout(cell, isZero(v128.and(isOfSize, v128.load(cell, IS_WORD)))),
      );
      through = i8x16.max_u(through, gainsWithout(cell, isZero(letters)));
    }
    v128.store(classGains + (size << 4), highestOfFour(alone, through, any, any));
    const letters = unionOfFour(a, b, c, d);
    const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
    const flag = splat(256 >> size);
    const first = i8x16.shuffle(letters, letters, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    const second = i8x16.shuffle(letters, letters, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3);
    low = v128.or(low, v128.andnot(flag, isZero(v128.and(first, bits))));
    high = v128.or(high, v128.andnot(flag, isZero(v128.and(second, bits))));
  }
  v128.store(sizesThrough, low);
  v128.store(sizesThrough, high, 16);
}

function gainsWithout(cell: usize, unsuited: v128): v128 {
  return highestOfFour(
    v128.andnot(v128.load(cell, GAINS), unsuited),
    v128.andnot(v128.load(cell, GAINS + PART_COUNT), unsuited),
    v128.andnot(v128.load(cell, GAINS + 2 * PART_COUNT), unsuited),
    v128.andnot(v128.load(cell, GAINS + 3 * PART_COUNT), unsuited),
  );
}

/** Its first four bytes have the bits of all the bytes of each. */
function unionOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  const odd = v128.or(zipLow(a, c), zipHigh(a, c));
  const even = v128.or(zipLow(b, d), zipHigh(b, d));
  let all = v128.or(zipLow(odd, even), zipHigh(odd, even));
  all = v128.or(all, v128.shuffle<u32>(all, all, 2, 3, 0, 1));
  return v128.or(all, v128.shuffle<u32>(all, all, 1, 0, 3, 2));
}

/**
 * Lists the parts of one size that have `suit`, have a tile in both bytes of
 * `places`, and reach `bar` on such squares. Each takes sixteen bits from `end` on, with `label`
 * added. Returns the new end.
 */
export function listPromisingParts(
  end: usize,
  label: i32,
  size: i32,
  wordMultiplier: i32,
  firstExtra: v128,
  secondExtra: v128,
  otherExtras: v128,
  bar: i32,
  suit: i32,
  places: i32,
): usize {
  let rows = load<u64>(rowsOfSize + (size << 3));
  let cell = table + <usize> (rows & 0xff);
  rows >>= 8;
  const labels = i16x8.splat(<i16> label);
  const gains = (wordMultiplier - 1) * PART_COUNT;
  const bars = splat(bar);
  const suitColumn = (suit >> 3) * PART_COUNT;
  const suitBit = splat(1 << (suit & 7));
  const one = splat(places);
  const other = splat(places >> 8);
  do {
    let bound = plus(
      v128.load(cell + gains, GAINS),
      times(v128.load(cell, TOP_POINTS), firstExtra),
    );
    bound = plus(bound, times(v128.load(cell, TOP_POINTS + PART_COUNT), secondExtra));
    bound = plus(bound, times(v128.load(cell, TOP_POINTS + 2 * PART_COUNT), otherExtras));
    const parts = v128.load(cell, PARTS);
    const fits = i8x16.min_u(
      i8x16.min_u(v128.and(parts, one), v128.and(parts, other)),
      v128.and(v128.load(cell + suitColumn, THROUGH_LETTERS), suitBit),
    );
    const found = reaching(v128.andnot(bound, isZero(fits)), bars) & <u32> rows;
    end = inline.always(listEight(end, parts, found & 0xff, labels));
    if (rows >> 8 == 0) break;
    end = inline.always(listEight(end, v128.shuffle<u64>(parts, parts, 1, 1), found >> 8, labels));
    cell += 16;
    rows >>= 16;
  } while (rows != 0);
  return end;
}

/** Without a branch, since no processor could foresee how many are chosen. */
function listEight(end: usize, parts: v128, chosen: u32, labels: v128): usize {
  const packed = pickOfSixteen(parts, v128.load64_zero(bitPlaces + 8 * chosen));
  v128.store(end, v128.or(i16x8.extend_low_i8x16_u(packed), labels));
  return end + 2 * popcnt(chosen);
}
