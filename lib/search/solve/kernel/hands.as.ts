// A player's tiles with their plays. After a move the list is the last one, less the plays that the
// move spoiled or took tiles from, and with those that it opened.
// Invariant: the list has only legal plays, and all of them unless `isPartial`.
import { laneAt } from "../../../movegen/kernel/lane.as";
import { size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { isLate, spend } from "./clock.as";
import { lanesOpenedTo, openedIn, touchedIn } from "./halo.as";
import { ANY_SQUARE, playsIn } from "./lane_cache.as";
import { listParts, Part, partAt, partOf, PARTS_BYTES } from "./parts.as";
import { Play, PLAY_BYTES, playAt } from "./play.as";
import { countOf } from "./racks.as";

@unmanaged
export class Hand {
  /** The parts of the last rack that was dealt, and which of them is held. */
  parts: usize;
  held: i32;
  first: usize;
  end: usize;
  /** Room or time ran out. */
  isPartial: bool;

  @inline
  get whole(): Part {
    return partAt(this.parts, this.held);
  }

  @inline
  leaveOf(play: Play): Part {
    return partAt(this.parts, this.held ^ play.part);
  }

  @inline
  get playCount(): i32 {
    return <i32> (this.end - this.first) / PLAY_BYTES;
  }
}

/** Every tile of both racks and the bag played alone, with a pass after each. */
export const MAX_PLIES = 48;
/** In all the lists of one line of play. */
export const MOST_PLAYS = 1 << 19;

/** A list this long is cut short when time is up. A shorter one takes no time worth saving. */
const LONG_LIST_BYTES: usize = PLAY_BYTES << 13;
/** It is quicker to look up every lane for a leave than to sift a longer list. */
const LONGEST_SIFTED = 1500;
const HAND_BYTES = 32;
const WORK_A_LIST = 16;

const hands = reserve(2 * MAX_PLIES * HAND_BYTES);
const partTables = reserve(2 * MAX_PLIES * PARTS_BYTES);
const lists = reserve((MOST_PLAYS + 1) * PLAY_BYTES);

/** A search sets it back as it returns. */
export let listsEnd = lists;

export function dropListsFrom(address: usize): void {
  listsEnd = address;
}

export function dropAllLists(): void {
  listsEnd = lists;
}

/** Each ply has two hands: 0 for the mover's and 1 for the other. */
export function handAt(ply: i32, seat: i32): Hand {
  return changetype<Hand>(hands + (2 * ply + seat) * HAND_BYTES);
}

export function dealHand(ply: i32, seat: i32, rack: u64): Hand {
  const hand = handAt(ply, seat);
  hand.parts = partTables + (2 * ply + seat) * PARTS_BYTES;
  listParts(hand.parts, rack);
  hand.held = (1 << countOf(rack)) - 1;
  listAfresh(hand);
  return hand;
}

/** The hand that holds `held` of `before`, after the play that was last put down. */
export function followHand(ply: i32, seat: i32, before: Hand, held: i32): Hand {
  const hand = handAt(ply, seat);
  const limit = roomEnd();
  hand.parts = before.parts;
  hand.held = held;
  const isMostlyLost = held != before.held && before.playCount > LONGEST_SIFTED;
  if (before.isPartial || isMostlyLost || listsEnd + before.end - before.first > limit) {
    listAfresh(hand);
    return hand;
  }
  hand.isPartial = false;
  let to = hand.first = listsEnd;
  for (let from = before.first, end = before.end; from < end; from += PLAY_BYTES) {
    const play = playAt(from);
    const faults = touchedIn(play.lane) & play.squares | <u32> play.part & ~held;
    v128.store(to, v128.load(from));
    to += <usize> (faults == 0) * PLAY_BYTES;
  }
  listsEnd = to;
  spend(WORK_A_LIST + before.playCount);
  addLanes(hand, lanesOpenedTo(hand.whole.letters, popcnt(held) == 1), false, limit);
  return hand;
}

function listAfresh(hand: Hand): void {
  hand.isPartial = false;
  hand.first = listsEnd;
  addLanes(hand, (<u64> 1 << 2 * size) - 1, true, roomEnd());
}

/** A list may take half of the room, so that those after it have some. */
function roomEnd(): usize {
  return listsEnd + ((lists + MOST_PLAYS * PLAY_BYTES - listsEnd) / 2 & ~(PLAY_BYTES - 1));
}

function addLanes(hand: Hand, lanes: u64, areWhole: bool, limit: usize): void {
  let to = listsEnd;
  for (; lanes != 0; lanes &= lanes - 1) {
    const lane = <i32> ctz(lanes);
    const plays = playsIn(laneAt(lane), hand.whole, areWhole ? ANY_SQUARE : openedIn(lane));
    const end = plays.first + min<usize>(<usize> plays.count * PLAY_BYTES, limit - to);
    for (let from = plays.first; from < end; from += PLAY_BYTES, to += PLAY_BYTES) {
      v128.store(to, v128.load(from));
      playAt(to).part = <u8> partOf(hand.parts, playAt(from).tiles);
    }
    if (plays.isPartial) hand.isPartial = true;
    spend(WORK_A_LIST + <i32> plays.count);
    if (to == limit || isLate && to - hand.first > LONG_LIST_BYTES) {
      hand.isPartial = true;
      break;
    }
  }
  hand.end = listsEnd = to;
}

/** The play that goes out for the most points, if any. */
export function bestOut(hand: Hand): Play {
  let best = playAt(0);
  let most = -1;
  for (let at = hand.first; at < hand.end; at += PLAY_BYTES) {
    const play = playAt(at);
    if (play.part != hand.held || play.score <= most) continue;
    best = play;
    most = play.score;
  }
  return best;
}
