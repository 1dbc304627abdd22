// A part of the rack is a set of its places, a bit each. Each part has its key, the value of what
// playing it would leave, and the letters that it plays through. The tables are built by doubling:
// the parts that have a tile are those before them with that tile added.
import { IN_SHARED } from "../kernel_layout.ts";
import { leaveTable, leaveValue } from "./leaves.as";
import { keyOf, rankStep } from "./multisets.as";
import {
  ANY_LETTER,
  BLANK,
  letterBit,
  letterCount,
  pointsOf,
  RACK_SIZE,
  TILE_KINDS,
} from "./rules.as";
import { reserve } from "./scratch.as";

export const PART_COUNT = 1 << RACK_SIZE;

/** Stands in the places that a short rack lacks, and adds nothing. */
const NO_TILE = TILE_KINDS;

/** Where the host puts the rack, in rising order. */
export const shownRack = reserve(8);
export const leaveValues = reserve(PART_COUNT * 4);
/** The letters of the board with which a part makes a word. */
export const playsThrough = reserve(PART_COUNT * 4);
/** By place. A blank can supply any letter. */
const placeLetters = reserve(8 * 4);
export const placePoints = reserve(8);

/** Of the letters alone. */
const keys = reserve(PART_COUNT * 8);
/** In bytes from a table's start. */
const ranks = reserve(PART_COUNT * 4);
const totalPoints = reserve(PART_COUNT * 4);
/** By tile, and by how many tiles the first of four parts in a row has: what it adds to their ranks. */
const rankSteps = reserve((TILE_KINDS + 1) * 8 * 16);

export let wholeRack = 0;
export let blankPlaces = 0;
/** Those that have the same tile as the place before. */
export let repeatPlaces = 0;
export let rackLetters: u32 = 0;

// `placeLetters` again, where reading them needs no check of bounds.
let firstLetters = i32x4.splat(0);
let lastLetters = i32x4.splat(0);

export function startParts(): void {
  for (let tile = 0; tile <= letterCount; tile++) {
    for (let held = 0; held + 2 < RACK_SIZE; held++) {
      const middle = rankStep(held + 1, tile);
      const steps = i32x4(rankStep(held, tile), middle, middle, rankStep(held + 2, tile));
      v128.store(rankSteps + (8 * tile + held << 4), i32x4.shl(steps, 2));
    }
  }
}

export function keyOfPart(part: i32): u64 {
  return load<u64>(keys + (part << 3));
}

export function leaveValueOf(part: i32): i32 {
  return load<i32>(leaveValues + (part << 2));
}

export function blanksIn(part: i32): i32 {
  return popcnt(part & blankPlaces);
}

export function tileIn(place: i32): i32 {
  return load<u8>(shownRack + place);
}

/** In rising order, a byte each, the last in the lowest. */
export function tilesOf(part: i32): u64 {
  let tiles: u64 = 0;
  for (; part != 0; part &= part - 1) tiles = tiles << 8 | <u64> tileIn(ctz(part));
  return tiles;
}

/** Of parts with the same tiles, the one with the first copies stands for all. */
export function isDistinct(part: i32): bool {
  return (part & (~wholeRack | repeatPlaces & ~(part << 1))) == 0;
}

/** For each set of letters, in a byte: the places whose tiles can be one of them. */
export function placesFor(letters: u32, otherLetters: u32): i32 {
  return ~i8x16.bitmask(
    i8x16.narrow_i16x8_s(
      inline.always(placesLacking(letters)),
      inline.always(placesLacking(otherLetters)),
    ),
  );
}

function placesLacking(letters: u32): v128 {
  const wanted = i32x4.splat(letters);
  const none = i32x4.splat(0);
  return i16x8.narrow_i32x4_s(
    i32x4.eq(v128.and(wanted, firstLetters), none),
    i32x4.eq(v128.and(wanted, lastLetters), none),
  );
}

/** `playable` gives by rank the letters with which a part makes a word; 0 if that is unknown. */
export function listParts(rackSize: i32, playable: usize): void {
  readRack(rackSize);
  startDoubling(rackSize);
  for (let place = 2; place < RACK_SIZE; place++) addTile(place, tileOrNone(place, rackSize));
  if (playable != 0) gather(playable, playsThrough);
  else {
    for (let at = 0; at < PART_COUNT * 4; at += 16) {
      v128.store(playsThrough + at, i32x4.splat(ANY_LETTER));
    }
  }
  if (leaveTable != 0) gatherLeaves();
  else valueLeavesByPoints();
}

function readRack(rackSize: i32): void {
  let blanks = 0;
  let repeats = 0;
  let all: u32 = 0;
  let last = -1;
  for (let place = 0; place < RACK_SIZE; place++) {
    const isHeld = place < rackSize;
    const tile = tileIn(place);
    const letters = select<u32>(select<u32>(ANY_LETTER, letterBit(tile), tile == BLANK), 0, isHeld);
    store<u32>(placeLetters + (place << 2), letters);
    store<u8>(placePoints + place, select<i32>(pointsOf(tile), 0, isHeld));
    blanks |= <i32> (tile == BLANK) << place;
    repeats |= <i32> (tile == last) << place;
    all |= letters;
    last = tile;
  }
  wholeRack = (1 << rackSize) - 1;
  blankPlaces = blanks & wholeRack;
  repeatPlaces = repeats;
  rackLetters = all;
  firstLetters = v128.load(placeLetters);
  lastLetters = v128.load(placeLetters, 16);
}

function tileOrNone(place: i32, rackSize: i32): i32 {
  return select<i32>(tileIn(place), NO_TILE, place < rackSize);
}

function letterKey(tile: i32): u64 {
  return select<u64>(keyOf(tile), 0, <u32> (tile - 1) < <u32> NO_TILE - 1);
}

/** The four parts of the first two places. */
function startDoubling(rackSize: i32): void {
  const first = tileOrNone(0, rackSize);
  const second = tileOrNone(1, rackSize);
  const one = load<u32>(rankSteps + (8 * first << 4));
  const other = load<u32>(rankSteps + (8 * second << 4));
  v128.store(ranks, i32x4(0, one, other, one + load<u32>(rankSteps + (8 * second << 4), 4)));
  const pair = i64x2(0, letterKey(first));
  v128.store(keys, pair);
  v128.store(keys, i64x2.add(pair, i64x2.splat(letterKey(second))), 16);
}

function addTile(place: i32, tile: i32): void {
  const key = i64x2.splat(letterKey(tile));
  const steps = rankSteps + (8 * tile << 4);
  const half = 4 << place;
  for (let at = 0; at < half; at += 16) {
    const step = v128.load(steps + (popcnt(at) << 4));
    v128.store(ranks + half + at, i32x4.add(v128.load(ranks + at), step));
    const from = keys + 2 * at;
    v128.store(from + 2 * half, i64x2.add(v128.load(from), key));
    v128.store(from + 2 * half, i64x2.add(v128.load(from, 16), key), 16);
  }
}

/** These loops do nothing else, so that their cache misses overlap. */
function gather(table: usize, into: usize): void {
  for (let at = 0; at < PART_COUNT * 4; at += 16) {
    const cells = i32x4.add(v128.load(ranks + at), i32x4.splat(<i32> table));
    let values = v128.load32_zero(i32x4.extract_lane(cells, 0), IN_SHARED);
    values = v128.load32_lane(i32x4.extract_lane(cells, 1), values, 1, IN_SHARED);
    values = v128.load32_lane(i32x4.extract_lane(cells, 2), values, 2, IN_SHARED);
    v128.store(into + at, v128.load32_lane(i32x4.extract_lane(cells, 3), values, 3, IN_SHARED));
  }
}

/** What a part leaves is the part as far from the other end. */
function gatherLeaves(): void {
  // The whole rack is no leave, and has no place in the table.
  store<u32>(ranks, 0, (PART_COUNT - 1) * 4);
  const table = i32x4.splat(<i32> leaveTable);
  for (let at = 0; at < PART_COUNT * 4; at += 16) {
    const cells = i32x4.add(v128.load(ranks + at), table);
    let values = v128.load32_zero(i32x4.extract_lane(cells, 3), IN_SHARED);
    values = v128.load32_lane(i32x4.extract_lane(cells, 2), values, 1, IN_SHARED);
    values = v128.load32_lane(i32x4.extract_lane(cells, 1), values, 2, IN_SHARED);
    values = v128.load32_lane(i32x4.extract_lane(cells, 0), values, 3, IN_SHARED);
    v128.store(leaveValues + (PART_COUNT - 4) * 4 - at, values);
  }
}

function valueLeavesByPoints(): void {
  const whole = wholeRack;
  store<i32>(leaveValues + (whole << 2), leaveValue(0, 0));
  for (let leave = 1; leave <= whole; leave++) {
    const points = load<i32>(totalPoints + ((leave & leave - 1) << 2)) +
      load<u8>(placePoints + ctz(leave));
    store<i32>(totalPoints + (leave << 2), points);
    store<i32>(leaveValues + (whole - leave << 2), leaveValue(1, points));
  }
}
