// Tries the words of the word map's buckets against their spans, and offers those that fit. All the
// blocks are sifted before any word is scored, so that sifting need not branch on what it finds.
import { IN_SHARED } from "../kernel_layout.ts";
import { WORDS } from "../tuning.ts";
import { arrangeAnagrams } from "./anagrams.as";
import {
  AskedSpan,
  laneOf,
  lengthOf,
  LOOK_UP_BYTES,
  LookUp,
  namedIn,
  partOf,
  spanOf,
  startOf,
} from "./asks.as";
import { isZero, pickOfSixteen, splat } from "./bytes.as";
import { threshold } from "./move_list.as";
import { keyOf } from "./multisets.as";
import { leaveValueOf } from "./parts.as";
import { offerTiles } from "./plays.as";
import { anagramMap, BLANK, BLANKED, POINT, pointsOf } from "./rules.as";
import { reserve } from "./scratch.as";
import { baseScore, lane, length, multiplierOfByte, openSpan, squares, start } from "./span.as";
import { tally } from "./tuning.as";
import {
  BLOCK_ENTRIES,
  entriesIn,
  entryBytes,
  fieldOf,
  LETTERS,
  MISSING,
  tagOf,
} from "./word_map.as";

/** A block with words that have the look-up's tag and that the lane allows. */
@unmanaged
export class Sifted {
  lookUp: LookUp;
  block: usize;
  count: i32;
  /** Those words, a bit each. */
  words: u32;
}

const SIFTED_BYTES = 16;
const MOST_SIFTED = 64;

const sifted = reserve(MOST_SIFTED * SIFTED_BYTES);

let opened: AskedSpan = changetype<AskedSpan>(0);

/** For when the asked spans are others. */
export function forgetSpan(): void {
  opened = changetype<AskedSpan>(0);
}

/** Of look-ups that have found where their entries are. */
export function tryBuckets(first: usize, end: usize, map: usize): void {
  if (anagramMap != 0) {
    for (let at = first; at < end; at += LOOK_UP_BYTES) tryAnagrams(changetype<LookUp>(at));
    return;
  }
  const full = sifted + MOST_SIFTED * SIFTED_BYTES;
  let next = sifted;
  for (let at = first; at < end; at += LOOK_UP_BYTES) {
    const lookUp = changetype<LookUp>(at);
    const extent = spanOf(lookUp.ask).extent;
    const length = lengthOf(extent);
    const found = lookUp.found;
    const last = map + <usize> (found >> 32);
    let block = map + <usize> found;
    do {
      const count = entriesIn(block, last, length);
      const words = sift(block, count, tagOf(lookUp.key), extent);
      v128.store(next, i32x4(<i32> at, <i32> block, count, words));
      next += select<usize>(SIFTED_BYTES, 0, words != 0);
      if (next == full) next = trySifted(next);
      block += BLOCK_ENTRIES * entryBytes(length);
    } while (block < last);
  }
  trySifted(next);
}

/** Only tiles and cross words ask for letters. */
function sift(block: usize, count: i32, tag: i32, extent: u64): u32 {
  const lane = laneOf(extent);
  const start = startOf(extent);
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  let fits = i8x16.eq(v128.load(block, IN_SHARED), splat(tag));
  let narrow = (lane.occupied | lane.crossed) >> start & (1 << lengthOf(extent)) - 1;
  for (; narrow != 0; narrow &= narrow - 1) {
    const letters = i8x16.add(
      v128.load(block + (LETTERS + ctz(narrow)) * count, IN_SHARED),
      splat(-1),
    );
    const allowed = i32x4.splat(lane.allowed(start + ctz(narrow)));
    // The set's four bytes repeat, and so do the eight bits.
    const bytes = pickOfSixteen(allowed, v128.and(i16x8.shr_u(letters, 3), splat(15)));
    fits = i8x16.min_u(fits, v128.and(bytes, pickOfSixteen(bits, v128.and(letters, splat(15)))));
  }
  return ~i8x16.bitmask(isZero(fits)) & (1 << count) - 1;
}

/** Returns where the next ones go. */
function trySifted(end: usize): usize {
  let tried = 0;
  for (let at = sifted; at < end; at += SIFTED_BYTES) {
    const block = changetype<Sifted>(at);
    open(spanOf(block.lookUp.ask));
    for (let words = block.words; words != 0; words &= words - 1, tried++) {
      tryWord(block.lookUp, block.block + ctz(words), block.count);
    }
  }
  tally(WORDS, tried);
  return sifted;
}

function tryAnagrams(lookUp: LookUp): void {
  open(spanOf(lookUp.ask));
  arrangeAnagrams(partOf(lookUp.ask), lookUp.key, namedIn(lookUp));
}

function open(span: AskedSpan): void {
  if (span == opened) return;
  opened = span;
  const extent = span.extent;
  openSpan(laneOf(extent), startOf(extent), lengthOf(extent));
}

/** The last blank stands for no lower a letter than the others. */
function tryWord(lookUp: LookUp, entry: usize, count: i32): void {
  const missing = fieldOf(entry, count, MISSING);
  const named = namedIn(lookUp);
  if (missing < (<i32> named & 0xff)) return;
  let score = baseScore;
  let key = opened.key;
  let tiles: u64 = 0;
  for (let rest = squares >> start; rest != 0; rest &= rest - 1) {
    const letter = fieldOf(entry, count, LETTERS + ctz(rest));
    tiles = tiles << 8 | <u64> letter;
    key += keyOf(letter);
    score += pointsOf(letter) * multiplierOfByte(popcnt(rest) - 1);
  }
  const leaveValue = leaveValueOf(partOf(lookUp.ask));
  if (score * POINT + leaveValue < threshold) return;
  if (key != lookUp.key + select<u64>(keyOf(missing), 0, missing != BLANK)) return;
  if (missing == BLANK) offerTiles(lane, start, length, tiles, score, leaveValue);
  else placeBlanks(named << 8 | <u64> missing, ~0, tiles, score, leaveValue);
}

/**
 * Puts each blank on every tile that is its letter, among those that are `free`. `blanks` has their
 * letters in falling order from the lowest byte. Two of one letter go in the order of the tiles.
 */
function placeBlanks(blanks: u64, free: u32, tiles: u64, score: i32, leaveValue: i32): void {
  const letter = <i32> blanks & 0xff;
  const others = blanks >> 8;
  free &= i8x16.bitmask(i8x16.eq(i64x2(tiles, 0), splat(letter)));
  while (free != 0) {
    const byte = ctz(free);
    free &= free - 1;
    const less = score - pointsOf(letter) * multiplierOfByte(byte);
    if (less * POINT + leaveValue < threshold) continue;
    const blanked = tiles | <u64> BLANKED << 8 * byte;
    if (others == 0) offerTiles(lane, start, length, blanked, less, leaveValue);
    else {
      const nextFree = (<i32> others & 0xff) == letter ? free : ~0;
      placeBlanks(others, nextFree, blanked, less, leaveValue);
    }
  }
}
