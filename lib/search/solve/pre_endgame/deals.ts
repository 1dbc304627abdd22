// The ways that the unseen tiles can lie: listed where they are few enough, and otherwise sampled.
import { sum } from "../../../base/numbers.ts";
import { Random } from "../../../base/random.ts";
import { bagSize, type Position, unseenTiles } from "../../../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf, rackWithout, subRacks } from "../../../rules/rack.ts";
import type { Tile } from "../../../rules/tiles.ts";
import { choose, drawChance, ways } from "../../infer/draw_chance.ts";
import type { Beliefs } from "../../sim/rollout.ts";

/** Every order of four in the bag is within this. */
const MOST_LISTED = 8000;

/** The chance that the beliefs are of no use, so that no rack is ruled out. */
const DISBELIEF = 0.05;

/** Weights are whole numbers, so that sums of them tie exactly. This is a rack's usual factor. */
const BELIEF_STEPS = 1000;

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export interface Deal {
  /** The next tile first. The opponent holds the other unseen tiles. */
  readonly bag: readonly Tile[];
  readonly weight: number;
}

export class Deals {
  /** The weight of a list, whatever is drawn. */
  readonly total: number;
  readonly areBelieved: boolean;
  /** What the bag may hold, in no order. */
  readonly #contents: readonly Deal[];
  readonly #seed: number;
  readonly #lists = new Map<number, Deal[] | undefined>();
  readonly #sample: Deal[] = [];
  readonly #samples = new Map<number, Deal[]>();

  constructor(position: Position, seed: number, beliefs?: Beliefs) {
    const pool = rackWithout(unseenTiles(position), position.opponentRack);
    const factorOf = beliefFactors(position, pool, beliefs);
    const size = bagSize(position);
    this.#contents = subRacks(pool, size).map((bag) => (
      { bag, weight: Math.round(ways(pool, bag)) * factorial(size) * factorOf(bag) }
    ));
    this.#seed = seed;
    this.areBelieved = beliefs !== undefined && beliefs.some((kept) => kept.length > 0);
    this.total = sum(this.#contents.map(({ weight }) => weight));
  }

  /** All that differ for a move that takes so many tiles, those of one draw together; if not too many. */
  listed(taken: number): readonly Deal[] | undefined {
    const drawn = Math.min(taken, this.#contents[0].bag.length);
    if (!this.#lists.has(drawn)) this.#lists.set(drawn, this.#list(drawn));
    return this.#lists.get(drawn);
  }

  /** The list if it has at most `count` deals. */
  listedWithin(taken: number, count: number): readonly Deal[] | undefined {
    const list = this.#contents.length <= count ? this.listed(taken) : undefined;
    return list && list.length <= count ? list : undefined;
  }

  /** The same for every move, and a longer one starts with a shorter. It is spread evenly. */
  sample(count: number): readonly Deal[] {
    const start = new Random(this.#seed).float();
    for (let index = this.#sample.length; index < count; index++) {
      let point = (start + index * GOLDEN_RATIO) % 1 * this.total;
      const { bag } = this.#contents.find(({ weight }) => (point -= weight) < 0)!;
      this.#sample.push({ bag: new Random(this.#seed, index).shuffle([...bag]), weight: 1 });
    }
    if (!this.#samples.has(count)) this.#samples.set(count, this.#sample.slice(0, count));
    return this.#samples.get(count)!;
  }

  #list(drawCount: number): Deal[] | undefined {
    const byDraw = new Map<string, Deal[]>();
    let count = 0;
    for (const { bag, weight } of this.#contents) {
      for (const drawn of subRacks(bag, drawCount)) {
        const orders = ordersOf(rackWithout(bag, drawn));
        if ((count += orders.length) > MOST_LISTED) return undefined;
        const share = ways(bag, drawn) / choose(bag.length, drawCount) / orders.length;
        if (!byDraw.has(`${drawn}`)) byDraw.set(`${drawn}`, []);
        byDraw.get(`${drawn}`)!.push(
          ...orders.map((left) => ({
            bag: [...drawn, ...left],
            weight: Math.round(weight * share),
          })),
        );
      }
    }
    return [...byDraw.values()].flat();
  }
}

/** For what the bag holds, a whole number in proportion to how much likelier the beliefs make it. */
function beliefFactors(
  position: Position,
  pool: Rack,
  beliefs: Beliefs = [],
): (bag: Rack) => number {
  const known = position.opponentRack;
  const kinds = Map.groupBy(beliefs.map((kept) => rackWithout(rackOf(kept), known)), String);
  const believed = [...kinds.values()].map((copies) => ({ kept: copies[0], count: copies.length }))
    .filter(({ kept }) => kept.length + known.length <= RACK_SIZE && ways(pool, kept) > 0)
    .map((belief) => ({ ...belief, rest: rackWithout(pool, belief.kept) }));
  const total = sum(believed.map(({ count }) => count));
  if (total === 0) return () => 1;
  return (bag) => {
    const chance = sum(believed.map(({ count, rest }) => count * drawChance(rest, bag))) / total;
    const ratio = DISBELIEF + (1 - DISBELIEF) * chance / drawChance(pool, bag);
    return Math.round(BELIEF_STEPS * ratio);
  };
}

function ordersOf(tiles: Rack): Tile[][] {
  if (tiles.length === 0) return [[]];
  return [...new Set(tiles)].flatMap((tile) =>
    ordersOf(rackWithout(tiles, [tile])).map((rest) => [tile, ...rest])
  );
}

function factorial(count: number): number {
  return count <= 1 ? 1 : count * factorial(count - 1);
}
