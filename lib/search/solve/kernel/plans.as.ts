// Guesses how the game goes on from the plays that both hands have now, as if none got in the way
// of another: each side splits its tiles into plays, and they race to go out. Against a stuck tile
// that is a plan of many small plays. Nothing here is a bound.
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Hand } from "./hands.as";
import { MOST_PARTS, partAt } from "./parts.as";
import { PLAY_BYTES, playAt } from "./play.as";

/** For a part of a rack, two vectors by the most turns allowed. */
@unmanaged
export class Plan {
  /** The most that it scores, less twice what is left. */
  staying: v128;
  /** The most that it scores by going out. */
  out: v128;
}

// A vector's last two places allow any number of turns. In the last, what is left counts once.
export const ANY_TURNS = 6;
const NOBODY_OUT: u8 = 7;

// Plays compete for spots, so a score counts only so many sixteenths.
const UNOPPOSED_SHARE = 16;
const OWN_SHARE = 13;
const OTHER_SHARE = 14;

const IMPOSSIBLE = -8000;
const UNKNOWN = i16.MIN_VALUE;

const PLANS_BYTES = MOST_PARTS * offsetof<Plan>();
const ownPlans = reserve(PLANS_BYTES);
const otherPlans = reserve(PLANS_BYTES);
const partScores = reserve(MOST_PARTS * 2);
const outlooks = reserve(MOST_PARTS * 2);

let otherPlan: usize = 0;

function planAt(plans: usize, part: i32): Plan {
  return changetype<Plan>(plans + part * offsetof<Plan>());
}

function staying(plan: usize, turns: i32): i32 {
  return load<i16>(plan + (turns << 1), offsetof<Plan>("staying"));
}

function out(plan: usize, turns: i32): i32 {
  return load<i16>(plan + (turns << 1), offsetof<Plan>("out"));
}

export function makePlans(own: Hand, other: Hand): void {
  const share = other.playCount == 0 ? UNOPPOSED_SHARE : OWN_SHARE;
  planParts(own, ownPlans, share);
  planParts(other, otherPlans, OTHER_SHARE);
  otherPlan = changetype<usize>(planAt(otherPlans, other.held));
}

function planParts(hand: Hand, plans: usize, share: i32): void {
  const held = hand.held;
  for (let part = held; part != 0; part = part - 1 & held) {
    store<i16>(partScores + (part << 1), IMPOSSIBLE);
    store<i16>(outlooks + (part << 1), UNKNOWN);
  }
  store<i16>(outlooks, UNKNOWN);
  for (let at = hand.first; at < hand.end; at += PLAY_BYTES) {
    const cell = partScores + (<usize> playAt(at).part << 1);
    store<i16>(cell, max<i32>(<i32> playAt(at).score * share + 8 >> 4, load<i16>(cell)));
  }
  for (let part = -held & held; part != 0; part = part - held & held) {
    const plan = planAt(plans, part);
    const tiles = partAt(hand.parts, part);
    if (tiles.tidy != part) {
      plan.staying = planAt(plans, tiles.tidy).staying;
      plan.out = planAt(plans, tiles.tidy).out;
      continue;
    }
    let stays = i16x8.splat(<i16> IMPOSSIBLE);
    let outs = stays;
    for (let played = part; played != 0; played = played - 1 & part) {
      const score = v128.load16_splat(partScores + (played << 1));
      const rest = planAt(plans, part ^ played);
      stays = i16x8.max_s(stays, i16x8.add(rest.staying, score));
      outs = i16x8.max_s(outs, i16x8.add(rest.out, score));
    }
    const idle = i16x8.replace_lane(i16x8.splat(-2 * tiles.points), NOBODY_OUT, -tiles.points);
    plan.staying = i16x8.max_s(turnLater(stays), idle);
    plan.out = turnLater(outs);
  }
}

function turnLater(values: v128): v128 {
  return v128.shuffle<i16>(values, i16x8.splat(<i16> IMPOSSIBLE), 8, 0, 1, 2, 3, 4, 6, 7);
}

/** The value for the mover of keeping `leave`, if the other player cannot go out at once. */
export function outlookOf(leave: i32): i32 {
  const known = load<i16>(outlooks + (leave << 1));
  if (known != UNKNOWN) return known;
  const own = changetype<usize>(planAt(ownPlans, leave));
  let value = staying(own, NOBODY_OUT) - staying(otherPlan, NOBODY_OUT);
  for (let turns = ANY_TURNS; turns > 0; turns--) {
    value = max(value, out(own, turns) - staying(otherPlan, turns));
    if (turns > 1) value = min(value, staying(own, turns - 1) - out(otherPlan, turns));
  }
  store<i16>(outlooks + (leave << 1), value);
  return value;
}

/** The fewest turns in which the mover's `leave` goes out; more than `ANY_TURNS` if it cannot. */
export function ownTurns(leave: i32): i32 {
  return turnsOf(planAt(ownPlans, leave));
}

export function otherTurns(): i32 {
  return turnsOf(changetype<Plan>(otherPlan));
}

function turnsOf(plan: Plan): i32 {
  const possible = i16x8.gt_s(plan.out, i16x8.splat(<i16> (IMPOSSIBLE / 2)));
  return ctz(i16x8.bitmask(possible) | 2 << ANY_TURNS);
}
