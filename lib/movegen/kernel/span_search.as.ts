// Fills a span from the word map: each promising part of the rack, added to the letters played
// through, is looked up, and its words are tried against the lane.
// Invariant: by the next `finishLookUps`, each play in the span whose equity reaches the threshold
// has been found, once.
import { SPANS_SEARCHED } from "../tuning.ts";
import { ask, askIfAny, finishLookUpsIfMany } from "./look_ups.as";
import { threshold } from "./move_list.as";
import { keyOf } from "./multisets.as";
import { partInRow, promisingRows } from "./rack_table.as";
import { letterCount } from "./rules.as";
import { Span, THROUGH_MANY, throughOf } from "./spans.as";
import { SubRack } from "./sub_racks.as";
import { tally } from "./tuning.as";

export function searchSpan(map: usize, span: Span): void {
  tally(SPANS_SEARCHED, 1);
  // With fewer letters played through, the playable table has already said that there are words.
  const isDoubtful = throughOf(span) == THROUGH_MANY;
  for (let rows = promisingRows(span, threshold); rows != 0; rows &= rows - 1) {
    const part = partInRow(span.tileCount, <i32> ctz(rows));
    const key = span.key + part.key;
    if (part.blanks > 1) nameBlanks(map, span, part, key, 0, part.blanks - 1);
    else if (isDoubtful) askIfAny(map, span, part, key, 0);
    else ask(span, part, key);
  }
  finishLookUpsIfMany(map);
}

/** The map knows of one blank, so all the others are tried as each letter, in rising order. */
function nameBlanks(map: usize, span: Span, part: SubRack, key: u64, named: u64, left: i32): void {
  for (let letter = max(1, <i32> named & 0xff); letter <= letterCount; letter++) {
    const longer = key + keyOf(letter);
    const letters = named << 8 | <u64> letter;
    if (left > 1) nameBlanks(map, span, part, longer, letters, left - 1);
    else askIfAny(map, span, part, longer, letters);
  }
  finishLookUpsIfMany(map);
}
