// A rack is one number: its tiles in rising order, a byte each, the last in the lowest, and their
// count in the highest. A bag is the same, but in the order of drawing, the next in the lowest.
import { COUNT_BYTE } from "../kernel_layout.ts";

const ONE_TILE: u64 = <u64> 1 << 8 * COUNT_BYTE;

function packTiles(tiles: u64, count: i32): u64 {
  return tiles | <u64> count * ONE_TILE;
}

export function countOf(rack: u64): i32 {
  return <i32> (rack >> 8 * COUNT_BYTE);
}

export function tileOf(rack: u64, fromLast: i32): i32 {
  return <i32> (rack >> 8 * fromLast) & 0xff;
}

/** No tile of the rack is higher. */
export function withLast(rack: u64, tile: i32): u64 {
  return packTiles((rack & ONE_TILE - 1) << 8 | <u64> tile, countOf(rack) + 1);
}

export function withTile(rack: u64, tile: i32): u64 {
  let higher = 0;
  while (higher < countOf(rack) && tileOf(rack, higher) > tile) higher++;
  const low = (<u64> 1 << 8 * higher) - 1;
  const tiles = rack & ONE_TILE - 1;
  return packTiles((tiles & ~low) << 8 | <u64> tile << 8 * higher | tiles & low, countOf(rack) + 1);
}

export function withoutNext(bag: u64): u64 {
  return packTiles((bag & ONE_TILE - 1) >> 8, countOf(bag) - 1);
}
