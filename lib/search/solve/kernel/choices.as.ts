// A node's moves, each with a guess at its value to order it by, and a bound if one is known.
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Play } from "./lane_cache.as";
import { countOf } from "./racks.as";
import { bestOtherWorth, bestOutScore, NO_OUT, repliesAfter } from "./replies.as";
import { INFINITE } from "./transpositions.as";

@unmanaged
export class Choice {
  play: Play;
  guess: i16;
  /** The play's true value is no higher. */
  bound: i16;
}

export const CHOICE_BYTES = 8;

/** What it is guessed to cost when the other player has the better chance to go out first. */
const TEMPO = 12;
const POINTS_A_TILE = 3;
const OUT_HASTE = 30;
const TILE_HASTE = 8;

/** By part of the rack, the best score with exactly those tiles. */
const partScores = reserve(128 * 4);

let wholePart = 0;

export function notePartScores(list: usize, end: usize, rack: u64): void {
  wholePart = partCount(rack) - 1;
  for (let part = 0; part <= wholePart; part++) store<i32>(partScores + (part << 2), NO_OUT);
  for (; list < end; list += 4) {
    const play = load<Play>(list);
    const cell = partScores + (<usize> play.part << 2);
    store<i32>(cell, max(play.score, load<i32>(cell)));
  }
}

/** The best score that uses every tile, or `NO_OUT`. */
export function outScore(): i32 {
  return load<i32>(partScores + (wholePart << 2));
}

function partCount(rack: u64): i32 {
  let parts = 1;
  for (let at = 0, copies = 1; at < countOf(rack); at++, copies++) {
    const tiles = rack >> 8 * at;
    if (at + 1 < countOf(rack) && <u8> tiles == <u8> (tiles >> 8)) continue;
    parts *= copies + 1;
    copies = 0;
  }
  return parts;
}

/** After `notePartScores` and `noteReplies`. Nobody can go out while `inBag` tiles are to be drawn. */
export function rate(choice: Choice, play: Play, inBag: i32): void {
  const replies = repliesAfter(play);
  const theirOut = bestOutScore(replies);
  const ownOut = load<i32>(partScores + (wholePart - <i32> play.part << 2));
  let bound = INFINITE;
  let guess = play.score - bestOtherWorth(replies);
  if (ownOut != NO_OUT && inBag == 0) guess += ownOut - (ownOut >> 2);
  else guess += POINTS_A_TILE * countOf(play.leave) - 2 * play.leavePoints - TEMPO;
  if (theirOut != NO_OUT && inBag <= <i32> popcnt(play.squares)) {
    // Tiles that the play draws can only lower it further.
    guess = bound = play.score - theirOut - 2 * play.leavePoints;
  }
  choice.play = play;
  choice.guess = <i16> guess;
  choice.bound = <i16> bound;
}

/** Among moves that look good enough to cut, the one that ends the game soonest is the best. */
export function favourShortProof(choice: Choice, beta: i32): void {
  const play = choice.play;
  const surplus = <i32> choice.guess - beta;
  if (surplus <= 0) return;
  const threatensOut = load<i32>(partScores + (wholePart - <i32> play.part << 2)) != NO_OUT;
  const haste = (threatensOut ? OUT_HASTE : 0) + TILE_HASTE * <i32> popcnt(play.squares);
  choice.guess = <i16> (beta + (surplus >> 1) + min(haste, 4 * surplus));
}

/** Moves the best guess between `first` and `end` to `first`. */
export function bringBestForward(first: usize, end: usize): void {
  let best = first;
  for (let at = first + CHOICE_BYTES; at < end; at += CHOICE_BYTES) {
    if (changetype<Choice>(at).guess > changetype<Choice>(best).guess) best = at;
  }
  const displaced = load<u64>(first);
  store<u64>(first, load<u64>(best));
  store<u64>(best, displaced);
}
