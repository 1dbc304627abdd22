// The same refutation serves many sibling moves, so what it cost before corrects the next guess at
// its effort. This only orders moves.
import { RACK_SIZE } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Hand } from "./hands.as";
import { nameOf, Play } from "./play.as";

const LESSON_BITS = 14;
/** The latest error weighs one part in so many. */
const LESSON_MEMORY = 3;
const MEAN_MEMORY = 16;
/** In units of effort. Siblings with one refutation share more positions, so it pays to keep to it. */
const LOYALTY = 8;

/** By move and rack, how much more effort it took than was guessed, beyond the usual error. */
const lessons = reserve(2 << LESSON_BITS);
/** By the other player's count of tiles, the usual error times `MEAN_MEMORY`. */
const usualErrors = reserve((RACK_SIZE + 1) * 4);

function cellOf(play: Play, own: Hand): usize {
  const key = (own.whole.rack ^ <u64> nameOf(play) << 40) * 0x9e3779b97f4a7c15;
  return lessons + (<usize> (key >> 64 - LESSON_BITS) << 1);
}

export function lessonOf(play: Play, own: Hand): i32 {
  return load<i16>(cellOf(play, own));
}

export function learn(play: Play, own: Hand, other: Hand, error: i32): void {
  const usual = usualErrors + (popcnt(other.held) << 2);
  error -= load<i32>(usual) / MEAN_MEMORY;
  store<i32>(usual, load<i32>(usual) + error);
  const lesson = lessonOf(play, own);
  store<i16>(cellOf(play, own), lesson + (error - LOYALTY - lesson) / LESSON_MEMORY);
}
