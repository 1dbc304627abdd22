// An ask is a part of the rack for a span, in sixteen bits. Asks wait in a queue for their look-ups.
import { Lane } from "./lane.as";
import { blanksIn, PART_COUNT } from "./parts.as";
import { RACK_SIZE } from "./rules.as";
import { reserve } from "./scratch.as";

@unmanaged
export class AskedSpan {
  /** Of the letters played through. */
  key: u64;
  /** For `laneOf`, `startOf` and `lengthOf`, since one load is quicker than three. */
  extent: u64;
}

export function laneOf(extent: u64): Lane {
  return changetype<Lane>(<usize> extent);
}

export function startOf(extent: u64): i32 {
  return <u8> (extent >> 32);
}

export function lengthOf(extent: u64): i32 {
  return <i32> (extent >> 40);
}

/** An ask on its way through the word map. */
@unmanaged
export class LookUp {
  key: u64;
  /** The address that the next step reads, and above it the ask. */
  next: u64;
  /** What was read there: a word of the filter, or where a bucket's entries start and end. */
  found: u64;
  /**
   * What all blanks but the last stand for, a byte each, the highest letter in the lowest. It is
   * set only if there are such: see `namedIn`.
   */
  named: u64;

  @inline
  get ask(): i32 {
    return load<i32>(changetype<usize>(this), offsetof<LookUp>("next") + 4);
  }
}

export const LOOK_UP_BYTES = 32;
const SPAN_BYTES = 16;
export const ASK_BYTES = 2;

/** More would overlap their misses better, but go on longer with a threshold that is out of date. */
const BATCH = 64;
/** Doubtful asks come last, and seldom raise the threshold. */
const DOUBTFUL_BATCH = 192;
/** A span adds fewer than 48, and a whole vector is written for the last of them. */
export const MOST_ASKS = DOUBTFUL_BATCH + 56;

const spans = reserve(DOUBTFUL_BATCH * SPAN_BYTES);
export const asks = reserve(MOST_ASKS * ASK_BYTES);

/** The next span's ask for no part. */
export let nextAsk = 0;
export let asksEnd = asks;

export function spanOf(ask: i32): AskedSpan {
  return changetype<AskedSpan>(spans + (ask >> RACK_SIZE) * SPAN_BYTES);
}

export function partOf(ask: i32): i32 {
  return ask & PART_COUNT - 1;
}

export function namedIn(lookUp: LookUp): u64 {
  return blanksIn(partOf(lookUp.ask)) > 1 ? lookUp.named : 0;
}

/** Once the span's asks, which `nextAsk` labels, are in the queue up to `end`. */
export function keepAsks(end: usize, key: u64, lane: Lane, start: i32, length: i32): void {
  const extent = <u64> (length << 8 | start) << 32 | <u64> changetype<usize>(lane);
  v128.store(changetype<usize>(spanOf(nextAsk)), i64x2(key, extent));
  nextAsk += select<i32>(PART_COUNT, 0, end != asksEnd);
  asksEnd = end;
}

export function hasManyAsks(areDoubtful: bool): bool {
  return asksEnd >= asks + select<i32>(DOUBTFUL_BATCH, BATCH, areDoubtful) * ASK_BYTES;
}

export function clearAsks(): void {
  nextAsk = 0;
  asksEnd = asks;
}
