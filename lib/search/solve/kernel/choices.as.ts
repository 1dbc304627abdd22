// A node's moves that no bound rules out, each with a guess at its value and a rank to order it by.
import { INFINITE } from "../kernel_layout.ts";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Hand, MAX_PLIES, MOST_PLAYS } from "./hands.as";
import { forgetLoneScores, lastTileBound } from "./last_tile.as";
import {
  ANY_TURNS,
  makePlans,
  otherScarce,
  otherTurns,
  outlookOf,
  ownScarce,
  ownTurns,
} from "./plans.as";
import { Play, PLAY_BYTES, playAt } from "./play.as";
import {
  bestOutScore,
  damageTo,
  forgetReplies,
  hasOuts,
  NO_OUT,
  noteLifelines,
  noteOthers,
  noteOuts,
  repliesAfter,
  sticksTile,
} from "./replies.as";

@unmanaged
export class Choice {
  play: Play;
  guess: i16;
  /** The play's true value is no higher. */
  bound: i16;
  rank: i32;
}

export const CHOICE_BYTES = 12;

// Shares are in sixteenths.
const DAMAGE_SHARE = 10;
const SURPLUS_SHARE = 8;

// In points of rank.
const OUT_HASTE = 15;
const TURN_HASTE = 15;
const TILE_HASTE = 8;
const SCARCE_HASTE = 15;
const HASTE_A_POINT = 4;

// What each tile kept adds to the effort, by how soon the other player can go out.
const BLOCKED_OUT_BITS = 12;
const OUT_IN_TWO_BITS = 11;
const TURN_BITS = 10;
const STUCK_BITS = 50;
const STUCK_DISCOUNT = 88;
const SPARE_TILES_BITS = 24;
const NEWLY_STUCK_BITS = 16;

/** No list serves as the mover's twice in a line, since two passes end it. */
const choices = reserve((MOST_PLAYS + MAX_PLIES) * CHOICE_BYTES);

export const pass = playAt(reserve(PLAY_BYTES));

/** A search sets it back as it returns. */
export let choicesEnd = choices;

export function dropChoicesFrom(address: usize): void {
  choicesEnd = address;
}

export function choiceAt(address: usize): Choice {
  return changetype<Choice>(address);
}

/**
 * Adds the moves that do not end the game and might be worth more than `floor`, and returns the
 * most that any of the others could be. Nobody can go out while `inBag` tiles are to be drawn.
 */
export function addChoices(own: Hand, other: Hand, inBag: i32, mayPass: bool, floor: i32): i32 {
  let most = -INFINITE;
  if (own.playCount > 0) noteOuts(other);
  else forgetReplies();
  forgetLoneScores();
  const hasBounds = hasOuts();
  const isSettled = inBag == 0 && !own.isPartial;
  for (let at = own.first; at < own.end; at += PLAY_BYTES) {
    const play = playAt(at);
    if (play.part == own.held && inBag == 0) continue;
    let bound = hasBounds ? boundOf(play, own, inBag) : INFINITE;
    if (bound > floor && isSettled && popcnt(own.held ^ play.part) == 1) {
      bound = min(bound, lastTileBound(play, own, other.whole.points, floor));
    }
    if (bound > floor) add(play, bound);
    else most = max(most, bound);
  }
  if (!mayPass) return most;
  // The other player may pass too, which ends the game as the kernel counts.
  const bound = min<i32>(boundOf(pass, own, inBag), other.whole.points - own.whole.points);
  if (bound > floor) add(pass, bound);
  else most = max(most, bound);
  return most;
}

/** After `noteOuts`. Tiles that the move draws can only lower its value further. */
export function boundOf(play: Play, own: Hand, inBag: i32): i32 {
  if (inBag > <i32> popcnt(play.squares)) return INFINITE;
  const out = bestOutScore(repliesAfter(play));
  return out == NO_OUT ? INFINITE : <i32> play.score - out - 2 * own.leaveOf(play).points;
}

function add(play: Play, bound: i32): void {
  const choice = choiceAt(choicesEnd);
  choicesEnd += CHOICE_BYTES;
  choice.play = play;
  choice.bound = choice.guess = <i16> bound;
  choice.rank = 0;
}

/** After `noteOuts`, for `guessOf`. */
export function startGuesses(own: Hand, other: Hand): void {
  makePlans(own, other);
  noteOthers(other);
  if (otherScarce != 0) noteLifelines(other, otherScarce);
}

export function guessOf(play: Play, own: Hand): i32 {
  const replies = repliesAfter(play);
  const damage = damageTo(replies) * DAMAGE_SHARE >> 4;
  return outlookOf(own.held ^ play.part, sticksTile(replies)) + play.score + damage;
}

/** Straight after `addChoices`. */
export function guessChoices(first: usize, own: Hand, other: Hand): void {
  startGuesses(own, other);
  for (let at = first; at < choicesEnd; at += CHOICE_BYTES) {
    const choice = choiceAt(at);
    choice.rank = choice.guess = <i16> min<i32>(guessOf(choice.play, own), choice.bound);
  }
}

/** Among moves that look good enough to cut, the one that ends the game soonest is the best. */
export function favourShortProofs(first: usize, own: Hand, beta: i32): void {
  for (let at = first; at < choicesEnd; at += CHOICE_BYTES) {
    const choice = choiceAt(at);
    const play = choice.play;
    const surplus = <i32> choice.guess - beta;
    if (surplus <= 0) continue;
    const turns = min(ownTurns(own.held ^ play.part), 4);
    const haste = (turns == 1 ? OUT_HASTE : 0) + (4 - turns) * TURN_HASTE +
      (play.part & ownScarce ? SCARCE_HASTE : 0) + TILE_HASTE * <i32> popcnt(play.squares);
    choice.rank = beta + (surplus * SURPLUS_SHARE >> 4) + min(haste, HASTE_A_POINT * surplus);
  }
}

/**
 * After `guessChoices`: about how many nodes it takes to refute them all, as a logarithm in
 * sixteenths of a bit. It grows with the tiles that they keep and the turns that the other needs.
 */
export function effortOf(first: usize, own: Hand, other: Hand): i32 {
  const turns = otherTurns();
  const bitsATile = turns == 1 ? BLOCKED_OUT_BITS : OUT_IN_TWO_BITS + (turns - 2) * TURN_BITS;
  const stuckBase = (popcnt(other.held) > 1 ? SPARE_TILES_BITS : 0) - STUCK_DISCOUNT;
  let total: f32 = 1;
  for (let at = first; at < choicesEnd; at += CHOICE_BYTES) {
    const play = choiceAt(at).play;
    const kept = popcnt(own.held ^ play.part);
    const stuckBits = max(0, kept * STUCK_BITS + stuckBase);
    let bits = turns > ANY_TURNS ? stuckBits : kept * bitsATile;
    if (sticksTile(repliesAfter(play))) bits = max(bits, stuckBits + NEWLY_STUCK_BITS);
    total += reinterpret<f32>(ONE_BITS + (bits << SIXTEENTH_SHIFT));
  }
  return logOf(total);
}

/** In sixteenths of a bit. */
export function logOf(count: f32): i32 {
  return reinterpret<i32>(count) - ONE_BITS >> SIXTEENTH_SHIFT;
}

// A float's bits are nearly its logarithm.
const ONE_BITS = 0x3f800000;
const SIXTEENTH_SHIFT = 19;

/** Moves the highest rank between `first` and `end` to `first`. */
export function bringBestForward(first: usize, end: usize): void {
  let best = first;
  let most = choiceAt(first).rank;
  for (let at = first + CHOICE_BYTES; at < end; at += CHOICE_BYTES) {
    if (choiceAt(at).rank <= most) continue;
    best = at;
    most = choiceAt(at).rank;
  }
  const displaced = load<u64>(first);
  store<u64>(first, load<u64>(best));
  store<u64>(best, displaced);
  choiceAt(best).rank = choiceAt(first).rank;
  choiceAt(first).rank = most;
}
