// Counting draws. Pools and draws are sorted tiles.
import type { Rack } from "../../rules/rack.ts";

export function choose(from: number, count: number): number {
  let result = 1;
  for (let step = 1; step <= count; step++) result *= Math.max(0, from - count + step) / step;
  return result;
}

/** How many ways there are to pick these tiles out of the pool. */
export function ways(pool: Rack, tiles: Rack): number {
  let result = 1;
  for (const tile of new Set(tiles)) result *= choose(copiesOf(pool, tile), copiesOf(tiles, tile));
  return result;
}

/** The chance that a draw of as many tiles is exactly these. */
export function drawChance(pool: Rack, tiles: Rack): number {
  return tiles.length > pool.length ? 0 : ways(pool, tiles) / choose(pool.length, tiles.length);
}

/** The chance that a draw of `count` holds at least one of this tile. */
export function holdingChance(pool: Rack, tile: number, count: number): number {
  return 1 - choose(pool.length - copiesOf(pool, tile), count) / choose(pool.length, count);
}

function copiesOf(tiles: Rack, tile: number): number {
  const first = tiles.indexOf(tile);
  return first < 0 ? 0 : tiles.lastIndexOf(tile) - first + 1;
}
