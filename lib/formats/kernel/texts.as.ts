// Each `put` stores a whole slot at `end` and returns where its text ends, so that the next one
// covers the rest and no branch depends on a text's length.
import {
  FIRST_GROUPS,
  GROUP,
  LATER_GROUPS,
  LONG_SLOT,
  PHRASE_SLOT,
  SHORT_SLOT,
} from "../kernel_layout.ts";

export function putShort(end: i32, table: i32, index: i32): i32 {
  const slot = load<u64>(table + index * SHORT_SLOT);
  store<u64>(end, slot);
  return end + <i32> (slot >> 56);
}

export function putPhrase(end: i32, slot: i32): i32 {
  v128.store(end, v128.load(slot));
  return end + load<u8>(slot, PHRASE_SLOT - 1);
}

export function putLong(end: i32, slot: i32): i32 {
  v128.store(end, v128.load(slot));
  v128.store(end, v128.load(slot, 16), 16);
  return end + load<u8>(slot, LONG_SLOT - 1);
}

function putLarge(end: i32, number: u32): i32 {
  return putShort(putWhole(end, number / GROUP), LATER_GROUPS, number % GROUP);
}

export function putWhole(end: i32, number: u32): i32 {
  return number < <u32> GROUP
    ? inline.always(putShort(end, FIRST_GROUPS, number))
    : putLarge(end, number);
}
