// The word map: from the key of a multiset of letters to the words that they spell. It is one
// block of memory that holds offsets, not addresses, so that it can be cached as it is. Each length
// of word has tables of its own, so the short ones, which most look-ups want, stay in the cache.
// Invariant: a key's words are all in its bucket, and the filter never rejects a key that has any.
import { keyOf } from "./multisets.as";
import { BLANK } from "./rules.as";

/** A word in a bucket. Its letters follow these fields. */
@unmanaged
export class Entry {
  /** A byte of the key, which tells it from most others in the bucket. */
  tag: u8;
  /** The letter that the key lacks and a blank must supply, or `BLANK` for none. */
  missing: u8;

  @inline
  letter(at: i32): i32 {
    return load<u8>(changetype<usize>(this) + at, offsetof<Entry>());
  }

  @inline
  setLetter(at: i32, letter: i32): void {
    store<u8>(changetype<usize>(this) + at, letter, offsetof<Entry>());
  }

  hasKey(key: u64, length: i32): bool {
    if (this.missing != BLANK) key += keyOf(this.missing);
    for (let at = 0; at < length; at++) key -= keyOf(this.letter(at));
    return key == 0;
  }
}

export function entryBytes(length: i32): i32 {
  return offsetof<Entry>() + length;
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
    return map + this.filter + (scaled(key, this.filterWords) << 3);
  }

  @inline
  mayHold(map: usize, key: u64): bool {
    return (~load<u64>(this.filterWord(map, key)) & filterBits(key)) == 0;
  }

  /** For `firstEntry` and `endOfEntries`. */
  @inline
  bucketFor(map: usize, key: u64): usize {
    return map + this.buckets + (scaled(key, this.bucketCount) << 2);
  }
}

export function firstEntry(map: usize, bucket: usize): usize {
  return map + load<u32>(bucket);
}

export function endOfEntries(map: usize, bucket: usize): usize {
  return map + load<u32>(bucket, 4);
}

export function filterBits(key: u64): u64 {
  return <u64> 1 << key | <u64> 1 << (key >> 6) | <u64> 1 << (key >> 12);
}

export function scaled(key: u64, limit: u32): u32 {
  return <u32> ((key >> 32) * <u64> limit >> 32);
}

/** Keyed by all of a word's letters or, `withBlank`, by all but one. */
export function indexOf(map: usize, length: i32, withBlank: bool): WordIndex {
  return changetype<WordIndex>(map + (2 * length + <i32> withBlank) * offsetof<WordIndex>());
}
