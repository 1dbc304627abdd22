// WordSmog, where letters are valid in any order that some word has them in. The word map says
// which multisets are valid. Invariant: each arrangement of a part on a span is offered once.
import { Lane } from "./lane.as";
import { threshold } from "./move_list.as";
import { keyOf } from "./multisets.as";
import { blanksIn, leaveValueOf, tilesOf } from "./parts.as";
import { offerPlay, placedTiles } from "./plays.as";
import {
  anagramMap,
  ANY_LETTER,
  BLANK,
  BLANKED,
  letterBit,
  letterOf,
  POINT,
  pointsOf,
} from "./rules.as";
import { reserve } from "./scratch.as";
import { insertSorted, product } from "./sorted_vector.as";
import { baseScore, lane, length, multiplierAt, squares, start } from "./span.as";
import {
  BLOCK_ENTRIES,
  endOfEntries,
  entriesIn,
  entryBytes,
  fieldOf,
  firstEntry,
  indexOf,
  LETTERS,
  MISSING,
  TAG,
  tagOf,
} from "./word_map.as";

/** The tiles to arrange, with equal ones side by side. */
const tiles = reserve(8);

/** The letters that complete the tiles from `first` to `last` in the gap at `position`. */
export function anagramHooks(lane: Lane, first: i32, position: i32, last: i32): u32 {
  let key: u64 = 0;
  for (let at = first; at <= last; at++) if (at != position) key += keyOf(letterOf(lane.tile(at)));
  return missingLetters(key, last - first + 1, true);
}

/** Those that make the key a word of that length. Without a blank, any letter if it is one. */
function missingLetters(key: u64, length: i32, withBlank: bool): u32 {
  const bucket = indexOf(anagramMap, length, withBlank).bucketFor(anagramMap, key);
  const end = endOfEntries(anagramMap, bucket);
  let letters: u32 = 0;
  const step = BLOCK_ENTRIES * entryBytes(length);
  for (let block = firstEntry(anagramMap, bucket); block < end; block += step) {
    const count = entriesIn(block, end, length);
    for (let entry = block; entry < block + count; entry++) {
      if (fieldOf(entry, count, TAG) != tagOf(key) || !hasKey(entry, count, key, length)) continue;
      if (!withBlank) return ANY_LETTER;
      letters |= letterBit(fieldOf(entry, count, MISSING));
    }
  }
  return letters;
}

function hasKey(entry: usize, count: i32, key: u64, length: i32): bool {
  const missing = fieldOf(entry, count, MISSING);
  if (missing != BLANK) key += keyOf(missing);
  for (let at = 0; at < length; at++) key -= keyOf(fieldOf(entry, count, LETTERS + at));
  return key == 0;
}

/** `named` is as in a `LookUp`. The last blank takes each letter that fits, from the highest of those. */
export function arrangeAnagrams(part: i32, key: u64, named: u64): void {
  const blanks = blanksIn(part);
  let letters = missingLetters(key, length, blanks > 0);
  if (letters == 0) return;
  const last = popcnt(part) - 1;
  store<u64>(tiles, tilesOf(part));
  for (let at = last - blanks + 1; at < last; at++) {
    store<u8>(tiles + at, <u8> (named >> 8 * (last - 1 - at)) | BLANKED);
  }
  const all = (2 << last) - 1;
  if (blanks == 0) {
    arrange(squares, all, baseScore, leaveValueOf(part));
    return;
  }
  for (; letters != 0; letters &= letters - 1) {
    const letter = <i32> ctz(letters) + 1;
    store<u8>(tiles + last, letter | BLANKED);
    if (letter >= (<i32> named & 0xff)) arrange(squares, all, baseScore, leaveValueOf(part));
  }
}

function arrange(empty: u32, left: u32, score: i32, leaveValue: i32): void {
  if (empty == 0) {
    offerPlay(lane, start, length, score, leaveValue);
    return;
  }
  let points = i16x8.splat(0);
  let multipliers = points;
  for (let rest = left, unfilled = empty; rest != 0; rest &= rest - 1, unfilled &= unfilled - 1) {
    points = insertSorted(points, pointsOf(load<u8>(tiles + ctz(rest))));
    multipliers = insertSorted(multipliers, multiplierAt(ctz(unfilled)));
  }
  if ((score + product(points, multipliers)) * POINT + leaveValue < threshold) return;
  const position = ctz(empty);
  const multiplier = multiplierAt(position);
  let tried = 0;
  for (let rest = left; rest != 0; rest &= rest - 1) {
    const tile: i32 = load<u8>(tiles + ctz(rest));
    if (tile == tried || (lane.allowed(position) & letterBit(letterOf(tile))) == 0) continue;
    tried = tile;
    store<u8>(placedTiles + position, tile);
    const others = left ^ 1 << ctz(rest);
    arrange(empty & empty - 1, others, score + pointsOf(tile) * multiplier, leaveValue);
  }
}
