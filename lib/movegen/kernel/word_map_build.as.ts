// Builds the word map in passes over the DAWG. The host runs each pass a first letter at a time,
// so that it can show progress.
import { COUNT_PASS, FILL_PASS, MEASURE_PASS, PLAYABLE_OFFSET } from "../kernel_layout.ts";
import {
  accepts,
  childOf,
  dawgRoot,
  firstChild,
  isLastSibling,
  nodeAt,
  tileOfNode,
} from "./graph.as";
import { keyOf, rankCount, rankStep } from "./multisets.as";
import { BLANK, blankCount, letterBit, MAX_SIZE, RACK_SIZE } from "./rules.as";
import { reserve } from "./scratch.as";
import { END_OF_LIST, filterBits, FREE, indexOf, SLOT_BYTES, WordIndex } from "./word_map.as";

const KEYS_PER_FILTER_WORD = 5;

const word = reserve(MAX_SIZE);
const sorted = reserve(MAX_SIZE);

let map: usize = 0;
let pass = COUNT_PASS;
let plainEntries: u64 = 0;
let blankEntries: u64 = 0;
let entryBytes: u64 = 0;
let listsStart: u32 = 0;

export function wordMapPass(which: i32, firstLetter: i32): void {
  pass = which;
  const node = childOf(dawgRoot(), firstLetter);
  if (tileOfNode(node) == firstLetter) visit(node, 0, 0);
}

/** After the count: enough for the whole map. */
export function wordMapBytes(): f64 {
  const entries = plainEntries + blankEntries;
  const indexes = indexBytes(plainEntries) + indexBytes(blankEntries);
  return <f64> (<u64> indexesStart() + indexes + entryBytes + entries);
}

/** After the count: lays the map out in zeroed memory. */
export function placeWordMap(address: usize): void {
  map = address;
  const blankStart = placeIndex(indexOf(map, false), indexesStart(), plainEntries);
  listsStart = placeIndex(indexOf(map, true), blankStart, blankEntries);
}

/** After measuring, a slot has its list's size. It now points at the end, and fills backwards. */
export function placeWordLists(): void {
  placeLists(indexOf(map, true), placeLists(indexOf(map, false), listsStart));
}

function indexesStart(): u32 {
  return PLAYABLE_OFFSET + (rankCount(RACK_SIZE) * 4 + 7 & ~7);
}

function filterWordsFor(entries: u64): u64 {
  return entries / KEYS_PER_FILTER_WORD + 1;
}

function slotsFor(entries: u64): u64 {
  return (entries * 3 / 4 + 1) * 2;
}

function indexBytes(entries: u64): u64 {
  return filterWordsFor(entries) * 8 + slotsFor(entries) * SLOT_BYTES;
}

function placeIndex(index: WordIndex, start: u32, entries: u64): u32 {
  index.filter = start;
  index.filterWords = <u32> filterWordsFor(entries);
  index.slots = start + index.filterWords * 8;
  index.slotCount = <u32> slotsFor(entries);
  return start + <u32> indexBytes(entries);
}

function placeLists(index: WordIndex, end: u32): u32 {
  for (let at: u32 = 0; at < index.slotCount; at++) {
    const slot = index.slotAt(map, at);
    if (slot.list == FREE) continue;
    slot.list += end;
    store<u8>(map + slot.list, END_OF_LIST);
    end = slot.list + 1;
  }
  return end;
}

function visit(node: u32, length: i32, key: u64): void {
  store<u8>(word + length++, tileOfNode(node));
  key += keyOf(tileOfNode(node));
  if (accepts(node) && length > 1) addWord(length, key);
  let index = firstChild(node);
  while (index != 0) {
    const child = nodeAt(index);
    index = isLastSibling(child) ? 0 : index + 1;
    visit(child, length, key);
  }
}

function addWord(length: i32, key: u64): void {
  addEntry(BLANK, length, key);
  let letters: u32 = 0;
  for (let at = 0; at < length; at++) letters |= letterBit(load<u8>(word + at));
  for (; letters != 0; letters &= letters - 1) {
    const letter = <i32> ctz(letters) + 1;
    addEntry(letter, length, key - keyOf(letter));
  }
  if (pass == FILL_PASS && length <= RACK_SIZE + 1) markPlayable(length);
}

/** `missing` is the letter that a blank must supply, or `BLANK` for none. */
function addEntry(missing: i32, length: i32, key: u64): void {
  if (pass == COUNT_PASS) {
    if (missing == BLANK) plainEntries++;
    else blankEntries++;
    entryBytes += length + 1;
    return;
  }
  const index = indexOf(map, missing != BLANK);
  const slot = index.slotFor(map, key);
  if (pass == MEASURE_PASS) {
    const filterWord = index.filterWord(map, key);
    store<u64>(filterWord, load<u64>(filterWord) | filterBits(key));
    slot.key = key;
    slot.list += length + 1;
    return;
  }
  slot.list -= length + 1;
  const entry = map + slot.list;
  store<u8>(entry, missing);
  for (let at = 0; at < length; at++) store<u8>(entry + at, load<u8>(word + at), 1);
}

/** Notes the word under every rack that makes it with one letter from the board. */
function markPlayable(length: i32): void {
  for (let count = 0; count < length; count++) {
    const letter = load<u8>(word + count);
    let at = count;
    for (; at > 0 && load<u8>(sorted + at - 1) > letter; at--) {
      store<u8>(sorted + at, load<u8>(sorted + at - 1));
    }
    store<u8>(sorted + at, letter);
  }
  let rank: u32 = 0;
  for (let blanks = 0; blanks <= min(blankCount, length - 1); blanks++) {
    if (blanks > 0) rank += rankStep(blanks - 1, BLANK);
    markRacks(0, length, blanks + 1, blanks, rank, 0);
  }
}

/** Leaves out `toDrop` more letters. Any of those left out may be the board's; blanks are the rest. */
function markRacks(at: i32, length: i32, toDrop: i32, held: i32, rank: u32, dropped: u32): void {
  for (; at < length; at++) {
    const letter = load<u8>(sorted + at);
    if (toDrop > 0) markRacks(at + 1, length, toDrop - 1, held, rank, dropped | letterBit(letter));
    if (length - at == toDrop) return;
    rank += rankStep(held++, letter);
  }
  const cell = map + PLAYABLE_OFFSET + (rank << 2);
  store<u32>(cell, load<u32>(cell) | dropped);
}
