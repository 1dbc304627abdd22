import type { Random } from "../base/random.ts";
import { insertTile, type Rack, RACK_SIZE, tilesOfCounts } from "./rack.ts";
import type { Tile, TileSet } from "./tiles.ts";

/** Tiles in a fixed order, drawn from the end. */
export type Bag = Tile[];

export function shuffledBag(set: TileSet, random: Random): Bag {
  return random.shuffle(tilesOfCounts(set.counts));
}

/** Fills the rack from the bag as far as it goes, in place. */
export function refill(rack: Tile[], bag: Bag, size: number = RACK_SIZE): Tile[] {
  while (rack.length < size && bag.length > 0) insertTile(rack, bag.pop()!);
  return rack;
}

/** The same from the bag's other end. */
export function refillFromBottom(rack: Tile[], bag: Bag): Tile[] {
  while (rack.length < RACK_SIZE && bag.length > 0) insertTile(rack, bag.shift()!);
  return rack;
}

/**
 * Each tile takes a random place, whose tile goes on top. The rest keep their order, so that the
 * two games of a pair go on drawing much the same tiles.
 */
export function returnToBag(bag: Bag, tiles: Rack, random: Random): void {
  for (const tile of tiles) {
    const place = random.below(bag.length + 1);
    bag.push(place < bag.length ? bag[place] : tile);
    bag[place] = tile;
  }
}
