// The luck of a draw: how much better the rack is than others from the same bag. Its mean is 0, so
// taking it off a training target removes noise and nothing else.
import type { Random } from "../base/random.ts";
import type { Engine } from "../movegen/engine.ts";
import { forEachRemoval, POINT } from "../movegen/leave_table.ts";
import { playableTable } from "../movegen/word_map.ts";
import type { Bag } from "../rules/bag.ts";
import { insertTile, type Rack, RACK_SIZE } from "../rules/rack.ts";

/** How much of the opponent's luck shows in their next score. The rest stays hidden on their rack. */
export const SHOWN_LUCK = 0.8;

const OTHER_DRAWS = 6;

// A least-squares fit of the best move's equity in static self-play.
const PARTS_WEIGHT = 1.05;
const WORD_POINTS = 13.5;

export class Luck {
  readonly #engine: Engine;
  readonly #playable: Uint32Array;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#playable = playableTable(engine);
  }

  /** In points, for a draw that takes the bag's last tiles. */
  of(leave: Rack, bag: Bag, random: Random): number {
    const count = RACK_SIZE - leave.length;
    if (count === 0 || bag.length <= count) return 0;
    const tiles = bag.slice();
    let luck = 0;
    for (let draw = 0; draw <= OTHER_DRAWS; draw++) {
      const rack = leave.slice();
      for (let top = tiles.length - 1; rack.length < RACK_SIZE; top--) {
        const place = draw === 0 ? top : random.below(top + 1);
        const tile = tiles[place];
        tiles[place] = tiles[top];
        insertTile(rack, tiles[top] = tile);
      }
      luck += this.#worthOf(rack) * (draw === 0 ? 1 : -1 / OTHER_DRAWS);
    }
    return luck;
  }

  /** From the mean value of its six-tile parts, and whether it spells a word. */
  #worthOf(rack: Rack): number {
    const { leaves } = this.#engine;
    let [parts, lowSix] = [0, 0];
    forEachRemoval(leaves, rack, (_, rank) => parts += leaves.values[lowSix = rank]);
    const isWord = this.#playable[lowSix] >>> rack[RACK_SIZE - 1] - 1 & 1;
    return PARTS_WEIGHT * parts / RACK_SIZE / POINT + WORD_POINTS * isWord;
  }
}
