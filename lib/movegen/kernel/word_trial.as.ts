// Tries the words of one bucket of the word map against a span, and offers those that fit.
import { WORDS } from "../tuning.ts";
import { arrangeAnagrams } from "./anagrams.as";
import { Lane, laneAt } from "./lane.as";
import { threshold } from "./move_list.as";
import { offerPlay, placedTiles } from "./plays.as";
import { anagramMap, BLANKED, POINT, pointsOf } from "./rules.as";
import { reserve } from "./scratch.as";
import { multiplierAt, Span } from "./spans.as";
import { SubRack } from "./sub_racks.as";
import { tally } from "./tuning.as";
import { Entry, entryBytes, tagOf } from "./word_map.as";

/** What the part's blanks stand for, in falling order. */
const blankLetters = reserve(16);

/** `named` is as in a `LookUp`. The last blank stands for no lower a letter than the others. */
export function tryWords(
  span: Span,
  part: SubRack,
  key: u64,
  named: u64,
  first: usize,
  end: usize,
): void {
  const lane = laneAt(span.lane);
  const lowestLetter = <i32> named & 0xff;
  if (anagramMap != 0) {
    arrangeAnagrams(lane, span, part, key, named);
    return;
  }
  const step = entryBytes(span.length);
  const tightest = span.tightest;
  const tightestLetters = lane.allowed(span.start + tightest);
  for (let at = first; at < end; at += step) {
    const entry = changetype<Entry>(at);
    const fits = <u32> (entry.tag == tagOf(key)) & tightestLetters >> entry.letter(tightest) - 1;
    if (fits != 0 && <i32> entry.missing >= lowestLetter) {
      tryWord(lane, span, part, key, named, entry);
    }
  }
}

function tryWord(lane: Lane, span: Span, part: SubRack, key: u64, named: u64, entry: Entry): void {
  tally(WORDS, 1);
  if (!layOut(lane, span, entry) || !entry.hasKey(key, span.length)) return;
  store<u64>(blankLetters, named << 8 | <u64> entry.missing);
  placeBlanks(lane, span, part, 0, span.squares, scoreWithoutBlanks(lane, span));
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
