// Look-ups in the word map wait in a queue, and each step is taken for all of them before the
// next. Every step misses the cache, and so the misses overlap in place of following one another.
// Invariant: after `finishLookUps`, the words of every look-up that was asked for have been tried.
import { IN_SHARED } from "../kernel_layout.ts";
import { KEY_FILTER, PROBES } from "../tuning.ts";
import {
  ASK_BYTES,
  asks,
  asksEnd,
  clearAsks,
  lengthOf,
  LOOK_UP_BYTES,
  LookUp,
  MOST_ASKS,
  partOf,
  spanOf,
} from "./asks.as";
import { keyOf } from "./multisets.as";
import { blankPlaces, blanksIn, keyOfPart } from "./parts.as";
import { letterCount, TILE_KINDS } from "./rules.as";
import { reserve } from "./scratch.as";
import { tally, uses } from "./tuning.as";
import { hasFilterBits, indexOf } from "./word_map.as";
import { forgetSpan, tryBuckets } from "./word_trial.as";

const MOST_NAMED = MOST_ASKS - TILE_KINDS;

const lookUps = reserve(MOST_ASKS * LOOK_UP_BYTES);
const touched = reserve(4);

export let wordMap: usize = 0;

let namedEnd = lookUps;

export function useMap(map: usize): void {
  wordMap = map;
}

/** Doubtful asks probably have no words, and so meet the filter first. */
export function finishLookUps(areDoubtful: bool): void {
  if (asksEnd == asks) return;
  forgetSpan();
  const end = areDoubtful
    ? filter(inline.always(listLookUps(true)))
    : inline.always(listLookUps(false));
  readBuckets(end);
  if (blankPlaces > 1) nameAllBlanks();
  clearAsks();
}

/** Returns their end. Those with several blanks find nothing, as their keys lack letters. */
function listLookUps(areDoubtful: bool): usize {
  const map = wordMap;
  const blanks = blankPlaces;
  const last = asksEnd;
  let end = lookUps;
  for (let at = asks; at < last; at += ASK_BYTES, end += LOOK_UP_BYTES) {
    const ask: i32 = load<u16>(at);
    const span = spanOf(ask);
    const key = span.key + keyOfPart(partOf(ask));
    const index = indexOf(map, lengthOf(span.extent), (ask & blanks) != 0);
    fill(end, ask, key, areDoubtful ? index.filterWord(map, key) : index.bucketFor(map, key));
  }
  return end;
}

function nameAllBlanks(): void {
  for (let at = asks; at < asksEnd; at += ASK_BYTES) {
    const ask: i32 = load<u16>(at);
    const blanks = blanksIn(partOf(ask));
    if (blanks > 1) nameBlanks(ask, spanOf(ask).key + keyOfPart(partOf(ask)), 0, blanks - 1);
  }
  finishNamed();
}

/** The map knows of one blank, so all the others are tried as each letter, in rising order. */
function nameBlanks(ask: i32, key: u64, named: u64, left: i32): void {
  const index = indexOf(wordMap, lengthOf(spanOf(ask).extent), true);
  for (let letter = max(1, <i32> named & 0xff); letter <= letterCount; letter++) {
    const longer = key + keyOf(letter);
    const letters = named << 8 | <u64> letter;
    if (left > 1) nameBlanks(ask, longer, letters, left - 1);
    else {
      fill(namedEnd, ask, longer, index.filterWord(wordMap, longer));
      changetype<LookUp>(namedEnd).named = letters;
      namedEnd += LOOK_UP_BYTES;
    }
  }
  if (namedEnd - lookUps >= <usize> MOST_NAMED * LOOK_UP_BYTES) finishNamed();
}

function finishNamed(): void {
  readBuckets(filter(namedEnd));
  namedEnd = lookUps;
}

function fill(address: usize, ask: i32, key: u64, next: usize): void {
  v128.store(address, i64x2(key, <u64> ask << 32 | <u64> next));
}

/** A loop that does nothing else has the most misses under way at once. */
function readNext(end: usize): void {
  for (let at = lookUps; at < end; at += LOOK_UP_BYTES) {
    changetype<LookUp>(at).found = load<u64>(load<usize>(at, offsetof<LookUp>("next")), IN_SHARED);
  }
}

/** Keeps those that pass, and returns their end. */
function filter(end: usize): usize {
  const unfiltered = select<u64>(0, -1, uses(KEY_FILTER));
  let kept = lookUps;
  readNext(end);
  for (let at = lookUps; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    const key = lookUp.key;
    if (!hasFilterBits(lookUp.found | unfiltered, key)) continue;
    const ask = lookUp.ask;
    const index = indexOf(wordMap, lengthOf(spanOf(ask).extent), (ask & blankPlaces) != 0);
    fill(kept, ask, key, index.bucketFor(wordMap, key));
    changetype<LookUp>(kept).named = lookUp.named;
    kept += LOOK_UP_BYTES;
  }
  return kept;
}

function readBuckets(end: usize): void {
  const map = wordMap;
  tally(PROBES, <i32> ((end - lookUps) / LOOK_UP_BYTES));
  readNext(end);
  // WebAssembly has no prefetch, so the entries are read, and the sum is kept to make it count.
  let sum = 0;
  for (let at = lookUps; at < end; at += LOOK_UP_BYTES) {
    const entries = changetype<LookUp>(at).found;
    sum += <i32> load<u8>(map + <usize> entries, IN_SHARED) +
      <i32> load<u8>(map + <usize> (entries >> 32) - 1, IN_SHARED);
  }
  store<i32>(touched, sum);
  tryBuckets(lookUps, end, map);
}
