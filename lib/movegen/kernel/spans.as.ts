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

export function updateSpans(lane: Lane): void {
  if (lane.spanCount >= 0 && uses(SPAN_CACHE)) return;
  const list = spanLists + <usize> lane.index * LANE_SPAN_BYTES;
  const contacts = lane.occupied | lane.crossed | lane.opening;
  let end = list;
  // A word starts at most seven squares before its first contact, and never just after a tile.
  let starts = contacts | contacts >> 1;
  starts |= starts >> 2;
  starts |= starts >> 4;
  for (starts &= ~(lane.occupied << 1); starts != 0; starts &= starts - 1) {
    end = listSpansFrom(lane, ctz(starts), contacts, end);
  }
  lane.spans = list;
  lane.spanCount = <i32> (end - list) / SPAN_BYTES;
  tally(SPANS_LISTED, lane.spanCount);
}

function listSpansFrom(lane: Lane, start: i32, contacts: u32, end: usize): usize {
  let multipliers = i16x8.splat(0);
  let key: u64 = 0;
  let squares: u32 = 0;
  let tileCount = 0;
  let wordMultiplier = 1;
  let throughPoints = 0;
  let crossScores = 0;
  let needed = ANY_LETTER;
  let throughLetter = ANY_LETTER;
  let tightest = start;
  const firstContact = start + ctz(contacts >> start);
  for (let position = start; position < size; position++) {
    const tile = lane.tile(position);
    if (tile != 0) {
      key += keyOf(letterOf(tile));
      throughPoints += pointsOf(tile);
      throughLetter = lane.allowed(position);
      tightest = position;
    } else {
      // After the run that starts the word, only the letters that go on from it will do.
      const allowed = lane.allowed(position) &
        select<u32>(lane.extensions(position), ANY_LETTER, tileCount == 0);
      if (allowed == 0 || tileCount == RACK_SIZE) break;
      const isTighter = popcnt(allowed) < popcnt(needed);
      needed = select<u32>(allowed, needed, isTighter);
      tightest = select<i32>(position, tightest, isTighter & key == 0);
      crossScores += lane.crossScore(position);
      if (lane.wordMultiplier(position) > 1) {
        wordMultiplier *= lane.wordMultiplier(position);
        multipliers = multipliersOf(lane, squares, wordMultiplier);
      }
      const multiplier = multiplierAt(lane, position, wordMultiplier);
      multipliers = insertSorted(multipliers, multiplier * MULTIPLIER_SCALE);
      squares |= 1 << position;
      tileCount++;
    }
    if (position < firstContact || position == start || lane.tile(position + 1) != 0) continue;
    if (tileCount == 0 || isListedAcross(lane, squares)) continue;
    const length = position - start + 1;
    const through = min(length - tileCount, THROUGH_MANY);
    const bonus = select<i32>(bingoBonus, 0, tileCount == RACK_SIZE);
    const span = changetype<Span>(end);
    span.multipliers = multipliers;
    span.key = key;
    span.baseScore = (throughPoints * wordMultiplier + crossScores + bonus) * POINT;
    span.squares = squares;
    span.needed = needed;
    span.throughLetter = select<u32>(throughLetter, ANY_LETTER, through == THROUGH_ONE);
    span.wordMultiplier = <u16> wordMultiplier;
    span.class = <u8> spanClass(through, tileCount, wordMultiplier);
    span.lane = lane.index;
    span.start = <u8> start;
    span.length = <u8> length;
    span.tileCount = <u8> tileCount;
    span.tightest = <u8> (tightest - start);
    end += SPAN_BYTES;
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
