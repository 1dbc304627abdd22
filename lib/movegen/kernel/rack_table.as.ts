// The rack's parts again, grouped by size and laid out four to a vector, so that a span can test
// them all at once; and the best that any of them offers each class of span.
// Invariant: a part is marked unplayable for a kind of span only if no word has those letters.
import { POINTS_SCALE } from "../kernel_layout.ts";
import { ANY_LETTER, BLANK, letterBit, POINT, RACK_SIZE } from "./rules.as";
import { reserve } from "./scratch.as";
import { Span, spanClass, THROUGH_MANY, THROUGH_NONE, THROUGH_ONE, throughOf } from "./spans.as";
import { SubRack, subRackAt, subRackCount, wholeRack } from "./sub_racks.as";

/** Far enough below any equity, and from overflow. */
const UNPLAYABLE = -(1 << 30);

// A group is columns of 32-bit cells, a row for each part. Seven tiles have at most 35 of one size.
const COLUMN_BYTES = 36 * 4;
/** Three columns, by how many tiles are played through: the `throughLetter`s that suit the part. */
const SUITS = 0;
const LETTERS = THROUGH_MANY * COLUMN_BYTES;
const LEAVE_VALUE = 3 * COLUMN_BYTES;
/** Four columns, each two of the sorted points. */
const POINTS = 4 * COLUMN_BYTES;
const PARTS = 8 * COLUMN_BYTES;
const GROUP_BYTES = 9 * COLUMN_BYTES;

const CLASS_BYTES = 3 * 32 * 4;

const groups = reserve((RACK_SIZE + 1) * GROUP_BYTES);
const groupSizes = reserve((RACK_SIZE + 1) * 4);
const classGains = reserve(CLASS_BYTES);
const classSuits = reserve(CLASS_BYTES);
const sortedPoints = reserve(16);

/**
 * At least what the parts' leaves and points can add to a span of this class, beyond the product of
 * its multipliers with the whole rack's points.
 */
export function gainOf(span: Span): i32 {
  return load<i32>(classGains + (<usize> span.class << 2));
}

export function suitsSomePart(span: Span): bool {
  return (load<u32>(classSuits + (<usize> span.class << 2)) & span.throughLetter) != 0;
}

/** `playable` gives by rank the letters with which a part makes a word; 0 if that is unknown. */
export function tabulateRack(playable: usize): void {
  const count = subRackCount;
  // A loop of its own, so that its cache misses overlap.
  for (let index = 0; index < count; index++) {
    const part = subRackAt(index);
    part.playsThrough = playable == 0 ? ANY_LETTER : load<u32>(playable + (part.rank << 2));
  }
  for (let offset = 0; offset < CLASS_BYTES; offset += 16) {
    v128.store(classGains + offset, i32x4.splat(UNPLAYABLE));
    v128.store(classSuits + offset, i32x4.splat(0));
  }
  v128.store(groupSizes, i32x4.splat(0));
  v128.store(groupSizes, i32x4.splat(0), 16);
  for (let index = 1; index < count; index++) addPart(subRackAt(index));
  discountTopTiles();
}

function addPart(part: SubRack): void {
  const tileCount = part.tileCount;
  const highest = <i32> part.tiles & 0xff;
  const lastLetter = select<u32>(ANY_LETTER, letterBit(highest), highest == BLANK);
  const alone = select<u32>(ANY_LETTER, 0, (part.parent.playsThrough & lastLetter) != 0);
  const row = load<i32>(groupSizes + (tileCount << 2));
  store<i32>(groupSizes + (tileCount << 2), row + 1);
  const cell = groups + tileCount * GROUP_BYTES + (row << 2);
  const points = part.points;
  store<u32>(cell, alone, SUITS + THROUGH_NONE * COLUMN_BYTES);
  store<u32>(cell, part.playsThrough, SUITS + THROUGH_ONE * COLUMN_BYTES);
  store<u32>(cell, part.letters, LETTERS);
  store<i32>(cell, part.leaveValue, LEAVE_VALUE);
  store<i32>(cell, i32x4.extract_lane(points, 0), POINTS);
  store<i32>(cell, i32x4.extract_lane(points, 1), POINTS + COLUMN_BYTES);
  store<i32>(cell, i32x4.extract_lane(points, 2), POINTS + 2 * COLUMN_BYTES);
  store<i32>(cell, i32x4.extract_lane(points, 3), POINTS + 3 * COLUMN_BYTES);
  store<SubRack>(cell, part, PARTS);
  const gains = i32x4.add(i32x4.splat(part.leaveValue), timesWordMultipliers(part.totalPoints));
  raiseClasses(THROUGH_NONE, tileCount, gains, alone);
  raiseClasses(THROUGH_ONE, tileCount, gains, part.playsThrough);
  raiseClasses(THROUGH_MANY, tileCount, gains, ANY_LETTER);
}

/** The four classes that differ only in word multiplier are one vector. */
function timesWordMultipliers(points: i32): v128 {
  return i32x4.mul(i32x4.splat(points), i32x4(0, POINT, 2 * POINT, 3 * POINT));
}

function raiseClasses(through: i32, tileCount: i32, gains: v128, suits: u32): void {
  const offset = spanClass(through, tileCount, 0) << 2;
  const suited = i32x4.splat(suits);
  const offered = i32x4.add(
    gains,
    v128.and(i32x4.eq(suited, i32x4.splat(0)), i32x4.splat(UNPLAYABLE)),
  );
  v128.store(classGains + offset, i32x4.max_s(offered, v128.load(classGains + offset)));
  v128.store(classSuits + offset, v128.or(suited, v128.load(classSuits + offset)));
}

/**
 * Every square of a span counts a tile at least as often as the class's word multiplier. The gain
 * has that much for the best part's own tiles, so it takes it back for the rack's top tiles.
 */
function discountTopTiles(): void {
  v128.store(sortedPoints, wholeRack().points);
  let topPoints = 0;
  for (let tileCount = 1; tileCount <= RACK_SIZE; tileCount++) {
    topPoints += <i32> load<u16>(sortedPoints + (tileCount - 1 << 1)) / POINTS_SCALE;
    const discount = timesWordMultipliers(topPoints);
    for (let through = THROUGH_NONE; through <= THROUGH_MANY; through++) {
      const gains = classGains + (spanClass(through, tileCount, 0) << 2);
      v128.store(gains, i32x4.sub(v128.load(gains), discount));
    }
  }
}

/** The rows of the span's group whose parts suit it and might reach `threshold` there. */
export function promisingRows(span: Span, threshold: i32): u64 {
  const rowCount = load<i32>(groupSizes + (<usize> span.tileCount << 2));
  const group = groups + <usize> span.tileCount * GROUP_BYTES;
  const suitsColumn = SUITS + throughOf(span) * COLUMN_BYTES;
  const multipliers = span.multipliers;
  const first = v128.shuffle<u32>(multipliers, multipliers, 0, 0, 0, 0);
  const second = v128.shuffle<u32>(multipliers, multipliers, 1, 1, 1, 1);
  const third = v128.shuffle<u32>(multipliers, multipliers, 2, 2, 2, 2);
  const fourth = v128.shuffle<u32>(multipliers, multipliers, 3, 3, 3, 3);
  const wanted = i32x4.splat(threshold - span.baseScore);
  const needed = i32x4.splat(span.needed);
  const throughLetter = i32x4.splat(span.throughLetter);
  let hopeless: u64 = 0;
  for (let row = 0; row < rowCount; row += 4) {
    const cell = group + (row << 2);
    let bound = v128.load(cell, LEAVE_VALUE);
    bound = i32x4.add(bound, i32x4.dot_i16x8_s(first, v128.load(cell, POINTS)));
    bound = i32x4.add(bound, i32x4.dot_i16x8_s(second, v128.load(cell, POINTS + COLUMN_BYTES)));
    bound = i32x4.add(bound, i32x4.dot_i16x8_s(third, v128.load(cell, POINTS + 2 * COLUMN_BYTES)));
    bound = i32x4.add(bound, i32x4.dot_i16x8_s(fourth, v128.load(cell, POINTS + 3 * COLUMN_BYTES)));
    const fits = i32x4.min_u(
      v128.and(needed, v128.load(cell, LETTERS)),
      v128.and(throughLetter, v128.load(cell + suitsColumn)),
    );
    const fails = v128.or(i32x4.lt_s(bound, wanted), i32x4.eq(fits, i32x4.splat(0)));
    hopeless |= <u64> i32x4.bitmask(fails) << row;
  }
  return ~hopeless & (<u64> 1 << rowCount) - 1;
}

export function partInRow(tileCount: i32, row: i32): SubRack {
  return load<SubRack>(groups + tileCount * GROUP_BYTES + (row << 2), PARTS);
}
