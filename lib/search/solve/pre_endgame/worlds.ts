// A world is one deal, played on. The mover has seat 0 throughout, and a lead is the mover's at the
// end of the game.
import { Random } from "../../../base/random.ts";
import type { Engine } from "../../../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../../../movegen/generator.ts";
import { type Position, unseenTiles } from "../../../rules/position.ts";
import { rackOf, rackWithout } from "../../../rules/rack.ts";
import {
  copyState,
  type GameState,
  leadOf,
  seenBy,
  stateOf,
  takeTurn,
} from "../../../rules/turn.ts";
import {
  Crowded,
  DECIDING_PASSES,
  INFINITE,
  type Searcher,
  type Valued,
} from "../endgame_kernel.ts";
import { areAllMoves, type Continuation, movesOf, type OpenPosition } from "../open_position.ts";
import type { Deal } from "./deals.ts";

export interface World {
  readonly state: Readonly<GameState>;
  readonly weight: number;
}

export function dealWorlds(position: Position, deals: readonly Deal[]): World[] {
  const unseen = unseenTiles(position);
  return deals.map(({ bag, weight }) => ({
    state: stateOf(position, [position.rack, rackWithout(unseen, rackOf(bag))], bag.toReversed()),
    weight,
  }));
}

/** Exchanged tiles go back in an order that the deal decides. */
export function after({ state, weight }: World, { move, score }: RatedMove): World {
  const next = copyState(state);
  takeTurn(next, move, score, move.kind === "exchange" ? new Random(...state.bag) : undefined);
  return { state: next, weight };
}

/** Against the worst case nothing is learned from a pass, so a second round of them is not searched. */
export function hastened({ state, weight }: World): World {
  const scorelessTurns = Math.max(
    state.scorelessTurns,
    state.rules.scorelessLimit - DECIDING_PASSES,
  );
  return { state: { ...state, scorelessTurns }, weight };
}

export function isOver({ state }: World): boolean {
  return state.end !== "unfinished";
}

/** Once the bag is empty, each player can tell what the other holds. */
export function hidesTiles(world: World): boolean {
  return world.state.bag.length > 0 && !isOver(world);
}

export function staticMove(engine: Engine, { state }: World): RatedMove {
  return generatorOf(engine).best(seenBy(state, []));
}

/** As the solvers search it: the player on turn has seat 0. */
function facing({ state }: World): OpenPosition {
  const { racks, onTurn } = state;
  return { ...state, racks: [racks[onTurn], racks[1 - onTurn]], scores: [0, 0], onTurn: 0 };
}

/** The indexes of the items that share each key. */
export function groupsOf<Item>(
  items: readonly Item[],
  keyOf: (item: Item, at: number) => string,
): number[][] {
  return [...Map.groupBy(items.keys(), (at) => keyOf(items[at], at)).values()];
}

/** Worlds that the mover cannot tell apart by what was drawn. */
export function byOwnRack(worlds: readonly World[]): number[][] {
  return groupsOf(worlds, ({ state }) => `${state.racks[0]}`);
}

export function pick<Item>(items: readonly Item[], indexes: readonly number[]): Item[] {
  return indexes.map((at) => items[at]);
}

/** The lead if both players saw everything, by a search of this depth. */
export function guessOpen(searcher: Searcher, world: World, depth: number = 1): Valued {
  searcher.checkStop();
  const sign = signOf(world);
  const { value, proven } = searcher.searchMove(reached(world), depth, -INFINITE, INFINITE);
  return { value: sign * value + 0, proven };
}

/** The same, proved. It fails soft: a lead of `low` or less is an upper bound, of `high` or more a lower. */
export function proveOpen(
  searcher: Searcher,
  world: World,
  low: number,
  high: number,
  guess?: number,
): number {
  return signOf(world) > 0
    ? searcher.proveMove(reached(world), low, high, guess)
    : 0 - searcher.proveMove(reached(world), -high, -low, guess && -guess);
}

/** The moves of the player on turn, but for exchanges. */
export function movesIn(searcher: Searcher, world: World): RatedMove[] {
  searcher.checkStop();
  const moves = movesOf(searcher.ground.engine, facing(world));
  if (!areAllMoves(moves)) throw new Crowded();
  return moves;
}

/** 1 if the mover made the last move. */
function signOf({ state }: World): number {
  return state.onTurn === 1 ? 1 : -1;
}

function reached(world: World): Continuation {
  const gain = signOf(world) * leadOf(world.state);
  return isOver(world) ? { gain } : { gain, position: facing(world) };
}
