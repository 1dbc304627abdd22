// The lanes of the shown board, each with its digest. A pinned board is one that the shown boards
// each add a few plays to. Its lanes are copied back in place of undoing tiles, and keep their
// digests. This kernel lists no spans, so a lane's `spanCount` says only whether it has changed.
import { BOARD_BYTES, followBoard, heldSquares, shownSquares } from "../../movegen/kernel/board.as";
import { LANE_BYTES, laneAt, lanes } from "../../movegen/kernel/lane.as";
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

/** The same, for a board that adds one play to the pinned one. */
export function followSibling(): void {
  returnToPin();
  follow();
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

function returnToPin(): void {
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
    copyVectors(to + at, from + at, LANE_BYTES);
  }
}

/** `memory.copy` leaves WebAssembly for a slower routine when the memory is shared. */
function copyVectors(to: usize, from: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 32) {
    v128.store(to + offset, v128.load(from + offset));
    v128.store(to + offset, v128.load(from + offset, 16), 16);
  }
}
