// Look-ups in the word map wait in a queue, and each step is taken for all of them before the
// next. Every step misses the cache, and so the misses overlap in place of following one another.
// Invariant: after `finishLookUps`, the words of every look-up that was asked for have been tried.
import { KEY_FILTER, PROBES } from "../tuning.ts";
import { reserve } from "./scratch.as";
import { tally, uses } from "./tuning.as";
import { filterBits, WordIndex } from "./word_map.as";
import { forgetSpan, tryWords } from "./word_trial.as";

@unmanaged
export class LookUp {
  key: u64;
  /** What all blanks but the last stand for, a byte each, the highest letter in the lowest. */
  named: u64;
  /** The address that the next step reads, and above it the span with the part. */
  next: u64;
  /** The bucket: where its entries start in the map, and above that where they end. */
  entries: u64;
}

const LOOK_UP_BYTES = 32;

/** More would overlap better, but go on longer with a threshold that is out of date. */
const BATCH = 48;
/** Between two checks, a span adds at most its rows, or a blank its letters. */
const CAPACITY = BATCH + 2 * 36;

const queue = reserve(CAPACITY * LOOK_UP_BYTES);
const touched = reserve(4);

export let wordMap: usize = 0;

let queueEnd = queue;
/** Every bit, where the filter is switched off. */
let unfiltered: u64 = 0;

export function useMap(map: usize): void {
  wordMap = map;
  unfiltered = uses(KEY_FILTER) ? 0 : -1;
}

/** For a key that probably has no words. There is no branch on the filter, so its misses overlap. */

export function askIfAny(index: WordIndex, span: u32, part: i32, key: u64, named: u64): void {
  const passes = (~(load<u64>(index.filterWord(wordMap, key)) | unfiltered) & filterBits(key)) == 0;
  fill(index, span, part, key, named);
  queueEnd += <usize> passes * LOOK_UP_BYTES;
}

export function ask(index: WordIndex, span: u32, part: i32, key: u64): void {
  fill(index, span, part, key, 0);
  queueEnd += LOOK_UP_BYTES;
}

function fill(index: WordIndex, span: u32, part: i32, key: u64, named: u64): void {
  const lookUp = changetype<LookUp>(queueEnd);
  lookUp.key = key;
  lookUp.named = named;
  lookUp.next = <u64> (span | part) << 32 | <u64> index.bucketFor(wordMap, key);
}

export function finishLookUpsIfMany(): void {
  if (<i32> (queueEnd - queue) >= BATCH * LOOK_UP_BYTES) finishLookUps();
}

export function finishLookUps(): void {
  const end = queueEnd;
  const map = wordMap;
  queueEnd = queue;
  tally(PROBES, <i32> (end - queue) / LOOK_UP_BYTES);
  for (let at = queue; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    lookUp.entries = load<u64>(<usize> lookUp.next);
  }
  // WebAssembly has no prefetch, so the entries are read, and the sum is kept to make it count.
  let sum = 0;
  for (let at = queue; at < end; at += LOOK_UP_BYTES) {
    const entries = changetype<LookUp>(at).entries;
    sum += <i32> load<u8>(map + <usize> entries - 1) +
      <i32> load<u8>(map + <usize> (entries >> 32) - 1);
  }
  store<i32>(touched, sum);
  forgetSpan();
  for (let at = queue; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    const entries = lookUp.entries;
    tryWords(
      <u32> (lookUp.next >> 32),
      lookUp.key,
      lookUp.named,
      map + <usize> entries,
      map + <usize> (entries >> 32),
    );
  }
}
