// A move changes few lanes, and the same lanes come up all over the tree, so each lane's plays are
// kept. Invariant: the key covers all that they depend on: the lane, its tiles, its cross words as
// far as the rack can meet them, and the rack.
import { ANY_MARGIN, MOVE_BYTES } from "../../../movegen/kernel_layout.ts";
import { searchLane, startLaneSearches } from "../../../movegen/kernel/generate.as";
import { Lane, laneAt } from "../../../movegen/kernel/lane.as";
import { listLength, moveAt, startList } from "../../../movegen/kernel/move_list.as";
import { splitMix } from "../../../movegen/kernel/multisets.as";
import {
  ANY_LETTER,
  BLANK,
  BLANKED,
  letterBit,
  MAX_SIZE,
  size,
} from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import {
  listSubRacks,
  shownRack,
  strideOf,
  subRackAt,
  subRackCount,
} from "../../../movegen/kernel/sub_racks.as";
import { countOf, packTiles, tileOf } from "./racks.as";

@unmanaged
export class Play {
  /** The tiles placed, a byte each, the last in the lowest. */
  tiles: u64;
  leave: u64;
  /** The lane's positions that it fills. */
  squares: u32;
  score: i32;
  leavePoints: i32;
  /** Tells plays of one position apart, nearly always. Never 0. */
  name: u16;
  lane: u8;
  /** The index of the rack's part that it uses. */
  part: u8;
}

@unmanaged
export class LanePlays {
  key: u64;
  first: usize;
  end: usize;
}

export const PLAY_BYTES = 32;
export const MAX_PLAYS = 1 << 18;

const CACHE_BITS = 18;
const MAX_LANE_PLAYS = 1 << 16;

const cache = reserve(offsetof<LanePlays>() << CACHE_BITS);
const KEYS_BYTES = 2 * MAX_SIZE * 8;
const keys = reserve(KEYS_BYTES + 8);
const arena = reserve(MAX_PLAYS * PLAY_BYTES);
const laneList = reserve(MAX_LANE_PLAYS * MOVE_BYTES);

let arenaEnd = arena;
let epoch: u64 = 0;

/** Set when there is no more room. The search must unwind, call `emptyCache` and start again. */
export let isCacheFull = false;

export function emptyCache(): void {
  arenaEnd = arena;
  epoch = splitMix(epoch + 1);
  isCacheFull = false;
}

/** Writes the address of each of the rack's plays at `list`, and returns the list's end. */
export function listPlays(rack: u64, list: usize, limit: usize): usize {
  let letters: u32 = 0;
  for (let at = 0; at < countOf(rack); at++) {
    const tile = tileOf(rack, at);
    letters |= tile == BLANK ? ANY_LETTER : letterBit(tile);
  }
  const rackKey = splitMix(rack + epoch);
  // A loop of its own, so that its cache misses overlap.
  for (let index = 0; index < 2 * size; index++) {
    const key = laneKey(laneAt(index), letters, rackKey + index);
    store<u64>(keys + (index << 3), key);
    store<u64>(keys, entryOf(key).key, KEYS_BYTES);
  }
  let isRackShown = false;
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    const key = load<u64>(keys + (index << 3));
    const plays = entryOf(key);
    if (plays.key != key) {
      if (!isRackShown) showRack(rack);
      isRackShown = true;
      plays.key = key;
      plays.first = arenaEnd;
      findPlays(lane);
      plays.end = arenaEnd;
    }
    if (list + (plays.end - plays.first) / PLAY_BYTES * 4 > limit) isCacheFull = true;
    if (isCacheFull) break;
    for (let play = plays.first; play < plays.end; play += PLAY_BYTES, list += 4) {
      store<usize>(list, play);
    }
  }
  return list;
}

function entryOf(key: u64): LanePlays {
  return changetype<LanePlays>(cache + <usize> (key >> 64 - CACHE_BITS) * offsetof<LanePlays>());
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
}

function findPlays(lane: Lane): void {
  startList(laneList, MAX_LANE_PLAYS, ANY_MARGIN);
  searchLane(lane);
  const count = listLength();
  isCacheFull = count == MAX_LANE_PLAYS ||
    arenaEnd + count * PLAY_BYTES > arena + MAX_PLAYS * PLAY_BYTES;
  if (isCacheFull) return;
  for (let index = 0; index < count; index++, arenaEnd += PLAY_BYTES) {
    const move = moveAt(index);
    let part = 0;
    for (let tiles = move.tiles; tiles != 0; tiles >>= 8) {
      part += strideOf(tiles & BLANKED ? BLANK : <i32> tiles & 0xff);
    }
    const leave = subRackAt(subRackCount - 1 - part);
    const play = changetype<Play>(arenaEnd);
    play.tiles = move.tiles;
    play.leave = packTiles(leave.tiles, leave.tileCount);
    play.squares = ~lane.occupied & move.positions(lane.down);
    play.score = move.score;
    play.leavePoints = leave.totalPoints;
    play.name = <u16> max<u64>(1, splitMix(move.tiles * 0x9e3779b97f4a7c15 + move.place) >> 48);
    play.lane = lane.index;
    play.part = <u8> part;
  }
}

/** For a caller whose own lists have run out of room. */
export function fillCache(): void {
  isCacheFull = true;
}
