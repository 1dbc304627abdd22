// What a leave is worth, and what it can become with the tiles that are really left to draw.
// Sums are taken tile by tile, as a model's inputs must not change by a bit.
import { fourRankSteps, rankStep } from "../../movegen/kernel/multisets.as";
import { BLANK, letterCount, POINT, RACK_SIZE } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { IN_SHARED } from "../../movegen/kernel_layout.ts";
import { MAX_LEAVE_SIZE } from "../../rules/rack.ts";
import { exactShareOf, exactShares, setCounts, TILE_ROOM } from "./pool.as";

/** In points. */
export let leaveValue: f64 = 0;
/** How much better one tile from the pool suits the leave than one from a full bag. */
export let poolGain: f64 = 0;
/** How far that tile's worth varies. */
export let poolSpread: f64 = 0;
/** With five or six tiles kept, the chance of drawing to a seven-letter word. */
export let bingoChance: f64 = 0;

// By tile: the rank and the value of the leave with it, and how many more of it the set has.
const ranks = reserve(TILE_ROOM * 4);
const values = reserve(TILE_ROOM * 4);
const copies = reserve(TILE_ROOM * 4);

let leaveTable: usize = 0, playableTable: usize = 0;
export let setSize = 0;

/** Both are by rank: see movegen/leave_table.ts and movegen/word_map.ts. */
export function useLeaves(leaves: usize, playable: usize, tilesInSet: i32): void {
  leaveTable = leaves;
  playableTable = playable;
  setSize = tilesInSet;
}

/** The leave has a byte for each tile, the lowest first. */
export function readLeave(leave: u64, count: i32): void {
  leaveValue =
    poolGain =
    poolSpread =
    bingoChance =
      0;
  if (count > MAX_LEAVE_SIZE) return;
  let rank: u32 = 0;
  for (let at = 0; at < count; at++) rank += rankStep(at, tileIn(leave, at));
  leaveValue = <f64> load<i32>(leaveTable + (rank << 2), IN_SHARED) / POINT;
  if (count == RACK_SIZE - 1) {
    bingoChance = completionChance(load<u32>(playableTable + (rank << 2), IN_SHARED));
  }
  if (count == MAX_LEAVE_SIZE) return;
  listAdditions(leave, count);
  gather(leaveTable);
  weighAdditions(setSize - count);
  if (count != RACK_SIZE - 2) return;
  gather(playableTable);
  for (let tile = 0; tile <= letterCount; tile++) {
    const share = exactShareOf(tile);
    if (load<i32>(copies + (tile << 2)) <= 0 || share == 0) continue;
    bingoChance += share * completionChance(load<u32>(values + (tile << 2)));
  }
}

export function tileIn(tiles: u64, at: i32): i32 {
  return <i32> (tiles >> 8 * at) & 255;
}

/** Each tile kept is a place later in the rank if the new one is lower. */
function listAdditions(leave: u64, count: i32): void {
  let tiles = i32x4(0, 1, 2, 3);
  for (let first = 0; first <= letterCount; first += 4, tiles = i32x4.add(tiles, i32x4.splat(4))) {
    let own = fourRankSteps(0, first), others = i32x4.splat(0);
    let left = v128.load(setCounts + (first << 2));
    for (let at = 0; at < count; at++) {
      const kept = tileIn(leave, at);
      const isLower = i32x4.lt_s(tiles, i32x4.splat(kept));
      const later = i32x4.splat(rankStep(at + 1, kept));
      others = i32x4.add(others, v128.bitselect(later, i32x4.splat(rankStep(at, kept)), isLower));
      own = v128.bitselect(own, fourRankSteps(at + 1, first), isLower);
      left = i32x4.add(left, i32x4.eq(tiles, i32x4.splat(kept)));
    }
    v128.store(ranks + (first << 2), i32x4.add(own, others));
    v128.store(copies + (first << 2), left);
  }
}

/** With no branch between them, the loads that miss the cache are waited for together. */
function gather(table: usize): void {
  for (let at = 0; at <= letterCount << 2; at += 4) {
    store<u32>(values + at, load<u32>(table + (load<u32>(ranks + at) << 2), IN_SHARED));
  }
}

function weighAdditions(bagSize: f64): void {
  let bagMean: f64 = 0, meanAndSquares = f64x2.splat(0);
  for (let at = 0; at <= letterCount << 2; at += 8) {
    const left = v128.load_zero<u64>(copies + at);
    const thousandths = v128.and(
      v128.load_zero<u64>(values + at),
      i32x4.gt_s(left, i32x4.splat(0)),
    );
    const value = f64x2.div(f64x2.convert_low_i32x4_s(thousandths), f64x2.splat(POINT));
    const inBag = f64x2.div(
      f64x2.mul(value, f64x2.convert_low_i32x4_s(left)),
      f64x2.splat(bagSize),
    );
    bagMean = bagMean + f64x2.extract_lane(inBag, 0) + f64x2.extract_lane(inBag, 1);
    const share = v128.load(exactShares + (at << 1));
    const means = f64x2.mul(value, share), squares = f64x2.mul(f64x2.mul(value, value), share);
    meanAndSquares = f64x2.add(meanAndSquares, v128.shuffle<f64>(means, squares, 0, 2));
    meanAndSquares = f64x2.add(meanAndSquares, v128.shuffle<f64>(means, squares, 1, 3));
  }
  const mean = f64x2.extract_lane(meanAndSquares, 0);
  poolGain = mean - bagMean;
  poolSpread = sqrt(max(0, f64x2.extract_lane(meanAndSquares, 1) - mean * mean));
}

/** The chance of drawing one of these letters, or a blank for it. */
function completionChance(letters: u32): f64 {
  let chance = letters == 0 ? 0 : exactShareOf(BLANK);
  for (; letters != 0; letters &= letters - 1) chance += exactShareOf(ctz(letters) + 1);
  return chance;
}
