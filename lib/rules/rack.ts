import { InputError, quote } from "../base/errors.ts";
import { formatTiles, parseTiles, rackTileOf, type Tile, type TileSet } from "./tiles.ts";

/** Tiles in rising order, so blanks come first. */
export type Rack = readonly Tile[];

export const RACK_SIZE = 7;
export const MAX_LEAVE_SIZE = RACK_SIZE - 1;

/** Puts a tile into a sorted rack, in place. */
export function insertTile(rack: Tile[], tile: Tile): void {
  let index = rack.length;
  for (; index > 0 && rack[index - 1] > tile; index--) rack[index] = rack[index - 1];
  rack[index] = tile;
}

/** The rack that these tiles make; a blank standing for a letter is a blank again. */
export function rackOf(tiles: Iterable<Tile>): Tile[] {
  const rack: Tile[] = [];
  for (const tile of tiles) insertTile(rack, rackTileOf(tile));
  return rack;
}

/** Each tile as often as it is counted, in rising order. A count below 0 gives none. */
export function tilesOfCounts(counts: ArrayLike<number>): Tile[] {
  const tiles: Tile[] = [];
  for (let tile = 0; tile < counts.length; tile++) {
    for (let copy = 0; copy < counts[tile]; copy++) tiles.push(tile);
  }
  return tiles;
}

/** The tiles of `rack` that `other` does not account for. */
export function rackWithout(rack: Rack, other: Rack): Tile[] {
  const rest: Tile[] = [];
  let next = 0;
  for (const tile of rack) {
    while (next < other.length && other[next] < tile) next++;
    if (next < other.length && other[next] === tile) next++;
    else rest.push(tile);
  }
  return rest;
}

/**
 * A rack as typed, in either case; "?" is a blank. Bare CH is two tiles, unless only one makes a
 * rack of seven, or only one is among the tiles `held`.
 */
export function parseRack(set: TileSet, text: string, held?: Rack): Rack {
  const upper = text.toUpperCase();
  const tiles = parseTiles(set, upper);
  if (tiles.length <= RACK_SIZE && !held) return rackOf(tiles);
  const joined = parseTiles(set, upper, "word");
  const fits = (reading: Tile[]): boolean =>
    held ? rackWithout(rackOf(reading), held).length === 0 : reading.length === RACK_SIZE;
  const reading = [tiles, joined].find(fits) ?? tiles;
  if (reading.length <= RACK_SIZE) return rackOf(reading);
  const hint = joined.length < tiles.length ? `; did you mean ${formatTiles(set, joined)}?` : "";
  throw new InputError(`The rack ${quote(text)} has more than ${RACK_SIZE} tiles${hint}`);
}

export function formatRack(set: TileSet, rack: Rack): string {
  return formatTiles(set, rack);
}

/** Every distinct way to keep `size` of the tiles. */
export function subRacks(rack: Rack, size: number): Rack[] {
  const found: Rack[] = [];
  const kept: Tile[] = [];
  const keepFrom = (first: number): void => {
    if (kept.length === size) return void found.push(kept.slice());
    for (let at = first; at + size - kept.length <= rack.length; at++) {
      if (at > first && rack[at] === rack[at - 1]) continue;
      kept.push(rack[at]);
      keepFrom(at + 1);
      kept.pop();
    }
  };
  keepFrom(0);
  return found;
}
