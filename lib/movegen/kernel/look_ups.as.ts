// Look-ups in the word map wait in a queue, and each step is taken for all of them before the
// next. Every step misses the cache, and so the misses overlap in place of following one another.
// Invariant: after `finishLookUps`, the words of every look-up that was asked for have been tried.
import { KEY_FILTER, PROBES } from "../tuning.ts";
import { blanksIn, keyOfPart } from "./parts.as";
import { partInRow } from "./rack_table.as";
import { reserve } from "./scratch.as";
import { tally, uses } from "./tuning.as";
import { filterBits, indexOf, scaled, WordIndex } from "./word_map.as";
import { forgetSpan, lengthOf, partOf, tryWords } from "./word_trial.as";

@unmanaged
export class LookUp {
  key: u64;
  /** What all blanks but the last stand for, a byte each, the highest letter in the lowest. */
  named: u64;
  /** The address that the next step reads, and above it the span with the part. */
  next: u64;
  /** What was read there: a word of the filter, or where a bucket's entries start and end. */
  found: u64;
}

const LOOK_UP_BYTES = 32;

/** More would overlap better, but go on longer with a threshold that is out of date. */
const BATCH = 64;
/** Between two checks, a span adds at most its rows, or a blank its letters. */
const CAPACITY = BATCH + 2 * 36;

/** Those that have yet to pass the filter, and those that have or need not. */
const doubtful = reserve(CAPACITY * LOOK_UP_BYTES);
const likely = reserve(2 * CAPACITY * LOOK_UP_BYTES);
const touched = reserve(4);

export let wordMap: usize = 0;

let doubtfulEnd = doubtful;
let likelyEnd = likely;

export function useMap(map: usize): void {
  wordMap = map;
}

/** For the parts in these rows, each added to `key`. A doubtful key probably has no words. */

export function askForRows(
  index: WordIndex,
  span: u32,
  key: u64,
  firstRow: i32,
  rows: u64,
  isDoubtful: bool,
): void {
  const table = wordMap + select<u32>(index.filter, index.buckets, isDoubtful);
  const cellCount = select<u32>(index.filterWords, index.bucketCount, isDoubtful);
  const cellBytes = select<u32>(8, 4, isDoubtful);
  let end = select<usize>(doubtfulEnd, likelyEnd, isDoubtful);
  for (; rows != 0; rows &= rows - 1, end += LOOK_UP_BYTES) {
    const part = partInRow(firstRow + <i32> ctz(rows));
    const whole = key + keyOfPart(part);
    fill(end, span | part, whole, table + scaled(whole, cellCount) * cellBytes);
  }
  if (isDoubtful) doubtfulEnd = end;
  else likelyEnd = end;
}

export function askWithNamedBlanks(
  index: WordIndex,
  spanWithPart: u32,
  key: u64,
  named: u64,
): void {
  fill(doubtfulEnd, spanWithPart, key, index.filterWord(wordMap, key));
  changetype<LookUp>(doubtfulEnd).named = named;
  doubtfulEnd += LOOK_UP_BYTES;
}

function fill(address: usize, spanWithPart: u32, key: u64, next: usize): void {
  v128.store(address, i64x2.replace_lane(i64x2.splat(0), 0, key));
  changetype<LookUp>(address).next = <u64> spanWithPart << 32 | <u64> next;
}

export function finishLookUpsIfMany(): void {
  const queued = <i32> (doubtfulEnd - doubtful + likelyEnd - likely);
  if (queued >= BATCH * LOOK_UP_BYTES) finishLookUps();
}

/** A loop that does nothing else has the most misses under way at once. */
function readNext(first: usize, end: usize): void {
  for (let at = first; at < end; at += LOOK_UP_BYTES) {
    changetype<LookUp>(at).found = load<u64>(load<usize>(at, offsetof<LookUp>("next")));
  }
}

function filter(): void {
  const passesAll = !uses(KEY_FILTER);
  const end = doubtfulEnd;
  doubtfulEnd = doubtful;
  readNext(doubtful, end);
  for (let at = doubtful; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    const key = lookUp.key;
    if ((~lookUp.found & filterBits(key)) != 0 && !passesAll) continue;
    const spanWithPart = <u32> (lookUp.next >> 32);
    const index = indexOf(wordMap, lengthOf(spanWithPart), blanksIn(partOf(spanWithPart)) > 0);
    fill(likelyEnd, spanWithPart, key, index.bucketFor(wordMap, key));
    changetype<LookUp>(likelyEnd).named = lookUp.named;
    likelyEnd += LOOK_UP_BYTES;
  }
}

export function finishLookUps(): void {
  filter();
  const end = likelyEnd;
  const map = wordMap;
  likelyEnd = likely;
  tally(PROBES, <i32> (end - likely) / LOOK_UP_BYTES);
  readNext(likely, end);
  // WebAssembly has no prefetch, so the entries are read, and the sum is kept to make it count.
  let sum = 0;
  for (let at = likely; at < end; at += LOOK_UP_BYTES) {
    const entries = changetype<LookUp>(at).found;
    sum += <i32> load<u8>(map + <usize> entries - 1) +
      <i32> load<u8>(map + <usize> (entries >> 32) - 1);
  }
  store<i32>(touched, sum);
  forgetSpan();
  for (let at = likely; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    const entries = lookUp.found;
    tryWords(
      <u32> (lookUp.next >> 32),
      lookUp.key,
      lookUp.named,
      map + <usize> entries,
      map + <usize> (entries >> 32),
    );
  }
}
