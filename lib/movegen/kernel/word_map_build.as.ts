// Builds the word map in passes over the DAWG. Once it is laid out, threads can share the work:
// each length has tables of its own, and marks in the playable table only add up.
import { PLAYABLE_OFFSET } from "../kernel_layout.ts";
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
import {
  BLOCK_ENTRIES,
  endOfEntries,
  entriesIn,
  entryBytes,
  filterBits,
  firstEntry,
  indexOf,
  LETTERS,
  MISSING,
  TAG,
  tagOf,
  WordIndex,
} from "./word_map.as";

const ENTRIES_PER_FILTER_WORD = 5;
const ENTRIES_PER_BUCKET = 2;
/** Two for each length, in the order of `indexOf`. */
const INDEXES = 2 * (MAX_SIZE + 1);

const word = reserve(MAX_SIZE);
const sorted = reserve(MAX_SIZE);
const turned = reserve(BLOCK_ENTRIES * (LETTERS + MAX_SIZE));
const entryCounts = reserve(INDEXES * 4);

const COUNT_PASS = 0, MEASURE_PASS = 1, FILL_PASS = 2, PLAYABLE_PASS = 3;

let map: usize = 0;
// What is done with each word from the shortest to the longest.
let pass = COUNT_PASS;
let shortest = 0;
let longest = 0;

function startPass(which: i32, from: i32, to: i32): void {
  pass = which;
  shortest = from;
  longest = to;
}

/** The bytes that the map needs. */
export function countWordMap(): f64 {
  startPass(COUNT_PASS, 2, MAX_SIZE);
  visitChildren(dawgRoot(), 0, 0);
  // A vector that is read from the last column runs past its end.
  let bytes = <f64> (indexesStart() + BLOCK_ENTRIES);
  for (let index = 0; index < INDEXES; index++) {
    const entries = load<u32>(entryCounts + (index << 2));
    bytes += <f64> indexBytes(entries) + <f64> entries * entryBytes(index >> 1);
  }
  return bytes;
}

/** After the count: lays the map out in zeroed memory. */
export function placeWordMap(address: usize): void {
  let end = indexesStart();
  for (let at = 0; at < INDEXES; at++) {
    const entries = load<u32>(entryCounts + (at << 2));
    const index = indexOf(address, at >> 1, (at & 1) != 0);
    index.filter = end;
    index.filterWords = filterWordsFor(entries);
    index.buckets = end + index.filterWords * 8;
    index.bucketCount = bucketsFor(entries);
    end += indexBytes(entries);
  }
  // The sizes of the buckets will be summed from here.
  for (let at = 0; at < INDEXES; at++) {
    store<u32>(address + indexOf(address, at >> 1, (at & 1) != 0).buckets, end);
    end += load<u32>(entryCounts + (at << 2)) * entryBytes(at >> 1);
  }
}

export function fillWordTables(address: usize, length: i32): void {
  map = address;
  startPass(MEASURE_PASS, length, length);
  visitChildren(dawgRoot(), 0, 0);
  sumBuckets(indexOf(map, length, false));
  sumBuckets(indexOf(map, length, true));
  startPass(FILL_PASS, length, length);
  visitChildren(dawgRoot(), 0, 0);
  turnBuckets(indexOf(map, length, false), length);
  turnBuckets(indexOf(map, length, true), length);
}

export function markPlayableRacks(address: usize, initial: i32): void {
  map = address;
  startPass(PLAYABLE_PASS, 2, RACK_SIZE + 1);
  const node = childOf(dawgRoot(), initial);
  if (tileOfNode(node) == initial) visit(node, 0, 0);
}

/** After measuring, a bucket has its size. It now points at its end, and fills backwards. */
function sumBuckets(index: WordIndex): void {
  let end: u32 = 0;
  for (let bucket: u32 = 0; bucket <= index.bucketCount; bucket++) {
    const cell = map + index.buckets + (bucket << 2);
    end += load<u32>(cell);
    store<u32>(cell, end);
  }
}

/** They were filled an entry at a time, and are now turned into columns. */
function turnBuckets(index: WordIndex, length: i32): void {
  const fields = entryBytes(length);
  for (let number: u32 = 0; number < index.bucketCount; number++) {
    const bucket = map + index.buckets + (number << 2);
    const end = endOfEntries(map, bucket);
    for (let block = firstEntry(map, bucket); block < end; block += BLOCK_ENTRIES * fields) {
      turnBlock(block, entriesIn(block, end, length), fields);
    }
  }
}

function turnBlock(block: usize, count: i32, fields: i32): void {
  if (count == 1) return;
  for (let at = 0; at < count * fields; at += 16) v128.store(turned + at, v128.load(block + at));
  for (let entry = 0, from = turned; entry < count; entry++) {
    for (let field = 0; field < fields; field++) {
      store<u8>(block + field * count + entry, load<u8>(from++));
    }
  }
}

function indexesStart(): u32 {
  return PLAYABLE_OFFSET + (rankCount(RACK_SIZE) * 4 + 7 & ~7);
}

function filterWordsFor(entries: u32): u32 {
  return entries / ENTRIES_PER_FILTER_WORD + 1;
}

/** Odd, so that with the end of the last they keep the next filter aligned. */
function bucketsFor(entries: u32): u32 {
  return entries / ENTRIES_PER_BUCKET | 1;
}

function indexBytes(entries: u32): u32 {
  return filterWordsFor(entries) * 8 + (bucketsFor(entries) + 1) * 4;
}

function visit(node: u32, length: i32, key: u64): void {
  store<u8>(word + length++, tileOfNode(node));
  key += keyOf(tileOfNode(node));
  if (accepts(node) && length >= shortest) {
    if (pass == PLAYABLE_PASS) markPlayable(length);
    else addWord(length, key);
  }
  if (length < longest) visitChildren(node, length, key);
}

function visitChildren(node: u32, length: i32, key: u64): void {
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
}

/** `missing` is the letter that a blank must supply, or `BLANK` for none. */
function addEntry(missing: i32, length: i32, key: u64): void {
  if (pass == COUNT_PASS) {
    const count = entryCounts + (2 * length + <i32> (missing != BLANK) << 2);
    store<u32>(count, load<u32>(count) + 1);
    return;
  }
  const index = indexOf(map, length, missing != BLANK);
  const bucket = index.bucketFor(map, key);
  if (pass == MEASURE_PASS) {
    const filterWord = index.filterWord(map, key);
    store<u64>(filterWord, load<u64>(filterWord) | filterBits(key));
    store<u32>(bucket, load<u32>(bucket) + entryBytes(length));
    return;
  }
  store<u32>(bucket, load<u32>(bucket) - entryBytes(length));
  const entry = firstEntry(map, bucket);
  store<u8>(entry, tagOf(key), TAG);
  store<u8>(entry, missing, MISSING);
  for (let at = 0; at < length; at++) store<u8>(entry + at, load<u8>(word + at), LETTERS);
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
  if ((dropped & ~load<u32>(cell)) != 0) atomic.or<u32>(cell, dropped);
}
