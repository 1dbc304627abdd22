// A lane's spans as the features see them (movegen/kernel/spans.as.ts says what a span is), worked
// out eight at a time and with no branch. Empty squares are numbered along the lane, with the edge
// as the last, so a span is its first empty square and a count of tiles.
import { countingUp, pickAt, pickOfSixteen } from "../../movegen/kernel/bytes.as";
import {
  CROSS_MULTIPLIERS,
  CROSS_SCORES,
  EXTENSIONS,
  Lane,
  LETTER_MULTIPLIERS,
  TILES,
  WORD_MULTIPLIERS,
} from "../../movegen/kernel/lane.as";
import { BLANKED, RACK_SIZE, size, tilePoints } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { POINTS_SCALE } from "../../movegen/kernel_layout.ts";
import { BINGOS, SCORE_BUCKETS } from "../kernel_layout.ts";
import { isLong, listBits, lookUp, storeSums, TABLE_BYTES } from "./byte_tables.as";
import {
  Block,
  BLOCK_BYTES,
  BLOCK_SPANS,
  BUCKET_WIDTH,
  CELL_SHIFT,
  Digest,
  FLOATER_CELLS,
  LONG_CELLS,
  MOST_SPANS,
  SHORT_CELLS,
} from "./digest.as";

/** In buckets: the least score that counts, and that of the last bucket. */
const LEAST_SCORE = 3, TOP_SCORE = LEAST_SCORE + SCORE_BUCKETS - 1;
/** More points than these are as good as these. */
const TOP_POINTS = TOP_SCORE * BUCKET_WIDTH / POINTS_SCALE;
const MOST_SHORT_TILES = 3;

/** What is known of an empty square, a bit each. The highest is the first to be read. */
const IS_OPEN = 0x80, CAN_BEGIN = 0x40, IS_BESIDE_TILE = 0x20, IS_CROSSED = 0x10;
const FOLLOWS_TILE = 0x08, PRECEDES_TILE = 0x04, IS_NARROW = 1;

// Tables by position. Sums are over the tiles so far, and points are parted to fit a byte.
const FACTS = 0, CROSS_POINTS = 1, LETTER_SUMS = 2, EIGHTS_SUMS = 3, ONES_SUMS = 4;
// Tables by empty square: what it is, and sums of the tiles before it.
const POSITIONS = 5, LETTER_TIMES = 6, WORD_TIMES = 7, CROSS_TIMES = 8, CROSSES = 9;
const TILES_BEFORE = 10, LETTERS_BEFORE = 11, EIGHTS_BEFORE = 12, ONES_BEFORE = 13;
/** Up to and with the square. A word multiplier's factors of 2 count 1, and those of 3 count 16. */
const NARROW_SO_FAR = 14, FACTORS_SO_FAR = 15;
const tables = reserve((FACTORS_SO_FAR + 1) * TABLE_BYTES);

/** A byte for each span: its count of tiles, then its first empty square. */
const spans = reserve(MOST_SPANS + BLOCK_SPANS);
const COUNT_SHIFT = 5;

/** Sets the digest's blocks, and returns the positions of the narrow squares. */
export function digestSpans(lane: Lane, digest: Digest): u32 {
  return size < 16 ? digestAny<u16>(lane, digest) : digestAny<u32>(lane, digest);
}

function digestAny<Squares>(lane: Lane, digest: Digest): u32 {
  const base = tables;
  const empty = ~lane.occupied & (1 << size) - 1;
  listBits<Squares>(base + POSITIONS * TABLE_BYTES, empty | 1 << size, 0);
  let narrow = tabulatePositions(base, lane, 0);
  if (isLong<Squares>()) narrow |= tabulatePositions(base, lane, 16) << 16;
  const facts = tabulateEmpties<Squares>(base, lane, 0);
  const laterFacts = isLong<Squares>() ? tabulateEmpties<Squares>(base, lane, 16) : facts;
  const end = listSpans<Squares>(lane, digest, popcnt(empty), facts, laterFacts);
  let block = digest.blocks;
  for (let at = spans; at < end; at += BLOCK_SPANS, block += BLOCK_BYTES) {
    fillBlock<Squares>(base, changetype<Block>(block), v128.load_ext<u8>(at));
  }
  digest.spanCount = <i32> (end - spans);
  return narrow & empty;
}

/**
 * A span that moves on by a square, from one plain square to another, offers just what it did. So
 * it is listed only once.
 */
function listSpans<Squares>(
  lane: Lane,
  digest: Digest,
  emptyCount: i32,
  facts: v128,
  laterFacts: v128,
): usize {
  const open = squaresThat<Squares>(IS_OPEN, facts, laterFacts) & (1 << emptyCount) - 1;
  const beside = squaresThat<Squares>(IS_BESIDE_TILE, facts, laterFacts);
  const crossed = squaresThat<Squares>(IS_CROSSED, facts, laterFacts);
  // On an empty board, an empty square's number is its position.
  const contacts = beside | crossed | lane.opening;
  const special = crossed | squaresThat<Squares>(IS_NARROW, facts, laterFacts);
  // A bingo's score is not asked for, so letter premiums mean nothing to it.
  const plainToBingos = ~special & withNoPremium<Squares>(WORD_TIMES);
  const plain = plainToBingos & withNoPremium<Squares>(LETTER_TIMES);
  const follows = squaresThat<Squares>(FOLLOWS_TILE, facts, laterFacts);
  const precedes = squaresThat<Squares>(PRECEDES_TILE, facts, laterFacts);

  // By count of tiles, the first squares from which so many fit.
  const one = open & squaresThat<Squares>(CAN_BEGIN, facts, laterFacts);
  const two = one & open >> 1, three = two & open >> 2, four = three & open >> 3;
  const five = four & open >> 4, six = five & open >> 5, seven = six & open >> 6;
  const inTwo = contacts | contacts >> 1, inFour = inTwo | inTwo >> 2;
  const mayDrop = plain & ~follows, mayAdd = plain & ~precedes;
  const bingos = unlike(
    seven & (inFour | inFour >> 3),
    7,
    plainToBingos & ~follows,
    plainToBingos & ~precedes,
  );
  digest.bingoCount = popcnt(bingos);
  let end = listSome<Squares>(spans, bingos, 7);
  end = listSome<Squares>(end, unlike(six & (inFour | inFour >> 2), 6, mayDrop, mayAdd), 6);
  end = listSome<Squares>(end, unlike(five & (inFour | inFour >> 1), 5, mayDrop, mayAdd), 5);
  end = listSome<Squares>(end, unlike(four & inFour, 4, mayDrop, mayAdd), 4);
  end = listSome<Squares>(end, unlike(three & (inTwo | inTwo >> 1), 3, mayDrop, mayAdd), 3);
  end = listSome<Squares>(end, unlike(two & inTwo, 2, mayDrop, mayAdd), 2);
  // A lone tile that forms words both ways counts once, as a play across.
  end = listSome<Squares>(end, one & beside & ~(lane.down ? crossed : 0), 1);
  store<u64>(end, 0);
  return end;
}

/** Of the spans with these first squares, those that do not repeat the one before. */
function unlike(firsts: u32, count: i32, mayDrop: u32, mayAdd: u32): u32 {
  return firsts & ~((firsts & mayDrop & mayAdd >> count) << 1);
}

function listSome<Squares>(end: usize, firsts: u32, count: i32): usize {
  return listBits<Squares>(end, firsts, count << COUNT_SHIFT);
}

function withNoPremium<Squares>(table: i32): u32 {
  const at = tables + table * TABLE_BYTES, one = i8x16.splat(1);
  const squares = i8x16.bitmask(i8x16.eq(v128.load(at), one));
  if (!isLong<Squares>()) return squares;
  return squares | i8x16.bitmask(i8x16.eq(v128.load(at, 16), one)) << 16;
}

function squaresThat<Squares>(fact: u32, facts: v128, laterFacts: v128): u32 {
  const shift = clz(fact) - 24;
  const squares = i8x16.bitmask(i16x8.shl(facts, shift));
  return isLong<Squares>() ? squares | i8x16.bitmask(i16x8.shl(laterFacts, shift)) << 16 : squares;
}

/** Bytes that are all 1s where four vectors of sets of letters equal `set`. */
function whereSetIs(set: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(i32x4.eq(a, set), i32x4.eq(b, set)),
    i16x8.narrow_i32x4_s(i32x4.eq(c, set), i32x4.eq(d, set)),
  );
}

function unless(mask: v128, fact: u32): v128 {
  return v128.andnot(i8x16.splat(<i8> fact), mask);
}

/** For the sixteen positions from `half` on. Returns those that are narrow, if empty. */
function tabulatePositions(base: usize, lane: Lane, half: i32): u32 {
  const zero = i8x16.splat(0);
  const bytes = changetype<usize>(lane) + half;
  const a = lane.allowedFour(half), b = lane.allowedFour(half + 4);
  const c = lane.allowedFour(half + 8), d = lane.allowedFour(half + 12);
  const isClosed = whereSetIs(zero, a, b, c, d);
  const isNotNarrow = v128.or(isClosed, whereSetIs(i8x16.splat(-1), a, b, c, d));
  // After the run that starts a word, only the letters that go on from it will do.
  const extensions = bytes + 3 * half + EXTENSIONS;
  const cannotBegin = whereSetIs(
    zero,
    v128.and(a, v128.load(extensions)),
    v128.and(b, v128.load(extensions, 16)),
    v128.and(c, v128.load(extensions, 32)),
    v128.and(d, v128.load(extensions, 48)),
  );
  const neighbours = v128.or(
    unless(i8x16.eq(v128.load(bytes, TILES - 1), zero), IS_BESIDE_TILE | FOLLOWS_TILE),
    unless(i8x16.eq(v128.load(bytes, TILES + 1), zero), IS_BESIDE_TILE | PRECEDES_TILE),
  );
  const contacts = v128.or(
    neighbours,
    unless(i8x16.eq(v128.load(bytes, CROSS_MULTIPLIERS), zero), IS_CROSSED),
  );
  const room = v128.or(unless(isClosed, IS_OPEN), unless(cannotBegin, CAN_BEGIN));
  const facts = v128.or(v128.or(room, contacts), unless(isNotNarrow, IS_NARROW));
  v128.store(base + half, facts, FACTS * TABLE_BYTES);
  v128.store(
    base + half,
    i8x16.narrow_i16x8_u(
      i16x8.min_u(v128.load(bytes + half, CROSS_SCORES), i16x8.splat(<i16> TOP_POINTS)),
      i16x8.min_u(v128.load(bytes + half, CROSS_SCORES + 16), i16x8.splat(<i16> TOP_POINTS)),
    ),
    CROSS_POINTS * TABLE_BYTES,
  );
  const tiles = v128.load(bytes, TILES);
  const points = i8x16.min_u(
    pointsOfLetters(i8x16.add(tiles, i8x16.splat(-1))),
    i8x16.splat(<i8> TOP_POINTS),
  );
  storeSums(base + LETTER_SUMS * TABLE_BYTES, half, v128.and(tiles, i8x16.splat(<i8> ~BLANKED)));
  storeSums(base + EIGHTS_SUMS * TABLE_BYTES, half, i8x16.shr_u(points, 3));
  storeSums(base + ONES_SUMS * TABLE_BYTES, half, v128.and(points, i8x16.splat(7)));
  return ~i8x16.bitmask(isNotNarrow) & 0xffff;
}

/** Letters count from 0. Any other number is worth nothing. */
function pointsOfLetters(letters: v128): v128 {
  return pickAt(tilePoints + 1, letters);
}

function tableAt<Squares>(base: usize, table: i32, places: v128): v128 {
  return lookUp<Squares>(base + table * TABLE_BYTES, places);
}

/** For the sixteen empty squares from `half` on. Returns their facts. */
function tabulateEmpties<Squares>(base: usize, lane: Lane, half: i32): v128 {
  const bytes = changetype<usize>(lane);
  const to = base + half;
  const at = v128.load(to, POSITIONS * TABLE_BYTES);
  const numbers = i8x16.add(countingUp(), i8x16.splat(<i8> half));
  v128.store(to, lookUp<Squares>(bytes + LETTER_MULTIPLIERS, at), LETTER_TIMES * TABLE_BYTES);
  v128.store(to, lookUp<Squares>(bytes + CROSS_MULTIPLIERS, at), CROSS_TIMES * TABLE_BYTES);
  v128.store(to, tableAt<Squares>(base, CROSS_POINTS, at), CROSSES * TABLE_BYTES);
  v128.store(to, i8x16.sub(at, numbers), TILES_BEFORE * TABLE_BYTES);
  v128.store(to, tableAt<Squares>(base, LETTER_SUMS, at), LETTERS_BEFORE * TABLE_BYTES);
  v128.store(to, tableAt<Squares>(base, EIGHTS_SUMS, at), EIGHTS_BEFORE * TABLE_BYTES);
  v128.store(to, tableAt<Squares>(base, ONES_SUMS, at), ONES_BEFORE * TABLE_BYTES);
  const wordTimes = lookUp<Squares>(bytes + WORD_MULTIPLIERS, at);
  v128.store(to, wordTimes, WORD_TIMES * TABLE_BYTES);
  const factors = pickOfSixteen(i8x16(0, 0, 1, 16, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), wordTimes);
  storeSums(base + FACTORS_SO_FAR * TABLE_BYTES, half, factors);
  const facts = tableAt<Squares>(base, FACTS, at);
  storeSums(base + NARROW_SO_FAR * TABLE_BYTES, half, v128.and(facts, i8x16.splat(<i8> IS_NARROW)));
  return facts;
}

function all(value: i32): v128 {
  return i16x8.splat(<i16> value);
}

/** In the upper byte of a swizzle's 16-bit index, this makes the result a 16-bit number. */
const OUTSIDE = 0x8000;

function between<Squares>(base: usize, table: i32, from: v128, to: v128): v128 {
  return i8x16.sub(tableAt<Squares>(base, table, to), tableAt<Squares>(base, table, from));
}

function multiplierAt<Squares>(base: usize, square: v128, wordMultiplier: v128): v128 {
  const along = i16x8.mul(tableAt<Squares>(base, LETTER_TIMES, square), wordMultiplier);
  return i16x8.add(along, tableAt<Squares>(base, CROSS_TIMES, square));
}

/** The square `step` after the first, or no square if that is past the last. */
function squareAt(first: v128, last: v128, step: i32): v128 {
  const square = i16x8.add(first, all(step));
  return v128.or(square, i16x8.gt_s(square, last));
}

function fillBlock<Squares>(base: usize, block: Block, listed: v128): void {
  const one = all(1);
  const count = i16x8.shr_u(listed, COUNT_SHIFT);
  const first = v128.or(v128.and(listed, all((1 << COUNT_SHIFT) - 1)), all(OUTSIDE));
  const previous = i8x16.sub(first, one);
  const next = i16x8.add(first, count);
  const last = i8x16.sub(next, one);

  const factors = v128.or(between<Squares>(base, FACTORS_SO_FAR, previous, last), all(OUTSIDE));
  const twos = pickOfSixteen(
    i8x16(0, 1, 3, 7, 15, 31, 63, 127, -1, 0, 0, 0, 0, 0, 0, 0),
    v128.and(factors, all(OUTSIDE | 15)),
  );
  const threes = pickOfSixteen(
    i8x16(1, 3, 9, 27, 81, -13, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
    i16x8.shr_s(factors, 4),
  );
  const wordMultiplier = i16x8.mul(i16x8.add(twos, one), threes);

  const second = squareAt(first, last, 1), third = squareAt(first, last, 2);
  const fourth = squareAt(first, last, 3), fifth = squareAt(first, last, 4);
  const sixth = squareAt(first, last, 5);
  storeSorted(
    block,
    multiplierAt<Squares>(base, first, wordMultiplier),
    multiplierAt<Squares>(base, second, wordMultiplier),
    multiplierAt<Squares>(base, third, wordMultiplier),
    multiplierAt<Squares>(base, fourth, wordMultiplier),
    multiplierAt<Squares>(base, fifth, wordMultiplier),
    multiplierAt<Squares>(base, sixth, wordMultiplier),
  );
  let crosses = tableAt<Squares>(base, CROSSES, first);
  crosses = i16x8.add(crosses, tableAt<Squares>(base, CROSSES, second));
  crosses = i16x8.add(crosses, tableAt<Squares>(base, CROSSES, third));
  crosses = i16x8.add(crosses, tableAt<Squares>(base, CROSSES, fourth));
  crosses = i16x8.add(crosses, tableAt<Squares>(base, CROSSES, fifth));
  crosses = i16x8.add(crosses, tableAt<Squares>(base, CROSSES, sixth));
  const through = i16x8.add(
    i16x8.shl(between<Squares>(base, EIGHTS_BEFORE, previous, next), 3),
    between<Squares>(base, ONES_BEFORE, previous, next),
  );
  const top = all(TOP_POINTS);
  const points = i16x8.min_u(
    i16x8.add(i16x8.mul(i16x8.min_u(through, top), wordMultiplier), crosses),
    top,
  );

  const played = between<Squares>(base, TILES_BEFORE, previous, next);
  const isBingo = i16x8.eq(count, all(RACK_SIZE));
  const bingoCell = i16x8.add(
    i16x8.add(i16x8.shl(i16x8.min_u(played, all(2)), 2), i16x8.min_u(wordMultiplier, all(4))),
    all(CELL_SHIFT + BINGOS - 1),
  );
  const bingo = i16x8.mul(bingoCell, all(BUCKET_WIDTH));
  const least = i16x8.add(
    all((SHORT_CELLS - LEAST_SCORE) * BUCKET_WIDTH),
    v128.and(
      i16x8.gt_s(count, all(MOST_SHORT_TILES)),
      all((LONG_CELLS - SHORT_CELLS) * BUCKET_WIDTH),
    ),
  );
  const cap = v128.bitselect(bingo, i16x8.add(least, all(TOP_SCORE * BUCKET_WIDTH)), isBingo);
  block.base = v128.or(i16x8.add(least, i16x8.mul(points, all(POINTS_SCALE))), isBingo);
  // What fills up the last block goes to the first spare cell.
  block.cap = v128.andnot(cap, i16x8.eq(count, all(0)));

  block.before = pairIndex(tableAt<Squares>(base, NARROW_SO_FAR, previous));
  block.after = pairIndex(tableAt<Squares>(base, NARROW_SO_FAR, last));

  const isThroughOne = i16x8.eq(played, one);
  const letter = i8x16.sub(between<Squares>(base, LETTERS_BEFORE, previous, next), all(0x8001));
  block.floaters = v128.and(
    i16x8.add(letter, all(OUTSIDE + FLOATER_CELLS)),
    v128.and(isBingo, isThroughOne),
  );
  // Few words pass through an awkward letter, and fewer through several.
  const lone = v128.bitselect(i16x8.add(pointsOfLetters(letter), all(2)), all(3), isThroughOne);
  const isThroughMany = i16x8.gt_s(played, one);
  const divisors = v128.bitselect(i16x8.mul(played, played), lone, isThroughMany);
  block.eases = easesOf(
    i32x4.extend_low_i16x8_s(isThroughMany),
    i32x4.extend_low_i16x8_u(divisors),
  );
  block.laterEases = easesOf(
    i32x4.extend_high_i16x8_s(isThroughMany),
    i32x4.extend_high_i16x8_u(divisors),
  );
}

function easesOf(isThroughMany: v128, divisors: v128): v128 {
  const dividends = v128.bitselect(f32x4.splat(0.6), f32x4.splat(3), isThroughMany);
  return f32x4.div(dividends, f32x4.convert_i32x4_s(divisors));
}

/** The places of the two bytes of each of these 16-bit entries. */
function pairIndex(entries: v128): v128 {
  return i16x8.add(i16x8.mul(entries, all(0x0202)), all(0x0100));
}

/** A sorting network: each step puts two of the six in order. */
function storeSorted(block: Block, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128): void {
  let low: v128;
  low = i16x8.min_s(a, f), a = i16x8.max_s(a, f), f = low;
  low = i16x8.min_s(b, d), b = i16x8.max_s(b, d), d = low;
  low = i16x8.min_s(c, e), c = i16x8.max_s(c, e), e = low;
  low = i16x8.min_s(b, c), b = i16x8.max_s(b, c), c = low;
  low = i16x8.min_s(d, e), d = i16x8.max_s(d, e), e = low;
  low = i16x8.min_s(a, d), a = i16x8.max_s(a, d), d = low;
  low = i16x8.min_s(c, f), c = i16x8.max_s(c, f), f = low;
  low = i16x8.min_s(a, b), a = i16x8.max_s(a, b), b = low;
  low = i16x8.min_s(c, d), c = i16x8.max_s(c, d), d = low;
  low = i16x8.min_s(e, f), e = i16x8.max_s(e, f), f = low;
  low = i16x8.min_s(b, c), b = i16x8.max_s(b, c), c = low;
  low = i16x8.min_s(d, e), d = i16x8.max_s(d, e), e = low;
  block.firstPairs = v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  block.secondPairs = v128.shuffle<u16>(c, d, 0, 8, 1, 9, 2, 10, 3, 11);
  block.thirdPairs = v128.shuffle<u16>(e, f, 0, 8, 1, 9, 2, 10, 3, 11);
  block.laterFirstPairs = v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
  block.laterSecondPairs = v128.shuffle<u16>(c, d, 4, 12, 5, 13, 6, 14, 7, 15);
  block.laterThirdPairs = v128.shuffle<u16>(e, f, 4, 12, 5, 13, 6, 14, 7, 15);
}
