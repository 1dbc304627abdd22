// The hidden tiles of one iteration, which are the same for every candidate.
import type { Random } from "../../base/random.ts";
import { type Bag, refill, refillFromBottom } from "../../rules/bag.ts";
import { bagSize, type Position } from "../../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf, rackWithout } from "../../rules/rack.ts";

/** Racks that the opponent may have kept, each as likely as another. */
export type Beliefs = readonly Rack[];

export interface Deal {
  /** The mover's first. */
  readonly racks: readonly [Rack, Rack];
  readonly bag: Readonly<Bag>;
}

/** `unseen` is the position's unseen tiles. */
export function dealOf(position: Position, unseen: Rack, random: Random, beliefs?: Beliefs): Deal {
  const { rack, opponentRack: known } = position;
  const believed = beliefs ? rackWithout(beliefs[random.below(beliefs.length)], known) : [];
  const theirs = rackOf([...known, ...believed].slice(0, RACK_SIZE));
  const bag = random.shuffle(rackWithout(unseen, theirs));
  // With the bag empty, two racks that are both given are whole.
  if (known.length > 0 && bagSize(position) === 0) bag.length = 0;
  refillFromBottom(theirs, bag);
  return { racks: [refill([...rack], bag), theirs], bag };
}
