// The product of two matrices, of which the left has many zeros. Those cost nothing.
// Invariant: every sum takes its terms in order, so a row's bits do not depend on the rows beside it.
import { reserve } from "../../../movegen/kernel/scratch.as";
import { MAX_LAYER_WIDTH, OUTPUT_BLOCK, SLAB } from "../kernel_layout.ts";

const BLOCK_BYTES = OUTPUT_BLOCK * 4;
const SLAB_BYTES = SLAB * 4;
const CACHE_LINE_BYTES = 64;

/** Rows that are worked out together share each load from the right matrix. */
const GROUP = 4;
/** What a term of a group costs, in tenths of a lone row's. */
const GROUP_COST = 26;

/** A term has the offset of its row of the right matrix, and its factor in each row of a group. */
const TERM_BYTES = 32, FACTORS = 16;
const terms = reserve((MAX_LAYER_WIDTH + 2) * TERM_BYTES);
/** A bit for each column of the left matrix that is not 0 in the rows at hand. */
const columns = reserve(MAX_LAYER_WIDTH / 8);

export function addScaled(sum: v128, scale: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(scale, values));
}

/**
 * `left` has `rows` rows of `depth` numbers. The rows of `right` are `rowBytes` apart, and its slabs
 * `slabBytes`. The rows of `product` are `productBytes` apart, of which `usedBytes` are worked out, or up to a whole block. With
 * `hasBiases`, `right` has a further row, which is added last. No result is less than `floor`.
 */
export function multiply(
  left: usize,
  rows: i32,
  depth: i32,
  right: usize,
  rowBytes: i32,
  slabBytes: i32,
  product: usize,
  productBytes: i32,
  usedBytes: i32,
  hasBiases: bool,
  floor: f32,
): void {
  const leftBytes = depth << 2;
  for (let row = 0; row < rows; row += GROUP) {
    const count = min(GROUP, rows - row);
    const first = left + row * leftBytes;
    const into = product + row * productBytes;
    // A group that is short of rows repeats its last.
    const d = first + (count - 1) * leftBytes;
    const b = min(first + leftBytes, d), c = min(b + leftBytes, d);
    const nonZeros = markGroup(first, b, c, d, depth) * count / GROUP;
    if (GROUP_COST * markedCount(depth) < 10 * nonZeros) {
      const end = endTerms(listGroup(first, b, c, d, depth, rowBytes), depth * rowBytes, hasBiases);
      if (row == 0 && slabBytes == SLAB_BYTES) warmCache(end, right, usedBytes);
      for (let at = 0, slab = right; at < usedBytes; at += SLAB_BYTES, slab += slabBytes) {
        sumGroup(end, slab, into + at, productBytes, count - 1, floor);
      }
      continue;
    }
    for (let each = 0; each < count; each++) {
      const listed = listRow(first + each * leftBytes, depth, rowBytes);
      const end = endTerms(listed, depth * rowBytes, hasBiases);
      for (let at = 0; at < usedBytes; at += BLOCK_BYTES) {
        sumRow(
          end,
          right + at / SLAB_BYTES * slabBytes,
          slabBytes,
          into + each * productBytes + at,
          floor,
        );
      }
    }
  }
}

function zerosAt(address: usize): v128 {
  return i32x4.eq(v128.load(address), i32x4.splat(0));
}

/** The bits of the 64 columns from `from` on that the matrix has. */
function withinDepth(from: i32, depth: i32): u64 {
  return <u64> -1 >> 64 - min(64, depth - from);
}

/** Sets `columns`, and returns about how many numbers of the four rows are not 0. */
function markGroup(a: usize, b: usize, c: usize, d: usize, depth: i32): i32 {
  let zeros = i32x4.splat(0);
  for (let from = 0; from < depth; from += 64) {
    let empty: u64 = 0;
    for (let column = from; column < min(depth, from + 64); column += 4) {
      const at = column << 2;
      const count = i32x4.add(
        i32x4.add(zerosAt(a + at), zerosAt(b + at)),
        i32x4.add(zerosAt(c + at), zerosAt(d + at)),
      );
      empty |= <u64> i32x4.bitmask(i32x4.eq(count, i32x4.splat(-GROUP))) << column;
      zeros = i32x4.sub(zeros, count);
    }
    store<u64>(columns + (from >> 3), ~empty & withinDepth(from, depth));
  }
  zeros = i32x4.add(zeros, v128.shuffle<i32>(zeros, zeros, 2, 3, 0, 1));
  return GROUP * depth - i32x4.extract_lane(zeros, 0) - i32x4.extract_lane(zeros, 1);
}

function markedCount(depth: i32): i32 {
  let count = 0;
  for (let from = 0; from < depth; from += 64) {
    count += <i32> popcnt(load<u64>(columns + (from >> 3)));
  }
  return count;
}

function listGroup(a: usize, b: usize, c: usize, d: usize, depth: i32, rowBytes: i32): usize {
  let end = terms;
  for (let from = 0; from < depth; from += 64) {
    for (let bits = load<u64>(columns + (from >> 3)); bits != 0; bits &= bits - 1) {
      const column = from + <i32> ctz(bits);
      const at = column << 2;
      let factors = v128.load_lane<f32>(b + at, v128.load_zero<u32>(a + at), 1);
      factors = v128.load_lane<f32>(d + at, v128.load_lane<f32>(c + at, factors, 2), 3);
      store<u32>(end, column * rowBytes);
      v128.store(end, factors, FACTORS);
      end += TERM_BYTES;
    }
  }
  return end;
}

/** The row is one of those that were marked. */
function listRow(row: usize, depth: i32, rowBytes: i32): usize {
  let end = terms;
  for (let from = 0; from < depth; from += 64) {
    for (let bits = load<u64>(columns + (from >> 3)); bits != 0; bits &= bits - 1) {
      const column = from + <i32> ctz(bits);
      const factor = load<u32>(row + (column << 2));
      store<u32>(end, column * rowBytes);
      store<u32>(end, factor, FACTORS);
      end += <usize> (factor != 0) * TERM_BYTES;
    }
  }
  return end;
}

function endTerms(end: usize, biases: i32, hasBiases: bool): usize {
  store<u32>(end, biases);
  v128.store(end, f32x4.splat(1), FACTORS);
  return hasBiases ? end + TERM_BYTES : end;
}

/** Memory is fetched much faster along rows than down columns, which is how the sums go. */
function warmCache(end: usize, right: usize, usedBytes: i32): void {
  let seen = 0;
  for (let term = terms; term < end; term += TERM_BYTES) {
    const row = right + load<u32>(term);
    for (let at = 0; at < usedBytes; at += CACHE_LINE_BYTES) seen |= load<i32>(row + at);
  }
  // Or the compiler would drop the loads.
  store<i32>(end, seen);
}

// Both of these have eight sums, so that all stay in registers.

function sumRow(end: usize, right: usize, slabBytes: i32, to: usize, least: f32): void {
  let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let term = terms; term < end; term += TERM_BYTES) {
    const from = right + load<u32>(term);
    const second = from + slabBytes, third = second + slabBytes, fourth = third + slabBytes;
    const factor = v128.load_splat<f32>(term, FACTORS);
    a = addScaled(a, factor, v128.load(from));
    b = addScaled(b, factor, v128.load(from, 16));
    c = addScaled(c, factor, v128.load(second));
    d = addScaled(d, factor, v128.load(second, 16));
    e = addScaled(e, factor, v128.load(third));
    f = addScaled(f, factor, v128.load(third, 16));
    g = addScaled(g, factor, v128.load(fourth));
    h = addScaled(h, factor, v128.load(fourth, 16));
  }
  storeEight(to, a, b, least);
  storeEight(to + 32, c, d, least);
  storeEight(to + 64, e, f, least);
  storeEight(to + 96, g, h, least);
}

function sumGroup(
  end: usize,
  right: usize,
  to: usize,
  rowBytes: i32,
  lastRow: i32,
  least: f32,
): void {
  let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let term = terms; term < end; term += TERM_BYTES) {
    const from = right + load<u32>(term);
    const low = v128.load(from), high = v128.load(from, 16);
    const factors = v128.load(term, FACTORS);
    let factor = v128.shuffle<f32>(factors, factors, 0, 0, 0, 0);
    a = addScaled(a, factor, low);
    b = addScaled(b, factor, high);
    factor = v128.shuffle<f32>(factors, factors, 1, 1, 1, 1);
    c = addScaled(c, factor, low);
    d = addScaled(d, factor, high);
    factor = v128.shuffle<f32>(factors, factors, 2, 2, 2, 2);
    e = addScaled(e, factor, low);
    f = addScaled(f, factor, high);
    factor = v128.shuffle<f32>(factors, factors, 3, 3, 3, 3);
    g = addScaled(g, factor, low);
    h = addScaled(h, factor, high);
  }
  storeEight(to, a, b, least);
  storeEight(to + min(1, lastRow) * rowBytes, c, d, least);
  storeEight(to + min(2, lastRow) * rowBytes, e, f, least);
  storeEight(to + lastRow * rowBytes, g, h, least);
}

function storeEight(to: usize, low: v128, high: v128, least: f32): void {
  v128.store(to, f32x4.pmax(f32x4.splat(least), low));
  v128.store(to, f32x4.pmax(f32x4.splat(least), high), 16);
}
