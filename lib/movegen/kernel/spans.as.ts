// A span is a stretch of a lane that one word could fill. All that is known of it without a rack
// is worked out once, and kept until its lane changes. Invariant: every legal play fills exactly
// one listed span.
import { MULTIPLIER_SCALE } from "../kernel_layout.ts";
import { SPAN_CACHE, SPANS_LISTED } from "../tuning.ts";
import { Lane } from "./lane.as";
import { keyOf } from "./multisets.as";
import {
  ANY_LETTER,
  bingoBonus,
  letterOf,
  MAX_SIZE,
  POINT,
  pointsOf,
  RACK_SIZE,
  size,
} from "./rules.as";
import { reserve } from "./scratch.as";
import { insertSorted } from "./sorted_vector.as";
import { tally, uses } from "./tuning.as";

// How many of the board's tiles the word plays through.
export const THROUGH_NONE = 0;
export const THROUGH_ONE = 1;
export const THROUGH_MANY = 2;

/** Word multipliers above this share its class. */
export const TOP_WORD_MULTIPLIER = 3;

@unmanaged
export class Span {
  /** How many times a tile counts on each empty square, as a sorted vector. */
  multipliers: v128;
  /** Of the letters played through. */
  key: u64;
  /** What the board's tiles and a bingo add, in thousandths. */
  baseScore: i32;
  /** The positions to fill. */
  squares: u32;
  /** The fewest letters that any of those allows. */
  needed: u32;
  /** The one letter played through, or else any. */
  throughLetter: u32;
  wordMultiplier: u16;
  /** See `spanClass`. */
  class: u8;
  lane: u8;
  start: u8;
  length: u8;
  tileCount: u8;
  /** The position that allows the fewest letters, counted from `start`. */
  tightest: u8;
}

export const SPAN_BYTES = 48;
export const LANE_SPAN_BYTES = MAX_SIZE * RACK_SIZE * SPAN_BYTES;

const spanLists = reserve(2 * MAX_SIZE * LANE_SPAN_BYTES);

/** Spans of one class share the part of their bound that depends on the rack's leaves. */
export function spanClass(through: i32, tileCount: i32, wordMultiplier: i32): i32 {
  return through << 5 | tileCount << 2 | min(wordMultiplier, TOP_WORD_MULTIPLIER);
}

export function throughOf(span: Span): i32 {
  return span.class >> 5;
}

/** How many times a tile counts at `position`, in the main word and its cross word. */
export function multiplierAt(lane: Lane, position: i32, wordMultiplier: i32): i32 {
  return lane.letterMultiplier(position) * wordMultiplier + lane.crossMultiplier(position);
}

/** An empty square with the run of tiles after it: what a span gains by going one tile further. */
@unmanaged
export class Step {
  key: u64;
  /** `runPoints`, `crossScore`, `runLength` and `wordMultiplier`, 16 bits each. */
  sums: u64;
  /** `allowed`, then `position`, `letterMultiplier`, `crossMultiplier` and `choices` as bytes. */
  square: u64;
}

const STEP_BYTES = 24;
/** One for each empty square, after one for the run at the lane's start and before a dead end. */
const steps = reserve((MAX_SIZE + 2) * STEP_BYTES);

export function updateSpans(lane: Lane): void {
  if (lane.spanCount < 0 || !uses(SPAN_CACHE)) listSpans(lane);
}

function listSpans(lane: Lane): void {
  const list = spanLists + <usize> lane.index * LANE_SPAN_BYTES;
  const occupied = lane.occupied;
  const contacts = (occupied << 1 | occupied >> 1 | lane.crossed | lane.opening) & ~occupied;
  let end = list;
  if (contacts != 0) {
    listSteps(lane);
    let step = steps + STEP_BYTES;
    // A play's first tile is at most six squares before its first contact.
    for (let empty = ~occupied & (1 << size) - 1; empty != 0; empty &= empty - 1) {
      const first = ctz(empty);
      const gap = ctz(contacts >> first);
      if (gap < <u32> RACK_SIZE) end = listSpansFrom(lane, step, first, gap, end);
      step += STEP_BYTES;
    }
  }
  lane.spans = list;
  lane.spanCount = <i32> (end - list) / SPAN_BYTES;
  tally(SPANS_LISTED, lane.spanCount);
}

function listSteps(lane: Lane): void {
  let step = steps;
  let key: u64 = 0;
  let sums: u64 = 0;
  for (let position = 0; position < size; position++) {
    const tile = lane.tile(position);
    if (tile != 0) {
      key += keyOf(letterOf(tile));
      sums += <u64> pointsOf(tile) | <u64> 1 << 32;
      continue;
    }
    changetype<Step>(step).key = key;
    changetype<Step>(step).sums = sums;
    step += STEP_BYTES;
    const allowed = lane.allowed(position);
    const bytes = position | lane.letterMultiplier(position) << 8 |
      lane.crossMultiplier(position) << 16 | popcnt(allowed) << 24;
    changetype<Step>(step).square = <u64> allowed | <u64> bytes << 32;
    key = 0;
    sums = <u64> lane.crossScore(position) << 16 | <u64> lane.wordMultiplier(position) << 48;
  }
  changetype<Step>(step).key = key;
  changetype<Step>(step).sums = sums;
  changetype<Step>(step + STEP_BYTES).square = 0;
}

/** The spans whose first empty square is `first`. Those of `gap` tiles or fewer touch nothing. */
function listSpansFrom(lane: Lane, step: usize, first: i32, gap: i32, end: usize): usize {
  const before = changetype<Step>(step - STEP_BYTES);
  let key = before.key;
  let sums = before.sums & 0xffff0000ffff;
  const start = first - <i32> (sums >> 32);
  const occupied = lane.occupied;
  let square = changetype<Step>(step).square;
  // After the run that starts the word, only the letters that go on from it will do.
  let tightest = square & (<u64> lane.extensions(first) | <u64> 0xffffff << 32);
  tightest |= <u64> popcnt(<u32> tightest) << 56;
  if (<u32> tightest == 0) return end;
  if (gap == 0 && isListedAcross(lane, 1 << first)) gap = 1;
  if (key == 0 && changetype<Step>(step).key == 0) gap = max(gap, 1);
  const place = <u64> lane.index << 24 | <u64> start << 32;
  let multipliers = i16x8.splat(0);
  let squares: u32 = 0;
  let wordMultiplier = 1;
  for (let tileCount = 1; tileCount <= RACK_SIZE && <u32> square != 0; tileCount++) {
    const added = changetype<Step>(step).sums;
    const position = <i32> (square >> 32) & 0xff;
    key += changetype<Step>(step).key;
    sums += added;
    tightest = select<u64>(square, tightest, square >> 56 < tightest >> 56);
    if (added >> 48 > 1) {
      wordMultiplier *= <i32> (added >> 48);
      multipliers = multipliersOf(lane, squares, wordMultiplier);
    }
    const multiplier = (<i32> (square >> 40) & 0xff) * wordMultiplier +
      (<i32> (square >> 48) & 0xff);
    multipliers = insertSorted(multipliers, multiplier * MULTIPLIER_SCALE);
    squares |= 1 << position;
    if (tileCount > gap) {
      const played = <i32> (sums >> 32) & 0xffff;
      const length = tileCount + played;
      const through = min(played, THROUGH_MANY);
      const bonus = select<i32>(bingoBonus, 0, tileCount == RACK_SIZE);
      const score = (<i32> sums & 0xffff) * wordMultiplier + <i32> (<u32> sums >> 16) + bonus;
      const lastTile = 31 - clz(occupied & (1 << start + length) - 1);
      const tested = select<i32>(lastTile, <i32> (tightest >> 32) & 0xff, played != 0);
      const letter = select<u32>(lane.allowed(tested), ANY_LETTER, played == THROUGH_ONE);
      // The fields of a `Span`, several to a store, as each store has its bounds checked.
      v128.store(end, multipliers);
      store<u64>(end, key, offsetof<Span>("key"));
      store<u64>(end, <u64> (score * POINT) | <u64> squares << 32, offsetof<Span>("baseScore"));
      store<u64>(end, <u64> <u32> tightest | <u64> letter << 32, offsetof<Span>("needed"));
      store<u64>(
        end,
        place | <u64> (wordMultiplier | spanClass(through, tileCount, wordMultiplier) << 16) |
          <u64> (length | tileCount << 8 | tested - start << 16) << 40,
        offsetof<Span>("wordMultiplier"),
      );
      end += SPAN_BYTES;
    }
    step += STEP_BYTES;
    square = changetype<Step>(step).square;
  }
  return end;
}

/** A lone tile that forms words both ways counts once, as a play across. */
export function isListedAcross(lane: Lane, squares: u32): bool {
  return (squares & squares - 1) == 0 && lane.down && (squares & lane.crossed) != 0;
}

export function multipliersOf(lane: Lane, squares: u32, wordMultiplier: i32): v128 {
  let multipliers = i16x8.splat(0);
  for (; squares != 0; squares &= squares - 1) {
    const multiplier = multiplierAt(lane, ctz(squares), wordMultiplier);
    multipliers = insertSorted(multipliers, multiplier * MULTIPLIER_SCALE);
  }
  return multipliers;
}
