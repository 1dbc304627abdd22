// Switches that turn one technique off, and counters of the work done. Neither changes a result.
import { reserve } from "./scratch.as";

// In the order of TECHNIQUES in ../tuning.ts.
export const SHADOW = 1;
export const WORD_MAP = 2;
export const PLAYABLE_TABLE = 4;
export const KEY_FILTER = 8;
export const SPAN_CACHE = 16;
export const HOOK_CACHE = 32;

// In the order of COUNTERS in ../tuning.ts.
export const SEARCHES = 0;
export const SPANS_LISTED = 1;
export const SPANS_BOUNDED = 2;
export const SPANS_SEARCHED = 3;
export const PROBES = 4;
export const WORDS = 5;
export const ANCHORS = 6;
export const NODES = 7;

export const counters = reserve(8 * 8);

let switchedOff: i32 = 0;

export function switchOff(techniques: i32): void {
  switchedOff = techniques;
}

export function uses(technique: i32): bool {
  return (switchedOff & technique) == 0;
}

export function tally(counter: i32, amount: i32): void {
  const address = counters + (counter << 3);
  store<u64>(address, load<u64>(address) + <u64> amount);
}
