// The same lanes come up all over the tree, so each lane's plays are kept.
// Invariant: the key covers all that they depend on: the lane, its tiles, its cross words as far as
// the rack can meet them, and the rack.
import { ANY_MARGIN, MOVE_BYTES } from "../../../movegen/kernel_layout.ts";
import { searchLane, startLaneSearches } from "../../../movegen/kernel/generate.as";
import { Lane } from "../../../movegen/kernel/lane.as";
import { listLength, moveAt, startList } from "../../../movegen/kernel/move_list.as";
import { splitMix } from "../../../movegen/kernel/multisets.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { listSubRacks, shownRack } from "../../../movegen/kernel/sub_racks.as";
import { spend } from "./clock.as";
import { Part } from "./parts.as";
import { PLAY_BYTES, playAt } from "./play.as";
import { countOf, tileOf } from "./racks.as";

/** Its plays have no `part`, which depends on the hand. */
@unmanaged
export class LanePlays {
  key: u64;
  first: usize;
  end: usize;
}

/** Of a lane with more, only the highest scores are kept. */
export const MOST_LANE_PLAYS = 1 << 14;

const CACHE_BITS = 17;
const ARENA_BYTES = PLAY_BYTES << 19;
const WORK_A_SEARCH = 64;
const WORK_A_PLAY = 8;

const cache = reserve(offsetof<LanePlays>() << CACHE_BITS);
const arena = reserve(ARENA_BYTES);
const laneList = reserve(MOST_LANE_PLAYS * MOVE_BYTES);

let arenaEnd = arena;
let epoch: u64 = 0;
let rackShown: u64 = 0;

/** They last until the next call. */
export function playsIn(lane: Lane, part: Part): LanePlays {
  if (arenaEnd + MOST_LANE_PLAYS * PLAY_BYTES > arena + ARENA_BYTES) {
    arenaEnd = arena;
    epoch = splitMix(epoch + 1);
  }
  const key = laneKey(lane, part.letters, splitMix(part.rack + epoch) + lane.index);
  const slot = <usize> (key >> 64 - CACHE_BITS);
  const plays = changetype<LanePlays>(cache + slot * offsetof<LanePlays>());
  if (plays.key == key) return plays;
  if (rackShown != part.rack) showRack(part.rack);
  plays.key = key;
  plays.first = arenaEnd;
  findPlays(lane);
  plays.end = arenaEnd;
  return plays;
}

function laneKey(lane: Lane, letters: u32, key: u64): u64 {
  key += <u64> lane.opening << 32;
  for (let rest = lane.occupied | lane.crossed; rest != 0; rest &= rest - 1) {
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
  listSubRacks(count);
  startLaneSearches();
  rackShown = rack;
}

function findPlays(lane: Lane): void {
  startList(laneList, MOST_LANE_PLAYS, ANY_MARGIN);
  searchLane(lane);
  const count = listLength();
  spend(WORK_A_SEARCH + WORK_A_PLAY * count);
  for (let index = 0; index < count; index++, arenaEnd += PLAY_BYTES) {
    const move = moveAt(index);
    const play = playAt(arenaEnd);
    play.tiles = move.tiles;
    play.squares = ~lane.occupied & move.positions(lane.down);
    play.score = <i16> move.score;
    play.lane = lane.index;
  }
}
