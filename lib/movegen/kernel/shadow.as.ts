// Shadow pruning: spans are taken best first under an upper bound on their equity, until the bound
// falls below the moves in hand. Invariant: no play in a span has a higher equity than its bound.
import { SPANS_BOUNDED } from "../tuning.ts";
import { startWalks, walkFromAnchor } from "./gaddag_walk.as";
import { Lane, laneAt } from "./lane.as";
import { finishLookUps } from "./look_ups.as";
import { threshold } from "./move_list.as";
import { gainOf, suitsSomePart } from "./rack_table.as";
import { MAX_SIZE, RACK_SIZE, size } from "./rules.as";
import { reserve } from "./scratch.as";
import { product } from "./sorted_vector.as";
import { searchSpan } from "./span_search.as";
import { Span, SPAN_BYTES, updateSpans } from "./spans.as";
import { wholeRack } from "./sub_racks.as";
import { tally } from "./tuning.as";

@unmanaged
export class Candidate {
  span: Span;
  bound: i32;
  /** In the same bucket; 0 after the last. */
  next: usize;
}

const CANDIDATE_BYTES = 12;

// Sorting into buckets two points wide is nearly as good as sorting, and much cheaper.
const BUCKETS = 64;
const BUCKET_SHIFT = 11;
const BUCKETS_BELOW_ZERO = 8;

const candidates = reserve(2 * MAX_SIZE * MAX_SIZE * RACK_SIZE * CANDIDATE_BYTES);
const buckets = reserve(BUCKETS * 4);
const walkedAnchors = reserve(2 * MAX_SIZE * 4);

/** Without a word map (0), a span's words come from the GADDAG walk of its anchor. */
export function searchBestFirst(map: usize): void {
  let filled = sortIntoBuckets(boundSpans());
  if (map == 0) {
    startWalks();
    for (let index = 0; index < 2 * size; index++) store<u32>(walkedAnchors + (index << 2), 0);
  }
  while (filled != 0) {
    const bucket = 63 - <i32> clz(filled);
    if (bucket < bucketOf(threshold)) break;
    filled ^= <u64> 1 << bucket;
    let next = load<usize>(buckets + (bucket << 2));
    do {
      const candidate = changetype<Candidate>(next);
      next = candidate.next;
      if (candidate.bound < threshold) continue;
      if (map != 0) searchSpan(map, candidate.span);
      else walkAnchorOf(candidate.span);
    } while (next != 0);
  }
  finishLookUps(map);
}

function bucketOf(bound: i32): i32 {
  return max(0, min(BUCKETS - 1, (bound >> BUCKET_SHIFT) + BUCKETS_BELOW_ZERO));
}

/** Lists the spans that the rack might fill, and returns the end of the list. */
function boundSpans(): usize {
  const rackPoints = wholeRack().points;
  const rackLetters = i32x4.splat(wholeRack().letters);
  const floor = threshold;
  let end = candidates;
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    updateSpans(lane);
    if (lane.spanCount == 0) continue;
    tally(SPANS_BOUNDED, lane.spanCount);
    const unfillable = unfillableSquares(lane, rackLetters);
    const lastSpan = lane.spans + lane.spanCount * SPAN_BYTES;
    for (let address = lane.spans; address < lastSpan; address += SPAN_BYTES) {
      const span = changetype<Span>(address);
      const bound = span.baseScore + gainOf(span) + product(span.multipliers, rackPoints);
      const candidate = changetype<Candidate>(end);
      candidate.span = span;
      candidate.bound = bound;
      const isKept = <usize> (bound >= floor) & <usize> ((span.squares & unfillable) == 0) &
        <usize> suitsSomePart(span);
      end += isKept * CANDIDATE_BYTES;
    }
  }
  return end;
}

function unfillableSquares(lane: Lane, rackLetters: v128): u32 {
  let squares: u32 = 0;
  for (let position = 0; position < size; position += 4) {
    const usable = v128.and(lane.allowedFour(position), rackLetters);
    squares |= i32x4.bitmask(i32x4.eq(usable, i32x4.splat(0))) << position;
  }
  return squares;
}

/** Returns the set of buckets that hold anything. */
function sortIntoBuckets(end: usize): u64 {
  for (let offset = 0; offset < BUCKETS * 4; offset += 16) {
    v128.store(buckets + offset, i32x4.splat(0));
  }
  let filled: u64 = 0;
  for (let address = candidates; address < end; address += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(address);
    const bucket = bucketOf(candidate.bound);
    candidate.next = load<usize>(buckets + (bucket << 2));
    store<usize>(buckets + (bucket << 2), address);
    filled |= <u64> 1 << bucket;
  }
  return filled;
}

function walkAnchorOf(span: Span): void {
  const lane = laneAt(span.lane);
  const anchor = <i32> span.start + ctz(lane.anchors() >> span.start);
  const walked = walkedAnchors + (<usize> span.lane << 2);
  if (load<u32>(walked) & 1 << anchor) return;
  store<u32>(walked, load<u32>(walked) | 1 << anchor);
  walkFromAnchor(lane, anchor);
}
