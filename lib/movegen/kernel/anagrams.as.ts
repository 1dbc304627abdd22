// WordSmog, where letters are valid in any order that some word has them in. The word map says
// which multisets are valid. Invariant: each arrangement of a part on a span is offered once.
import { POINTS_SCALE } from "../kernel_layout.ts";
import { Lane } from "./lane.as";
import { threshold } from "./move_list.as";
import { keyOf } from "./multisets.as";
import { offerPlay, placedTiles } from "./plays.as";
import {
  anagramMap,
  ANY_LETTER,
  BLANKED,
  letterBit,
  letterOf,
  POINT,
  pointsOf,
  RACK_SIZE,
} from "./rules.as";
import { reserve } from "./scratch.as";
import { insertSorted, product } from "./sorted_vector.as";
import { multiplierAt, multipliersOf, Span } from "./spans.as";
import { SubRack } from "./sub_racks.as";
import { endOfEntries, Entry, entryBytes, firstEntry, indexOf, tagOf } from "./word_map.as";

/** The tiles to arrange, with equal ones side by side. */
const tiles = reserve(RACK_SIZE);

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
  for (let at = firstEntry(anagramMap, bucket); at < end; at += entryBytes(length)) {
    const entry = changetype<Entry>(at);
    if (entry.tag != tagOf(key) || !entry.hasKey(key, length)) continue;
    if (!withBlank) return ANY_LETTER;
    letters |= letterBit(entry.missing);
  }
  return letters;
}

/** `named` is as in a `LookUp`. The last blank takes each letter that fits, from the highest of those. */
export function arrangeAnagrams(
  lane: Lane,
  span: Span,
  part: SubRack,
  key: u64,
  named: u64,
): void {
  let letters = missingLetters(key, span.length, part.blanks > 0);
  if (letters == 0) return;
  const last = part.tileCount - 1;
  const plain = part.tileCount - part.blanks;
  for (let at = 0; at < plain; at++) store<u8>(tiles + at, <u8> (part.tiles >> 8 * at));
  for (let at = plain; at < last; at++) {
    store<u8>(tiles + at, <u8> (named >> 8 * (last - 1 - at)) | BLANKED);
  }
  const all = (1 << part.tileCount) - 1;
  if (part.blanks == 0) {
    arrange(lane, span, part, span.squares, all, span.baseScore);
    return;
  }
  for (; letters != 0; letters &= letters - 1) {
    const letter = <i32> ctz(letters) + 1;
    store<u8>(tiles + last, letter | BLANKED);
    if (letter >= (<i32> named & 0xff)) {
      arrange(lane, span, part, span.squares, all, span.baseScore);
    }
  }
}

/** `score` is in thousandths. */
function arrange(lane: Lane, span: Span, part: SubRack, squares: u32, left: u32, score: i32): void {
  if (squares == 0) {
    offerPlay(lane, span.start, span.length, score / POINT, part.leaveValue);
    return;
  }
  let points = i16x8.splat(0);
  for (let rest = left; rest != 0; rest &= rest - 1) {
    points = insertSorted(points, pointsOf(load<u8>(tiles + ctz(rest))) * POINTS_SCALE);
  }
  const most = product(points, multipliersOf(lane, squares, span.wordMultiplier));
  if (score + most + part.leaveValue < threshold) return;
  const position = ctz(squares);
  const multiplier = multiplierAt(lane, position, span.wordMultiplier) * POINT;
  let tried = 0;
  for (let rest = left; rest != 0; rest &= rest - 1) {
    const tile: i32 = load<u8>(tiles + ctz(rest));
    if (tile == tried || (lane.allowed(position) & letterBit(letterOf(tile))) == 0) continue;
    tried = tile;
    store<u8>(placedTiles + position, tile);
    const others = left ^ 1 << ctz(rest);
    arrange(lane, span, part, squares & squares - 1, others, score + pointsOf(tile) * multiplier);
  }
}
