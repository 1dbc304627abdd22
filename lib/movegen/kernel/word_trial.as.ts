// Tries the words of one bucket of the word map against a span, and offers those that fit.
import { WORDS } from "../tuning.ts";
import { arrangeAnagrams } from "./anagrams.as";
import { Lane } from "./lane.as";
import { threshold } from "./move_list.as";
import { leaveValueOf, PART_COUNT } from "./parts.as";
import { offerPlay, placedTiles } from "./plays.as";
import { anagramMap, BLANKED, MAX_SIZE, POINT, pointsOf } from "./rules.as";
import { reserve } from "./scratch.as";
import { baseScore, lane, length, multiplierAt, openSpan, squares, start } from "./span.as";
import { tally } from "./tuning.as";
import { Entry, entryBytes, tagOf } from "./word_map.as";

// A span in one number, which leaves room for a part in its lowest bits.
const START_SHIFT = 7, LENGTH_SHIFT = 12, TESTED_SHIFT = 17, LANE_SHIFT = 22;
const POSITION_MASK = 31;

/** What the part's blanks stand for, in falling order. */
const blankLetters = reserve(16);

/** By index: the lane that is being searched, which may be a copy of the board's. */
const searchedLanes = reserve(2 * MAX_SIZE * 4);

let opened: u32 = 0;

/** `tested` is the position that is the likeliest to turn a word away. */
export function spanOf(lane: Lane, start: i32, length: i32, tested: i32): u32 {
  store<Lane>(searchedLanes + (<usize> lane.index << 2), lane);
  return <u32> lane.index << LANE_SHIFT | tested << TESTED_SHIFT | length << LENGTH_SHIFT |
    start << START_SHIFT;
}

function laneOf(span: u32): Lane {
  return load<Lane>(searchedLanes + (span >> LANE_SHIFT << 2));
}

export function lengthOf(span: u32): i32 {
  return span >> LENGTH_SHIFT & POSITION_MASK;
}

export function partOf(spanWithPart: u32): i32 {
  return spanWithPart & PART_COUNT - 1;
}

/** For when the board may have changed. */
export function forgetSpan(): void {
  opened = 0;
}

/** `named` is as in a `LookUp`. The last blank stands for no lower a letter than the others. */

export function tryWords(spanWithPart: u32, key: u64, named: u64, first: usize, end: usize): void {
  if (anagramMap != 0) {
    open(spanWithPart);
    arrangeAnagrams(partOf(spanWithPart), key, named);
    return;
  }
  const step = entryBytes(lengthOf(spanWithPart));
  const position = <i32> (spanWithPart >> TESTED_SHIFT) & POSITION_MASK;
  const letters = laneOf(spanWithPart).allowed(position);
  const tested = position - (spanWithPart >> START_SHIFT & POSITION_MASK);
  for (let at = first; at < end; at += step) {
    const entry = changetype<Entry>(at);
    if (<u32> (entry.tag == tagOf(key)) & letters >> entry.letter(tested) - 1) {
      tryWord(spanWithPart, key, named, entry);
    }
  }
}

function open(spanWithPart: u32): void {
  const span = spanWithPart & -PART_COUNT;
  if (span == opened) return;
  opened = span;
  openSpan(
    laneOf(span),
    span >> START_SHIFT & POSITION_MASK,
    lengthOf(span),
  );
}

function tryWord(spanWithPart: u32, key: u64, named: u64, entry: Entry): void {
  tally(WORDS, 1);
  const missing: i32 = entry.missing;
  if (missing < (<i32> named & 0xff) || !isAllowed(spanWithPart, entry)) return;
  open(spanWithPart);
  let score = baseScore;
  for (let rest = squares; rest != 0; rest &= rest - 1) {
    const position = ctz(rest);
    const letter = entry.letter(position - start);
    store<u8>(placedTiles + position, letter);
    score += pointsOf(letter) * multiplierAt(position);
  }
  const part = partOf(spanWithPart);
  const leaveValue = leaveValueOf(part);
  if (score * POINT + leaveValue < threshold || !entry.hasKey(key, length)) return;
  if (missing == 0) {
    offerPlay(lane, start, length, score, leaveValue);
    return;
  }
  store<u64>(blankLetters, named << 8 | <u64> missing);
  placeBlanks(blankLetters, squares, score, leaveValue);
}

/** Only tiles and cross words ask for letters. */

function isAllowed(span: u32, entry: Entry): bool {
  const lane = laneOf(span);
  const start = <i32> (span >> START_SHIFT) & POSITION_MASK;
  let narrow = (lane.occupied | lane.crossed) >> start & (1 << (span >> LENGTH_SHIFT)) - 1;
  let allowed: u32 = 1;
  for (; narrow != 0; narrow &= narrow - 1) {
    allowed &= lane.allowed(start + ctz(narrow)) >> <u32> entry.letter(ctz(narrow)) - 1;
  }
  return allowed != 0;
}

/** Puts each blank on every square that has its letter; two of one letter go in rising order. */
function placeBlanks(blank: usize, free: u32, score: i32, leaveValue: i32): void {
  const letter = load<u8>(blank);
  const next = load<u8>(blank, 1);
  while (free != 0) {
    const position = ctz(free);
    free &= free - 1;
    if (load<u8>(placedTiles + position) != letter) continue;
    const less = score - pointsOf(letter) * multiplierAt(position);
    if (less * POINT + leaveValue < threshold) continue;
    store<u8>(placedTiles + position, letter | BLANKED);
    if (next == 0) offerPlay(lane, start, length, less, leaveValue);
    else placeBlanks(blank + 1, next == letter ? free : squares, less, leaveValue);
    store<u8>(placedTiles + position, letter);
  }
}
