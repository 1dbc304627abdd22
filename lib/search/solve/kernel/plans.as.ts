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
const BOTH_UNKNOWN = 0x80008000;
const FEW_PLAYS = 30;

const PLANS_BYTES = MOST_PARTS * offsetof<Plan>();
const ownPlans = reserve(PLANS_BYTES);
const otherPlans = reserve(PLANS_BYTES);
const partScores = reserve(MOST_PARTS * 2);
const playCounts = reserve(16);
/** By leave, two numbers: as things are, and with the other's scarcest tile stuck. */
const outlooks = reserve(MOST_PARTS * 4);
const stuckPlan = reserve(offsetof<Plan>());

let otherPlan: usize = 0;

// The playable tile with the fewest plays, as a part; 0 if all have many.
export let ownScarce = 0;
export let otherScarce = 0;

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
  ownScarce = planParts(own, ownPlans, share);
  otherScarce = planParts(other, otherPlans, OTHER_SHARE);
  otherPlan = changetype<usize>(planAt(otherPlans, other.held));
  for (let part = own.held; part != 0; part = part - 1 & own.held) {
    store<u32>(outlooks + (part << 2), BOTH_UNKNOWN);
  }
  store<u32>(outlooks, BOTH_UNKNOWN);
  const stuck = changetype<Plan>(stuckPlan);
  const rest = planAt(otherPlans, other.held ^ otherScarce);
  stuck.staying = i16x8.add(rest.staying, idle(partAt(other.parts, otherScarce).points));
  stuck.out = i16x8.splat(<i16> IMPOSSIBLE);
}

function idle(points: i16): v128 {
  return i16x8.replace_lane(i16x8.splat(-2 * points), NOBODY_OUT, -points);
}

/** `counts` has how many plays use each tile. A second copy counts as the first does. */
function scarcest(hand: Hand, counts: v128): i32 {
  v128.store(playCounts, counts);
  let found = 0;
  let fewest = FEW_PLAYS;
  for (let rest = hand.held; rest != 0; rest &= rest - 1) {
    const count: i32 = load<u16>(playCounts + (ctz(rest) << 1));
    if (count == 0 || count >= fewest || partAt(hand.parts, rest & -rest).tidy != (rest & -rest)) {
      continue;
    }
    found = rest & -rest;
    fewest = count;
  }
  return found;
}

/** Returns the scarcest tile. */
function planParts(hand: Hand, plans: usize, share: i32): i32 {
  const held = hand.held;
  for (let part = held; part != 0; part = part - 1 & held) {
    store<i16>(partScores + (part << 1), IMPOSSIBLE);
  }
  const bits = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  let counts = i16x8.splat(0);
  for (let at = hand.first; at < hand.end; at += PLAY_BYTES) {
    const cell = partScores + (<usize> playAt(at).part << 1);
    store<i16>(cell, max<i32>(<i32> playAt(at).score * share + 8 >> 4, load<i16>(cell)));
    counts = i16x8.sub(counts, i16x8.eq(v128.and(i16x8.splat(playAt(at).part), bits), bits));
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
    plan.staying = i16x8.max_s(turnLater(stays), idle(tiles.points));
    plan.out = turnLater(outs);
  }
  return scarcest(hand, counts);
}

function turnLater(values: v128): v128 {
  return v128.shuffle<i16>(values, i16x8.splat(<i16> IMPOSSIBLE), 8, 0, 1, 2, 3, 4, 6, 7);
}

/** The value for the mover of keeping `leave`, if the other player cannot go out at once. */
export function outlookOf(leave: i32, sticksTile: bool): i32 {
  const cell = outlooks + (leave << 2) + (<usize> sticksTile << 1);
  if (load<i16>(cell) != UNKNOWN) return load<i16>(cell);
  const own = changetype<usize>(planAt(ownPlans, leave));
  const other = sticksTile ? stuckPlan : otherPlan;
  let value = staying(own, NOBODY_OUT) - staying(other, NOBODY_OUT);
  for (let turns = ANY_TURNS; turns > 0; turns--) {
    value = max(value, out(own, turns) - staying(other, turns));
    if (turns > 1) value = min(value, staying(own, turns - 1) - out(other, turns));
  }
  store<i16>(cell, value);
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
