// Fills a span from the word map: each promising part of the rack, added to the letters played
// through, is looked up, and its words are tried against the lane.
// Invariant: it finds each play in the span whose equity reaches the threshold, once.
import { KEY_FILTER, PROBES, SPANS_SEARCHED, WORDS } from "../tuning.ts";
import { arrangeAnagrams } from "./anagrams.as";
import { Lane, laneAt } from "./lane.as";
import { threshold } from "./move_list.as";
import { keyOf } from "./multisets.as";
import { offerPlay, placedTiles } from "./plays.as";
import { partInRow, promisingRows } from "./rack_table.as";
import {
  anagramMap,
  BLANKED,
  
  letterCount,
  POINT,
  pointsOf,
  RACK_SIZE,
} from "./rules.as";
import { reserve } from "./scratch.as";
import { multiplierAt, Span, THROUGH_MANY, throughOf } from "./spans.as";
import { SubRack } from "./sub_racks.as";
import { tally, uses } from "./tuning.as";
import { endOfEntries, Entry, entryBytes, firstEntry, indexOf, tagOf } from "./word_map.as";

/** What the part's blanks stand for, in rising order. */
const blankLetters = reserve(RACK_SIZE);

export function searchSpan(map: usize, span: Span): void {
  tally(SPANS_SEARCHED, 1);
  let rows = promisingRows(span, threshold);
  // With fewer letters played through, the playable table has already said that there are words.
  if (throughOf(span) == THROUGH_MANY && uses(KEY_FILTER)) rows = filterRows(map, span, rows);
  for (; rows != 0; rows &= rows - 1) {
    const part = partInRow(span.tileCount, <i32> ctz(rows));
    if (part.blanks < 2) tryWords(map, span, part, span.key + part.key, 0);
    else nameBlanks(map, span, part, span.key + part.key, 0, 1);
  }
}

/** No branch depends on the filter, so that its cache misses overlap. */
function filterRows(map: usize, span: Span, rows: u64): u64 {
  let kept: u64 = 0;
  for (; rows != 0; rows &= rows - 1) {
    const part = partInRow(span.tileCount, <i32> ctz(rows));
    const mayHold = indexOf(map, span.length, part.blanks > 0).mayHold(map, span.key + part.key);
    kept |= <u64> (mayHold | part.blanks > 1) << ctz(rows);
  }
  return kept;
}

/** The map knows of one blank, so all the others are tried as each letter. */
function nameBlanks(map: usize, span: Span, part: SubRack, key: u64, named: i32, from: i32): void {
  for (let letter = from; letter <= letterCount; letter++) {
    const longer = key + keyOf(letter);
    store<u8>(blankLetters + named, letter);
    if (named + 2 < part.blanks) nameBlanks(map, span, part, longer, named + 1, letter);
    else if (indexOf(map, span.length, true).mayHold(map, longer) || !uses(KEY_FILTER)) {
      tryWords(map, span, part, longer, letter);
    }
  }
}

function tryWords(map: usize, span: Span, part: SubRack, key: u64, lowestLetter: i32): void {
  tally(PROBES, 1);
  const lane = laneAt(span.lane);
  if (anagramMap != 0) {
    arrangeAnagrams(lane, span, part, key, blankLetters, lowestLetter);
    return;
  }
  const length: i32 = span.length;
  const bucket = indexOf(map, length, part.blanks > 0).bucketFor(map, key);
  const end = endOfEntries(map, bucket);
  const tightest = span.tightest;
  const tightestLetters = lane.allowed(span.start + tightest);
  for (let at = firstEntry(map, bucket); at < end; at += entryBytes(length)) {
    tally(WORDS, 1);
    const entry = changetype<Entry>(at);
    const fits = <u32> (entry.tag == tagOf(key)) & tightestLetters >> entry.letter(tightest) - 1;
    if (fits == 0 || <i32> entry.missing < lowestLetter) continue;
    if (!layOut(lane, span, entry) || !entry.hasKey(key, length)) continue;
    if (part.blanks > 0) store<u8>(blankLetters + part.blanks - 1, entry.missing);
    placeBlanks(lane, span, part, 0, span.squares, scoreWithoutBlanks(lane, span));
  }
}

/** Copies the word to `placedTiles`, and says whether the lane allows it. */
function layOut(lane: Lane, span: Span, entry: Entry): bool {
  const start: i32 = span.start;
  let allowed: u32 = 1;
  for (let at = 0; at < <i32> span.length; at++) {
    const letter = entry.letter(at);
    store<u8>(placedTiles + start + at, letter);
    allowed &= lane.allowed(start + at) >> <u32> letter - 1;
  }
  return allowed != 0;
}

function scoreWithoutBlanks(lane: Lane, span: Span): i32 {
  let score = span.baseScore / POINT;
  for (let squares = span.squares; squares != 0; squares &= squares - 1) {
    const position = ctz(squares);
    const points = pointsOf(load<u8>(placedTiles + position));
    score += points * multiplierAt(lane, position, span.wordMultiplier);
  }
  return score;
}

/** Puts each blank on every square that has its letter; two of one letter go in rising order. */
function placeBlanks(
  lane: Lane,
  span: Span,
  part: SubRack,
  placed: i32,
  squares: u32,
  score: i32,
): void {
  if (score * POINT + part.leaveValue < threshold) return;
  if (placed == part.blanks) {
    offerPlay(lane, span.start, span.length, score, part.leaveValue);
    return;
  }
  const letter = load<u8>(blankLetters + placed);
  const repeats = placed + 1 < part.blanks && load<u8>(blankLetters + placed + 1) == letter;
  while (squares != 0) {
    const position = ctz(squares);
    squares &= squares - 1;
    if (load<u8>(placedTiles + position) != letter) continue;
    const lost = pointsOf(letter) * multiplierAt(lane, position, span.wordMultiplier);
    store<u8>(placedTiles + position, letter | BLANKED);
    placeBlanks(lane, span, part, placed + 1, repeats ? squares : span.squares, score - lost);
    store<u8>(placedTiles + position, letter);
  }
}
