// The same lanes come up all over the tree, so each lane's plays are kept.
// Invariant: the key covers all that they depend on: the lane, the rack, the squares asked
// about, and the lane's tiles and cross words as far as the rack can reach them from there.
import { ANY_MARGIN, MOVE_BYTES } from "../../../movegen/kernel_layout.ts";
import { runEnd, runStart } from "../../../movegen/kernel/board.as";
import { walkAmong } from "../../../movegen/kernel/gaddag_walk.as";
import { searchLane, startLaneSearches } from "../../../movegen/kernel/generate.as";
import { Lane } from "../../../movegen/kernel/lane.as";
import { listLength, moveAt, startList } from "../../../movegen/kernel/move_list.as";
import { splitMix } from "../../../movegen/kernel/multisets.as";
import { shownRack } from "../../../movegen/kernel/parts.as";
import { anagramMap, size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { spend } from "./clock.as";
import { Part } from "./parts.as";
import { PLAY_BYTES, playAt } from "./play.as";
import { countOf, tileOf } from "./racks.as";

/** Its plays have no `part`, which depends on the hand. */
@unmanaged
export class LanePlays {
  key: u64;
  first: usize;
  count: u16;
  isPartial: bool;
}

/** Of a lane with more, only the highest scores are kept. */
const MOST_LANE_PLAYS = 1 << 14;

const ENTRY_BYTES = 16;
const CACHE_BITS = 17;
const ARENA_BYTES = PLAY_BYTES << 19;
const WORK_A_SEARCH = 64;
const WORK_A_PLAY = 8;

const cache = reserve(ENTRY_BYTES << CACHE_BITS);
const arena = reserve(ARENA_BYTES);
const laneList = reserve(MOST_LANE_PLAYS * MOVE_BYTES);

let arenaEnd = arena;
let epoch: u64 = 0;
let rackShown: u64 = 0;

/** For `playsIn`: every play of the lane. */
export const ANY_SQUARE: u32 = 0xffffffff;

/** The plays that fill one of `squares`. They last until the next call. */
export function playsIn(lane: Lane, part: Part, squares: u32): LanePlays {
  if (arenaEnd + MOST_LANE_PLAYS * PLAY_BYTES > arena + ARENA_BYTES) {
    arenaEnd = arena;
    epoch = splitMix(epoch + 1);
  }
  const place = <u64> squares << 8 | lane.index;
  const reach = squares == ANY_SQUARE ? squares : reachOf(lane, part, squares);
  const key = laneKey(lane, reach, part.letters, splitMix(part.rack + epoch) + place);
  const slot = <usize> (key >> 64 - CACHE_BITS);
  const plays = changetype<LanePlays>(cache + slot * ENTRY_BYTES);
  if (plays.key == key) return plays;
  if (rackShown != part.rack) showRack(part.rack);
  plays.key = key;
  plays.first = arenaEnd;
  const count = findPlays(lane, squares);
  plays.count = <u16> ((arenaEnd - plays.first) / PLAY_BYTES);
  plays.isPartial = count == MOST_LANE_PLAYS;
  return plays;
}

/** The positions that matter to a play which fills one of `squares`. */
function reachOf(lane: Lane, part: Part, squares: u32): u32 {
  const occupied = lane.occupied;
  let first = runStart(occupied, ctz(squares));
  for (let spare = countOf(part.rack) - 1; spare > 0 && first > 0; spare--) {
    if ((lane.crossCheck(--first) & part.letters) == 0) break;
    first = runStart(occupied, first);
  }
  let last = runEnd(occupied, 31 - clz(squares));
  for (let spare = countOf(part.rack) - 1; spare > 0 && last < size - 1; spare--) {
    if ((lane.crossCheck(++last) & part.letters) == 0) break;
    last = runEnd(occupied, last);
  }
  return (2 << last) - (1 << first);
}

function laneKey(lane: Lane, reach: u32, letters: u32, key: u64): u64 {
  key += <u64> lane.opening << 32;
  for (let rest = (lane.occupied | lane.crossed) & reach; rest != 0; rest &= rest - 1) {
    const position = ctz(rest);
    const usable = lane.crossCheck(position) & letters;
    const score = select<i32>(lane.crossScore(position), 0, usable != 0);
    const facts = <u64> usable << 32 |
      <u64> (score << 16 | lane.tile(position) << 8 | position + 1);
    const spread = facts * 0x9e3779b97f4a7c15;
    key += (spread ^ spread >> 32) * 0xbf58476d1ce4e5b9;
  }
  return splitMix(key);
}

function showRack(rack: u64): void {
  const count = countOf(rack);
  for (let at = 0; at < count; at++) store<u8>(shownRack + at, tileOf(rack, count - 1 - at));
  startLaneSearches(count);
  rackShown = rack;
}

/** Returns how many the generator listed. */
function findPlays(lane: Lane, wanted: u32): i32 {
  startList(laneList, MOST_LANE_PLAYS, ANY_MARGIN);
  if (wanted == ANY_SQUARE || anagramMap != 0) searchLane(lane);
  else walkThrough(lane, wanted);
  const count = listLength();
  spend(WORK_A_SEARCH + WORK_A_PLAY * count);
  for (let index = 0; index < count; index++) {
    const move = moveAt(index);
    const play = playAt(arenaEnd);
    play.tiles = move.tiles;
    play.squares = ~lane.occupied & move.positions(lane.down);
    play.score = <i16> move.score;
    play.lane = lane.index;
    if (play.squares & wanted) arenaEnd += PLAY_BYTES;
  }
  return count;
}

/** A walk starts best from the end of the run that follows a square, if there is one. */
function walkThrough(lane: Lane, squares: u32): void {
  let anchors: u32 = 0;
  for (; squares != 0; squares &= squares - 1) anchors |= 1 << runEnd(lane.occupied, ctz(squares));
  anchors &= ~((anchors & lane.occupied) << 1);
  for (let rest = anchors; rest != 0; rest &= rest - 1) walkAmong(lane, ctz(rest), anchors);
}
