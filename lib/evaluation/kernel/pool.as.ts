// The pool: the tiles that the mover cannot see.
import { shownSquares } from "../../movegen/kernel/board.as";
import {
  BLANK,
  BLANKED,
  highestPoints,
  letterCount,
  pointsOf,
  RACK_SIZE,
  size,
  TILE_KINDS,
} from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { POINTS_SCALE, SORTED_VECTOR_LENGTH } from "../../movegen/kernel_layout.ts";

/** So that tiles can be taken four at a time. */
export const TILE_ROOM = TILE_KINDS + 3 & ~3;

// By tile.
/** How many the whole set has, which the host fills in once. */
export const setCounts = reserve(TILE_ROOM * 4);
export const poolCounts = reserve(TILE_ROOM * 4);
export const exactShares = reserve(TILE_ROOM * 8);
const shares = reserve(TILE_ROOM * 4);

/** By points, the share of the pool. */
const pointShares = reserve(256 * 8);
/** By count of draws, for `typicalPoints`. */
const typical = reserve((RACK_SIZE + 1) * 16);
const means = reserve(SORTED_VECTOR_LENGTH * 8);
/** The counts for which those are known, a bit each. */
let slicedCounts = 0;

export function setCountOf(tile: i32): i32 {
  return load<i32>(setCounts + (tile << 2));
}

export function poolCountOf(tile: i32): i32 {
  return max(0, load<i32>(poolCounts + (tile << 2)));
}

export function exactShareOf(tile: i32): f64 {
  return load<f64>(exactShares + (tile << 3));
}

/** Four times over. */
export function shareOfLetter(letter: i32): v128 {
  return v128.load_splat<f32>(shares + (letter << 2));
}

/** From the shown board and the mover's tiles, a byte each. */
export function findPool(rack: u64, rackSize: i32, poolSize: i32): void {
  for (let at = 0; at < TILE_ROOM * 4; at += 16) {
    v128.store(poolCounts + at, v128.load(setCounts + at));
  }
  for (let first = 0; first < size * size; first += 32) {
    const squares = shownSquares + first;
    let rest = ~(emptyAmong(v128.load(squares)) | emptyAmong(v128.load(squares, 16)) << 16);
    for (; rest != 0; rest &= rest - 1) {
      const tile: i32 = load<u8>(squares + ctz(rest));
      takeFromPool(select<i32>(BLANK, tile, tile & BLANKED));
    }
  }
  for (; rackSize > 0; rackSize--, rack >>= 8) takeFromPool(<i32> rack & 255);
  for (let points = 0; points <= highestPoints; points++) {
    store<f64>(pointShares + (points << 3), 0);
  }
  for (let tile = 0; tile <= letterCount; tile++) {
    const share = <f64> poolCountOf(tile) / poolSize, at = pointShares + (pointsOf(tile) << 3);
    store<f64>(exactShares + (tile << 3), share);
    store<f32>(shares + (tile << 2), <f32> share);
    store<f64>(at, load<f64>(at) + <f32> share);
  }
  slicedCounts = 0;
}

function emptyAmong(squares: v128): u32 {
  return i8x16.bitmask(i8x16.eq(squares, i8x16.splat(0)));
}

function takeFromPool(tile: i32): void {
  const count = poolCounts + (tile << 2);
  store<i32>(count, load<i32>(count) - 1);
}

/** The mean points of the highest tile of so many that are drawn, of the next, and so on. */
export function typicalPoints(draws: i32): v128 {
  if ((slicedCounts >> draws & 1) == 0) slice(draws);
  return v128.load(typical + (draws << 4));
}

/** Cuts the pool, highest tiles first, into equal slices. */
function slice(count: i32): void {
  slicedCounts |= 1 << count;
  for (let at = 0; at < SORTED_VECTOR_LENGTH * 8; at += 16) v128.store(means + at, f64x2.splat(0));
  let from: f64 = 0;
  for (let points = highestPoints; points > 0; points--) {
    const share = load<f64>(pointShares + (points << 3));
    if (share == 0) continue;
    const to = from + count * share;
    for (let each = <i32> from; each < count && each < to; each++) {
      const part = select<f64>(to, each + 1, to < each + 1) - select<f64>(from, each, from > each);
      const mean = means + (each << 3);
      store<f64>(mean, load<f64>(mean) + part * points * POINTS_SCALE);
    }
    from = to;
  }
  for (let each = 0; each < count; each++) {
    store<i16>(typical + (count << 4) + (each << 1), <i32> load<f64>(means + (each << 3)));
  }
}
