// The word map: from the key of a multiset of letters to the words that they spell. It is one
// block of memory that holds offsets, not addresses, so that it can be cached as it is.
// Invariant: the filter never rejects a key that has a slot.

/** The `lists` of a free slot. */
export const FREE = 0;
export const SLOT_BYTES = 12;
/** Where a list's next entry would start. */
export const END_OF_LIST = 0xff;

@unmanaged
export class Slot {
  key: u64;
  /** Each entry of a list is a byte for the letter that the blank stands for, then the word. */
  list: u32;
}

/** A hash table with linear probing, behind a Bloom filter small enough to stay in the cache. */
@unmanaged
export class WordIndex {
  filter: u32;
  filterWords: u32;
  slots: u32;
  slotCount: u32;

  @inline
  filterWord(map: usize, key: u64): usize {
    return map + this.filter + (scaled(key, this.filterWords) << 3);
  }

  @inline
  mayHold(map: usize, key: u64): bool {
    return (~load<u64>(this.filterWord(map, key)) & filterBits(key)) == 0;
  }

  /** The key's slot, or the free one where it would go. */
  @inline
  slotFor(map: usize, key: u64): Slot {
    let index = scaled(key, this.slotCount);
    let slot = this.slotAt(map, index);
    while (slot.key != key && slot.list != FREE) {
      index = index + 1 == this.slotCount ? 0 : index + 1;
      slot = this.slotAt(map, index);
    }
    return slot;
  }

  @inline
  slotAt(map: usize, index: u32): Slot {
    return changetype<Slot>(map + this.slots + index * SLOT_BYTES);
  }
}

export function filterBits(key: u64): u64 {
  return <u64> 1 << key | <u64> 1 << (key >> 6) | <u64> 1 << (key >> 12);
}

function scaled(key: u64, limit: u32): u32 {
  return <u32> ((key >> 32) * <u64> limit >> 32);
}

/** Keyed by all of a word's letters or, `withBlank`, by all but one. */
export function indexOf(map: usize, withBlank: bool): WordIndex {
  return changetype<WordIndex>(map + <usize> withBlank * offsetof<WordIndex>());
}
