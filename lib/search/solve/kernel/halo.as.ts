// Puts plays on the lanes and takes them back. A play's halo is the empty squares at both ends of
// each word that it makes, in both directions.
// Invariant: another play is legal and scores the same before and after it, unless that one fills a
// square of the play or of its halo. Any play that it makes possible fills a square of the halo.
import { changeTile, hookSquare, runEnd, runStart } from "../../../movegen/kernel/board.as";
import { Lane, laneAcross, laneAt } from "../../../movegen/kernel/lane.as";
import { ANY_LETTER, MAX_SIZE, RACK_SIZE, size } from "../../../movegen/kernel/rules.as";
import { reserve } from "../../../movegen/kernel/scratch.as";
import { Play } from "./play.as";
import { tileOf } from "./racks.as";

/** An empty square of a lane, as it was. */
@unmanaged
export class Saved {
  lane: Lane;
  position: i32;
  crossed: u32;
  opening: u32;
  crossCheck: u32;
  crossScore: i32;
  extensions: u32;
  allowed: u32;
}

/** A square of the halo, as one of its two lanes sees it. */
@unmanaged
export class Gap {
  /** What a new play along the lane could put there. */
  letters: u32;
  /** What a play of one tile could. */
  loneLetters: u32;
  lane: i32;
  /** Its position, as a bit. */
  square: u32;
}

const MOST_IN_HALO = 2 * RACK_SIZE + 2;
/** Both racks and the bag, in plays of one tile, each with four squares in its halo. */
const MOST_SAVED = 2 * 5 * 3 * RACK_SIZE;
const TOUCHED_BYTES = 2 * MAX_SIZE * 4;

const saved = reserve(MOST_SAVED * offsetof<Saved>());
const gaps = reserve(2 * MOST_IN_HALO * offsetof<Gap>());
const touched = reserve(TOUCHED_BYTES);
const opened = reserve(TOUCHED_BYTES);

let savedEnd = saved;
let gapsEnd = gaps;

/** Returns a mark for `takeBack`. */
export function putDown(play: Play): usize {
  const mark = savedEnd;
  const lane = laneAt(play.lane);
  for (let at = 0; at < TOUCHED_BYTES; at += 16) v128.store(touched + at, i32x4.splat(0));
  gapsEnd = gaps;
  for (let squares = play.squares; squares != 0; squares &= squares - 1) {
    const position = ctz(squares);
    const across = laneAcross(lane, position);
    const tile = tileOf(play.tiles, popcnt(squares) - 1);
    save(lane, position);
    save(across, lane.line);
    changeTile(lane, position, tile);
    changeTile(across, lane.line, tile);
    lane.opening = across.opening = 0;
    hookEnds(across, lane.line);
  }
  hookEnds(lane, ctz(play.squares));
  return mark;
}

export function takeBack(mark: usize): void {
  while (savedEnd > mark) {
    savedEnd -= offsetof<Saved>();
    const square = changetype<Saved>(savedEnd);
    const lane = square.lane;
    const position = square.position;
    const points = square.crossScore == 0 ? 0 : square.crossScore / lane.wordMultiplier(position);
    lane.setTile(position, 0);
    lane.setCrossWord(position, (square.crossed >> position & 1) != 0, square.crossCheck, points);
    lane.setExtensions(position, square.extensions);
    lane.setAllowed(position, square.allowed);
    lane.opening = square.opening;
    lane.unhooked = 0;
  }
}

/** The lane's positions that the last play filled or has in its halo. */
export function touchedIn(lane: i32): u32 {
  return load<u32>(touched + (lane << 2));
}

/** The lanes, a bit each, in which the last play may have given these letters a new play. */
export function lanesOpenedTo(letters: u32, isOneTile: bool): u64 {
  let lanes: u64 = 0;
  for (let at = gaps; at < gapsEnd; at += offsetof<Gap>()) {
    const gap = changetype<Gap>(at);
    const fits = select<u32>(gap.loneLetters, gap.letters, isOneTile) & letters;
    if (fits == 0) continue;
    const before = select<u32>(openedIn(gap.lane), 0, (lanes >> gap.lane & 1) != 0);
    store<u32>(opened + (gap.lane << 2), before | gap.square);
    lanes |= <u64> 1 << gap.lane;
  }
  return lanes;
}

/** For a lane that `lanesOpenedTo` last gave: each new play fills one of these positions. */
export function openedIn(lane: i32): u32 {
  return load<u32>(opened + (lane << 2));
}

function save(lane: Lane, position: i32): void {
  const square = changetype<Saved>(savedEnd);
  savedEnd += offsetof<Saved>();
  square.lane = lane;
  square.position = position;
  square.crossed = lane.crossed;
  square.opening = lane.opening;
  square.crossCheck = lane.crossCheck(position);
  square.crossScore = lane.crossScore(position);
  square.extensions = lane.extensions(position);
  square.allowed = lane.allowed(position);
  store<u32>(touched + (<usize> lane.index << 2), touchedIn(lane.index) | 1 << position);
}

/** Of the run of tiles that has `position`. */
function hookEnds(lane: Lane, position: i32): void {
  const before = runStart(lane.occupied, position) - 1;
  const after = runEnd(lane.occupied, position) + 1;
  if (before >= 0) hook(lane, before, false);
  if (after < size) hook(lane, after, true);
}

/** A play that fills the square after the run either starts with the run or fills the one before. */
function hook(lane: Lane, position: i32, isAfter: bool): void {
  const across = laneAcross(lane, position);
  save(lane, position);
  save(across, lane.line);
  hookSquare(lane, position);
  const loneLetters = lane.crossCheck(position) & across.crossCheck(lane.line);
  const extensions = select<u32>(lane.extensions(position), ANY_LETTER, isAfter);
  addGap(lane, position, lane.allowed(position) & extensions, loneLetters);
  addGap(across, lane.line, across.allowed(lane.line), loneLetters);
}

function addGap(lane: Lane, position: i32, letters: u32, loneLetters: u32): void {
  const gap = changetype<Gap>(gapsEnd);
  gapsEnd += offsetof<Gap>();
  gap.letters = letters;
  gap.loneLetters = loneLetters;
  gap.lane = lane.index;
  gap.square = 1 << position;
}
