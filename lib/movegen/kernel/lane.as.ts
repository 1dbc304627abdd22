// A lane is a row or a column. Each holds all that a play along it needs, so that the generators
// never look at the board.
import { copyVectors, pick, pickAt, pickOfSixteen } from "./bytes.as";
import { MAX_SIZE, size } from "./rules.as";
import { reserve } from "./scratch.as";

// After the fields come arrays by position. `TILES` has an empty square before and after the lane.
const TILES = 40;
const LETTER_MULTIPLIERS = 64;
const WORD_MULTIPLIERS = 88;
const CROSS_MULTIPLIERS = 112;
const CROSS_SCORES = 136;
const ALLOWED = 192;
const CROSS_CHECKS = 288;
const EXTENSIONS = 384;
const CHOICES = 480;
export const LANE_BYTES = 512;
export { CROSS_MULTIPLIERS, CROSS_SCORES, EXTENSIONS, LETTER_MULTIPLIERS, TILES, WORD_MULTIPLIERS };

@unmanaged
export class Lane {
  // Sets of positions, a bit each.
  occupied: u32;
  /** Empty squares where a tile would form a word across the lane. */
  crossed: u32;
  /** The start square, while the board is empty. */
  opening: u32;
  /** Empty squares whose neighbours in this lane changed. */
  unhooked: u32;
  spans: usize;
  /** Negative once the lane has changed since its spans were listed. */
  spanCount: i32;
  /** Rows first, then columns. */
  index: u8;
  /** The row or column. */
  line: u8;
  down: bool;

  @inline
  tile(position: i32): i32 {
    return load<u8>(changetype<usize>(this) + position + TILES);
  }

  @inline
  letterMultiplier(position: i32): i32 {
    return load<u8>(changetype<usize>(this) + position, LETTER_MULTIPLIERS);
  }

  @inline
  wordMultiplier(position: i32): i32 {
    return load<u8>(changetype<usize>(this) + position, WORD_MULTIPLIERS);
  }

  /** How many times a tile here counts in its cross word: 0 if it forms none. */
  @inline
  crossMultiplier(position: i32): i32 {
    return load<u8>(changetype<usize>(this) + position, CROSS_MULTIPLIERS);
  }

  /** What the board's tiles score in the cross word. */
  @inline
  crossScore(position: i32): i32 {
    return load<u16>(changetype<usize>(this) + (position << 1), CROSS_SCORES);
  }

  /** The letters that a word can have here: an occupied square allows its own, and the edge none. */
  @inline
  allowed(position: i32): u32 {
    return load<u32>(changetype<usize>(this) + (position << 2), ALLOWED);
  }

  @inline
  allowedFour(position: i32): v128 {
    return v128.load(changetype<usize>(this) + (position << 2), ALLOWED);
  }

  @inline
  crossCheck(position: i32): u32 {
    return load<u32>(changetype<usize>(this) + (position << 2), CROSS_CHECKS);
  }

  /** See `extensionsIn`. */
  @inline
  extensions(position: i32): u32 {
    return load<u32>(changetype<usize>(this) + (position << 2), EXTENSIONS);
  }

  // These give a byte for each of sixteen positions.

  @inline
  letterMultipliersAt(positions: v128): v128 {
    return bytesAt(changetype<usize>(this) + LETTER_MULTIPLIERS, positions);
  }

  @inline
  wordMultipliersAt(positions: v128): v128 {
    return bytesAt(changetype<usize>(this) + WORD_MULTIPLIERS, positions);
  }

  @inline
  crossMultipliersAt(positions: v128): v128 {
    return bytesAt(changetype<usize>(this) + CROSS_MULTIPLIERS, positions);
  }

  /** At most 255. */
  @inline
  crossScoresAt(positions: v128): v128 {
    const scores = changetype<usize>(this) + CROSS_SCORES;
    const low = i8x16.narrow_i16x8_u(v128.load(scores), v128.load(scores, 16));
    if (size < 16) return pickOfSixteen(low, positions);
    const last = v128.load(scores, 32);
    return pick(low, i8x16.narrow_i16x8_u(last, last), positions);
  }

  /** Eight times the count of letters allowed, as far as a byte goes. */
  @inline
  choicesAt(positions: v128): v128 {
    return bytesAt(changetype<usize>(this) + CHOICES, positions);
  }

  /** `letters` is one set, four times. */
  @inline
  disallowsAt(positions: v128, letters: v128): v128 {
    return lacksAt(changetype<usize>(this) + ALLOWED, positions, letters);
  }

  @inline
  extendsNoneAt(positions: v128, letters: v128): v128 {
    return lacksAt(changetype<usize>(this) + EXTENSIONS, positions, letters);
  }

  @inline
  setTile(position: i32, tile: i32): void {
    store<u8>(changetype<usize>(this) + position, tile, TILES);
    this.occupied = this.occupied & ~(1 << position) | <u32> (tile != 0) << position;
  }

  setPremium(position: i32, letterMultiplier: i32, wordMultiplier: i32): void {
    store<u8>(changetype<usize>(this) + position, letterMultiplier, LETTER_MULTIPLIERS);
    store<u8>(changetype<usize>(this) + position, wordMultiplier, WORD_MULTIPLIERS);
  }

  @inline
  setCrossWord(position: i32, isCrossed: bool, letters: u32, points: i32): void {
    const lane = changetype<usize>(this);
    const multiplier = isCrossed ? this.wordMultiplier(position) : 0;
    store<u8>(lane + position, multiplier * this.letterMultiplier(position), CROSS_MULTIPLIERS);
    store<u16>(lane + (position << 1), multiplier * points, CROSS_SCORES);
    store<u32>(lane + (position << 2), letters, CROSS_CHECKS);
    this.crossed = this.crossed & ~(1 << position) | <u32> isCrossed << position;
  }

  @inline
  setExtensions(position: i32, letters: u32): void {
    store<u32>(changetype<usize>(this) + (position << 2), letters, EXTENSIONS);
  }

  @inline
  setAllowed(position: i32, letters: u32): void {
    store<u32>(changetype<usize>(this) + (position << 2), letters, ALLOWED);
    store<u8>(changetype<usize>(this) + position, min<u32>(popcnt(letters), 31) << 3, CHOICES);
    this.spanCount = -1;
  }

  /**
   * Every play covers an anchor, and belongs to the first that it covers: the last tile of a run,
   * an empty square with a cross word, or the start square.
   */
  @inline
  anchors(): u32 {
    const occupied = this.occupied;
    return occupied & ~(occupied >> 1) | this.crossed & ~(occupied << 1) | this.opening;
  }
}

function bytesAt(bytes: usize, positions: v128): v128 {
  return size < 16 ? pickOfSixteen(v128.load(bytes), positions) : pickAt(bytes, positions);
}

function lacksAt(sets: usize, positions: v128, letters: v128): v128 {
  const low = i8x16.narrow_i16x8_s(eightLacking(sets, letters), eightLacking(sets + 32, letters));
  if (size < 16) return pickOfSixteen(low, positions);
  const last = eightLacking(sets + 64, letters);
  return pick(low, i8x16.narrow_i16x8_s(last, last), positions);
}

function eightLacking(sets: usize, letters: v128): v128 {
  return i16x8.narrow_i32x4_s(
    i32x4.eq(v128.and(v128.load(sets), letters), i32x4.splat(0)),
    i32x4.eq(v128.and(v128.load(sets, 16), letters), i32x4.splat(0)),
  );
}

/** Both are for the same row or column, so they have the same premiums. */
export function copyLane(toLane: Lane, fromLane: Lane): void {
  const to = changetype<usize>(toLane), from = changetype<usize>(fromLane);
  if (size >= 16) {
    copyVectors(to, from, LANE_BYTES);
    return;
  }
  copyFourVectors(to, from);
  copyFourVectors(to + CROSS_MULTIPLIERS, from + CROSS_MULTIPLIERS);
  copyFourVectors(to + ALLOWED, from + ALLOWED);
  copyFourVectors(to + CROSS_CHECKS, from + CROSS_CHECKS);
  copyFourVectors(to + EXTENSIONS, from + EXTENSIONS);
  v128.store(to, v128.load(from, CHOICES), CHOICES);
}

function copyFourVectors(to: usize, from: usize): void {
  const a = v128.load(from),
    b = v128.load(from, 16),
    c = v128.load(from, 32),
    d = v128.load(from, 48);
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

export const lanes = reserve(2 * MAX_SIZE * LANE_BYTES);

export function laneAt(index: i32): Lane {
  return changetype<Lane>(lanes + index * LANE_BYTES);
}

/** The lane that meets this one at `position`. */
export function laneAcross(lane: Lane, position: i32): Lane {
  return laneAt(lane.down ? position : size + position);
}

export function squareOf(lane: Lane, position: i32): i32 {
  return lane.down ? position * size + lane.line : lane.line * size + position;
}
