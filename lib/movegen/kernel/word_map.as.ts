// The word map: from the key of a multiset of letters to the words that they spell. It is one
// block of memory that holds offsets, not addresses, so that it can be cached as it is. Each length
// of word has tables of its own, so the short ones, which most look-ups want, stay in the cache.
// Invariant: a key's words are all in its bucket, and the filter never rejects a key that has any.
import { IN_SHARED } from "../kernel_layout.ts";

// A bucket's entries lie in blocks, and a block is stored by columns, so that one vector holds the
// same field of all its entries. Only a bucket's last block may be short.
export const BLOCK_ENTRIES = 16;
/** A byte of the key, which tells it from most others in the bucket. */
export const TAG = 0;
/** The letter that the key lacks and a blank must supply, or `BLANK` for none. */
export const MISSING = 1;
/** The first of the word's letters. */
export const LETTERS = 2;

export function entryBytes(length: i32): i32 {
  return LETTERS + length;
}

/** `end` is that of the block's bucket. */
export function entriesIn(block: usize, end: usize, length: i32): i32 {
  return min<u32>(BLOCK_ENTRIES, <u32> (end - block) / <u32> entryBytes(length));
}

/** `entry` is the address of its tag, in a block of `count`. */
export function fieldOf(entry: usize, count: i32, field: i32): i32 {
  return load<u8>(entry + field * count, IN_SHARED);
}

export function tagOf(key: u64): u8 {
  return <u8> (key >> 24);
}

/** A hash table of the words of one length, behind a Bloom filter. */
@unmanaged
export class WordIndex {
  filter: u32;
  filterWords: u32;
  /** Where each bucket's entries start, and after the last, where they end. */
  buckets: u32;
  bucketCount: u32;

  @inline
  filterWord(map: usize, key: u64): usize {
    const table = load<u64>(changetype<usize>(this), IN_SHARED + offsetof<WordIndex>("filter"));
    return map + cellOf(table, key, 8);
  }

  /** For `firstEntry` and `endOfEntries`. */
  @inline
  bucketFor(map: usize, key: u64): usize {
    const table = load<u64>(changetype<usize>(this), IN_SHARED + offsetof<WordIndex>("buckets"));
    return map + cellOf(table, key, 4);
  }
}

export function firstEntry(map: usize, bucket: usize): usize {
  return map + load<u32>(bucket, IN_SHARED);
}

export function endOfEntries(map: usize, bucket: usize): usize {
  return map + load<u32>(bucket, IN_SHARED + 4);
}

export function filterBits(key: u64): u64 {
  return <u64> 1 << key | <u64> 1 << (key >> 6) | <u64> 1 << (key >> 12);
}

export function hasFilterBits(word: u64, key: u64): bool {
  return <bool> (word >> key & word >> (key >> 6) & word >> (key >> 12) & 1);
}

/** `table` is a start and a count of cells, read together. */
function cellOf(table: u64, key: u64, cellBytes: u32): u32 {
  return <u32> table + <u32> ((key >> 32) * (table >> 32) >> 32) * cellBytes;
}

/** Keyed by all of a word's letters or, `withBlank`, by all but one. */
export function indexOf(map: usize, length: i32, withBlank: bool): WordIndex {
  return changetype<WordIndex>(map + (2 * length + <i32> withBlank) * offsetof<WordIndex>());
}
