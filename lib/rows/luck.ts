// The luck of a draw: how much better the rack is than others from the same bag. Its mean is 0, so
// taking it off a training target removes noise and nothing else.
import type { Random } from "../base/random.ts";
import type { Engine } from "../movegen/engine.ts";
import { forEachRemoval, POINT } from "../movegen/leave_table.ts";
import { playableTable } from "../movegen/word_map.ts";
import type { Bag } from "../rules/bag.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import type { Tile } from "../rules/tiles.ts";

/** How much of the opponent's luck shows in their next score. The rest stays hidden on their rack. */
export const SHOWN_LUCK = 0.8;

const OTHER_DRAWS = 6;

// A least-squares fit of the best move's equity in static self-play.
const PARTS_WEIGHT = 1.05;
const WORD_POINTS = 13.5;

export class Luck {
  readonly #engine: Engine;
  readonly #playable: Uint32Array;
  readonly #rack: Tile[] = Array.from({ length: RACK_SIZE }, () => 0);
  /** Of each rack that is drawn: the ranks of its six-tile parts, and its highest tile. */
  readonly #ranks = new Int32Array((OTHER_DRAWS + 1) * RACK_SIZE);
  readonly #highest = new Int32Array(OTHER_DRAWS + 1);

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#playable = playableTable(engine);
  }

  /** In points, for a draw that takes the bag's last tiles. */
  of(leave: Rack, bag: Bag, random: Random): number {
    return this.ofOwnBag(leave, bag.slice(), bag.length, random);
  }

  /** The same for a bag of the first `size` tiles, which it mixes. */
  ofOwnBag(leave: Rack, tiles: Bag, size: number, random: Random): number {
    const count = RACK_SIZE - leave.length;
    if (count === 0 || size <= count) return 0;
    const { leaves } = this.#engine;
    const rack = this.#rack;
    const ranks = this.#ranks;
    let parts = 0;
    for (let draw = 0; draw <= OTHER_DRAWS; draw++) {
      for (let at = 0; at < leave.length; at++) rack[at] = leave[at];
      for (let top = size - 1, held = leave.length; held < RACK_SIZE; top--, held++) {
        const place = draw === 0 ? top : random.below(top + 1);
        const tile = tiles[place];
        tiles[place] = tiles[top];
        insertBlindly(rack, held, tiles[top] = tile);
      }
      forEachRemoval(leaves, rack, (_, rank) => ranks[parts++] = rank);
      this.#highest[draw] = rack[RACK_SIZE - 1];
    }
    // Only now the look-ups, so that they wait for memory all at once.
    let luck = 0;
    for (let draw = 0; draw <= OTHER_DRAWS; draw++) {
      luck += this.#worthOf(draw) * (draw === 0 ? 1 : -1 / OTHER_DRAWS);
    }
    return luck;
  }

  /** From the mean value of its six-tile parts, and whether it spells a word. */
  #worthOf(draw: number): number {
    const { values } = this.#engine.leaves;
    const end = (draw + 1) * RACK_SIZE;
    let parts = 0;
    for (let at = end - RACK_SIZE; at < end; at++) parts += values[this.#ranks[at]];
    const isWord = this.#playable[this.#ranks[end - 1]] >>> this.#highest[draw] - 1 & 1;
    return PARTS_WEIGHT * parts / RACK_SIZE / POINT + WORD_POINTS * isWord;
  }
}

/** As `insertTile`, after `held` tiles, with no branch on the tiles: these are random. */
function insertBlindly(rack: Tile[], held: number, tile: Tile): void {
  for (let at = 0; at < held; at++) {
    const gap = tile - rack[at];
    const fall = gap & gap >> 31;
    rack[at] += fall;
    tile -= fall;
  }
  rack[held] = tile;
}
