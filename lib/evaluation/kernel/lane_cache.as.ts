// The lanes of the shown board, each with its digest. A pinned board is one that the shown boards
// each add a few plays to. Its lanes are copied back in place of undoing tiles, and keep their
// digests. This kernel lists no spans, so a lane's `spanCount` says only whether it has changed.
import {
  BOARD_BYTES,
  changeTile,
  followBoard,
  heldSquares,
  hookSquare,
  runEnd,
  runStart,
  shownSquares,
} from "../../movegen/kernel/board.as";
import {
  copyLane,
  Lane,
  LANE_BYTES,
  laneAcross,
  laneAt,
  lanes,
  squareOf,
} from "../../movegen/kernel/lane.as";
import { copyVectors } from "../../movegen/kernel/bytes.as";
import { MAX_SIZE, size } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { Digest, DIGEST_BYTES } from "./digest.as";
import { digestNarrowSquares } from "./narrow_squares.as";
import { digestSpans } from "./span_blocks.as";

/** A pin that lacks more of the tiles that two boards in a row have is moved up to them. */
const MOST_TILES_BEHIND = 7;

const pinnedSquares = reserve(BOARD_BYTES);
const wantedSquares = reserve(BOARD_BYTES);
const pinnedLanes = reserve(2 * MAX_SIZE * LANE_BYTES);
/** Two for each lane: one as it is pinned, and one for when it differs. */
const digests = reserve(2 * 2 * MAX_SIZE * DIGEST_BYTES);

// Sets of lanes, a bit each.
/** Those that differ from the pinned board's. */
let moved: u64 = 0;
/** Those whose pinned digest is their second. */
let swapped: u64 = 0;
/** Those whose digest is yet to be made: as they are now, and as they are pinned. */
let stale: u64 = 0, stalePinned: u64 = 0;
/** Those whose digest has spans, likewise. */
let open: u64 = 0, openPinned: u64 = 0;
/** Those whose pinned digest is not as `digestLanes` last left it. */
let repinned: u64 = 0;

/** With the board empty. */
export function startLaneCache(): void {
  copyVectors(pinnedLanes, lanes, 2 * size * LANE_BYTES);
  pinAsShown();
}

export function pinShownBoard(): void {
  if (!isPartOfShown(heldSquares) && isPartOfShown(pinnedSquares)) returnToPin();
  pinAsShown();
}

/** Brings the lanes up to date, but not their digests. */
export function followShownBoard(): void {
  if (!isPartOfShown(heldSquares)) {
    if (isPartOfShown(pinnedSquares) && tilesBehind() <= MOST_TILES_BEHIND) returnToPin();
    else pinCommonTiles();
  }
  follow();
}

/** Makes the lanes those of the pinned board with a play, which has a byte for each square. */
export function playOnPin(lane: Lane, start: i32, length: i32, tiles: usize): void {
  returnToPin();
  const placed = (1 << length) - 1 << start & ~lane.occupied;
  for (let rest = placed; rest != 0; rest &= rest - 1) {
    const position = ctz(rest), across = laneAcross(lane, position);
    const tile = load<u8>(tiles + position - start);
    store<u8>(heldSquares + squareOf(lane, position), tile);
    changeTile(lane, position, tile);
    changeTile(across, lane.line, tile);
    hookEnds(across, lane.line);
  }
  hookEnds(lane, start);
  stale |= moved;
  for (let rest = moved; rest != 0; rest &= rest - 1) laneAt(<i32> ctz(rest)).spanCount = 0;
}

/** Of the run of tiles through this position. */
function hookEnds(lane: Lane, position: i32): void {
  const before = runStart(lane.occupied, position) - 1, after = runEnd(lane.occupied, position) + 1;
  const firstAcross = lane.down ? 0 : size;
  lane.unhooked = 0;
  moved |= <u64> 1 << lane.index;
  if (before >= 0) {
    hookSquare(lane, before);
    moved |= <u64> 1 << firstAcross + before;
  }
  if (after < size) {
    hookSquare(lane, after);
    moved |= <u64> 1 << firstAcross + after;
  }
}

/** Brings the digests up to date with the lanes. Returns those whose pinned digest is a new one. */
export function digestLanes(): u64 {
  const renewed = repinned | stale & ~moved;
  repinned = 0;
  stalePinned &= moved;
  open &= ~stale;
  for (; stale != 0; stale &= stale - 1) {
    const index = <i32> ctz(stale);
    const lane = laneAt(index), digest = digestAt(index);
    if ((lane.occupied | lane.crossed | lane.opening) == 0) continue;
    digestNarrowSquares(lane, digestSpans(lane, digest), digest);
    open |= <u64> (digest.spanCount != 0) << index;
  }
  openPinned = openPinned & moved | open & ~moved;
  return renewed;
}

export function openLanes(): u64 {
  return open;
}

export function movedLanes(): u64 {
  return moved;
}

export function digestAt(index: i32): Digest {
  return changetype<Digest>(
    digests + (2 * index + (<i32> ((moved ^ swapped) >> index) & 1)) * DIGEST_BYTES,
  );
}

function follow(): void {
  followBoard();
  let changed: u64 = 0;
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    changed |= <u64> (lane.spanCount < 0) << index;
    lane.spanCount = 0;
  }
  moved |= changed;
  stale |= changed;
}

function pinAsShown(): void {
  follow();
  copyLanes(pinnedLanes, lanes);
  copyVectors(pinnedSquares, heldSquares, BOARD_BYTES);
  swapped ^= moved;
  repinned |= moved;
  moved = 0;
  stalePinned = stale;
  openPinned = open;
}

/** Boards that come with no pin, as at the ends of rollouts, are likely to go on sharing these. */
function pinCommonTiles(): void {
  for (let at = 0; at < BOARD_BYTES; at += 16) {
    const shown = v128.load(shownSquares + at);
    v128.store(wantedSquares + at, shown);
    v128.store(shownSquares + at, v128.and(shown, i8x16.eq(shown, v128.load(heldSquares + at))));
  }
  pinAsShown();
  copyVectors(shownSquares, wantedSquares, BOARD_BYTES);
}

export function returnToPin(): void {
  copyLanes(lanes, pinnedLanes);
  copyVectors(heldSquares, pinnedSquares, BOARD_BYTES);
  moved = 0;
  stale = stalePinned;
  open = openPinned;
}

function isPartOfShown(squares: usize): bool {
  let extra = i8x16.splat(0);
  for (let at = 0; at < size * size; at += 16) {
    const tiles = v128.load(squares + at);
    extra = v128.or(extra, v128.and(tiles, i8x16.ne(tiles, v128.load(shownSquares + at))));
  }
  return !v128.any_true(extra);
}

/** The tiles that both the held board and the shown one have, and the pinned one lacks. */
function tilesBehind(): i32 {
  let count = 0;
  for (let at = 0; at < size * size; at += 16) {
    const shown = v128.load(shownSquares + at);
    const isNew = i8x16.ne(shown, v128.load(pinnedSquares + at));
    count += popcnt(i8x16.bitmask(v128.and(isNew, i8x16.eq(shown, v128.load(heldSquares + at)))));
  }
  return count;
}

/** Those that have moved. */
function copyLanes(to: usize, from: usize): void {
  for (let rest = moved; rest != 0; rest &= rest - 1) {
    const at = <usize> ctz(rest) * LANE_BYTES;
    copyLane(changetype<Lane>(to + at), changetype<Lane>(from + at));
  }
}
