// Look-ups in the word map wait in a queue, and each step is taken for all of them before the
// next. Every step misses the cache, and so the misses overlap in place of following one another.
// Invariant: after `finishLookUps`, the words of every look-up that was asked for have been tried.
import { KEY_FILTER, PROBES } from "../tuning.ts";
import { reserve } from "./scratch.as";
import { Span } from "./spans.as";
import { SubRack } from "./sub_racks.as";
import { tally, uses } from "./tuning.as";
import { tryWords } from "./word_trial.as";
import { endOfEntries, filterBits, firstEntry, indexOf } from "./word_map.as";

@unmanaged
export class LookUp {
  key: u64;
  /** What all blanks but the last stand for, a byte each, the highest letter in the lowest. */
  named: u64;
  span: Span;
  part: SubRack;
  /** The address that the next step reads. */
  next: usize;
  end: usize;
}

const LOOK_UP_BYTES = 32;

/** More would overlap better, but go on longer with a threshold that is out of date. */
const BATCH = 48;
/** Between two checks, a span adds at most its rows, or a blank its letters. */
const CAPACITY = BATCH + 2 * 36;

/** Those that have yet to pass the filter, and those that have or need not. */
const doubtful = reserve(CAPACITY * LOOK_UP_BYTES);
const likely = reserve(2 * CAPACITY * LOOK_UP_BYTES);
const touched = reserve(4);

let doubtfulEnd = doubtful;
let likelyEnd = likely;

/** For a key that probably has no words. */
export function askIfAny(map: usize, span: Span, part: SubRack, key: u64, named: u64): void {
  const index = indexOf(map, span.length, part.blanks > 0);
  fill(doubtfulEnd, span, part, key, named).next = index.filterWord(map, key);
  doubtfulEnd += LOOK_UP_BYTES;
}

export function ask(span: Span, part: SubRack, key: u64): void {
  fill(likelyEnd, span, part, key, 0);
  likelyEnd += LOOK_UP_BYTES;
}

function fill(address: usize, span: Span, part: SubRack, key: u64, named: u64): LookUp {
  const lookUp = changetype<LookUp>(address);
  lookUp.key = key;
  lookUp.named = named;
  lookUp.span = span;
  lookUp.part = part;
  return lookUp;
}

export function finishLookUpsIfMany(map: usize): void {
  const queued = <i32> (doubtfulEnd - doubtful + likelyEnd - likely);
  if (queued >= BATCH * LOOK_UP_BYTES) finishLookUps(map);
}

export function finishLookUps(map: usize): void {
  const end = keepUnfiltered(likelyEnd);
  doubtfulEnd = doubtful;
  likelyEnd = likely;
  tally(PROBES, <i32> (end - likely) / LOOK_UP_BYTES);
  for (let at = likely; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    const index = indexOf(map, lookUp.span.length, lookUp.part.blanks > 0);
    const bucket = index.bucketFor(map, lookUp.key);
    lookUp.next = firstEntry(map, bucket);
    lookUp.end = endOfEntries(map, bucket);
  }
  // WebAssembly has no prefetch, so the entries are read, and the sum is kept to make it count.
  let sum = 0;
  for (let at = likely; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    sum += <i32> load<u8>(lookUp.next - 1) + <i32> load<u8>(lookUp.end - 1);
  }
  store<i32>(touched, sum);
  for (let at = likely; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    tryWords(lookUp.span, lookUp.part, lookUp.key, lookUp.named, lookUp.next, lookUp.end);
  }
}

/** Adds those that pass the filter to the likely ones, with no branch on it. */
function keepUnfiltered(end: usize): usize {
  const passesAll = !uses(KEY_FILTER);
  const last = doubtfulEnd;
  for (let at = doubtful; at < last; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    v128.store(end, v128.load(at));
    v128.store(end, v128.load(at, 16), 16);
    const passes = (~load<u64>(lookUp.next) & filterBits(lookUp.key)) == 0;
    end += <usize> (passes | passesAll) * LOOK_UP_BYTES;
  }
  return end;
}
