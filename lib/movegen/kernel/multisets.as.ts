// Two ways to number a multiset of tiles, both built up one tile at a time.
// A rank is dense and exact, for racks: tiles in rising order, in the combinatorial number system.
// A key is a 64-bit sum of random numbers, for words: the key of a union is the sum of the keys.
import { letterCount, RACK_SIZE, TILE_KINDS } from "./rules.as";
import { reserve } from "./scratch.as";

const rankSteps = reserve(RACK_SIZE * TILE_KINDS * 4);
const tileKeys = reserve(TILE_KINDS * 8);

export function startMultisets(): void {
  for (let held = 0; held < RACK_SIZE; held++) {
    const ranksOfThisSize = choose(letterCount + held, held);
    for (let tile = 0; tile <= letterCount; tile++) {
      const step = ranksOfThisSize + choose(tile + held, held + 1);
      store<u32>(rankSteps + (held * TILE_KINDS + tile << 2), step);
    }
  }
  for (let tile = 0; tile < TILE_KINDS; tile++) {
    store<u64>(tileKeys + (tile << 3), splitMix(<u64> (tile + 1) * 0x9e3779b97f4a7c15));
  }
}

/** What `tile` adds to the rank of `held` tiles, none of them higher. The empty rack's rank is 0. */
export function rankStep(held: i32, tile: i32): u32 {
  return load<u32>(rankSteps + (held * TILE_KINDS + tile << 2));
}

/** For four tiles from `first` on. Past the last tile they mean nothing. */
export function fourRankSteps(held: i32, first: i32): v128 {
  return v128.load(rankSteps + (held * TILE_KINDS + first << 2));
}

/** Racks of up to `tiles` tiles have the ranks below this. */
export function rankCount(tiles: i32): u32 {
  return choose(letterCount + 1 + tiles, tiles);
}

export function keyOf(tile: i32): u64 {
  return load<u64>(tileKeys + (tile << 3));
}

function choose(from: i32, count: i32): u32 {
  let ways: i64 = 1;
  for (let step = 1; step <= count; step++) ways = ways * (from - count + step) / step;
  return <u32> ways;
}

export function splitMix(bits: u64): u64 {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}
