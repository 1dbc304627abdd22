// The ways that a few tiles can lie in the bag, and what one move is worth in each. Once a deal is
// fixed, both players are taken to know it.
import { sum } from "../../base/numbers.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { resultPoints } from "../../rules/ending.ts";
import { tilesUsed } from "../../rules/move.ts";
import { bagSize, type Position, unseenTiles } from "../../rules/position.ts";
import { type Rack, rackOf, rackWithout } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";
import { INFINITE, type Searcher } from "./endgame_kernel.ts";
import { type Continuation, continuation, openPosition } from "./open_position.ts";

export interface Deal {
  /** What the mover draws. */
  readonly drawn: Rack;
  /** What stays in the bag, the next tile first. */
  readonly left: readonly Tile[];
  readonly opponentRack: Rack;
  /** How many orders of the actual tiles give this deal. The sum is the same for every move. */
  readonly weight: number;
}

/** Both are sums over deals by weight. A point is half a win. */
export interface DealTotals {
  readonly points: number;
  readonly value: number;
}

export function dealsAfter(position: Position, { move }: RatedMove): Deal[] {
  const unseen = unseenTiles(position);
  const drawCount = tilesUsed(move).length;
  const deals = new Map<string, Deal>();
  const extend = (order: Tile[], pool: Rack, weight: number): void => {
    if (order.length < bagSize(position)) {
      for (const tile of new Set(pool)) {
        const copies = pool.filter((other) => other === tile).length;
        extend([...order, tile], rackWithout(pool, [tile]), weight * copies);
      }
      return;
    }
    const [drawn, left] = [rackOf(order.slice(0, drawCount)), order.slice(drawCount)];
    const key = `${drawn}/${left}`;
    weight += deals.get(key)?.weight ?? 0;
    deals.set(key, { drawn, left, opponentRack: rackWithout(unseen, rackOf(order)), weight });
  };
  extend([], rackWithout(unseen, position.opponentRack), 1);
  return [...deals.values()];
}

/** 2 for a win, 1 for a draw. */
export function pointsFor({ scores }: Position, value: number): number {
  return resultPoints(scores[0] - scores[1] + value);
}

export function totalsOf(
  position: Position,
  deals: readonly Deal[],
  values: readonly number[],
): DealTotals {
  return {
    points: sum(deals.map(({ weight }, at) => weight * pointsFor(position, values[at]))),
    value: sum(deals.map(({ weight }, at) => weight * values[at])),
  };
}

export interface DealsTask {
  readonly position: Position;
  readonly move: RatedMove;
  /** Only estimate, to this depth. */
  readonly depth?: number;
  /** Give up as soon as the move is shown to be worse than this. */
  readonly bar?: DealTotals;
}

/** The move's value in each deal; nothing if it is below the bar. */
export function valueDeals(searcher: Searcher, task: DealsTask): number[] | undefined {
  const { position, move, depth, bar } = task;
  const deals = dealsAfter(position, move);
  const afters = deals.map(({ drawn, left, opponentRack }) =>
    continuation(openPosition(position, opponentRack, [...drawn, ...left].reverse()), move)
  );
  const estimate = (depth: number): number[] =>
    afters.map((after) => {
      searcher.checkStop();
      return searcher.searchMove(after, depth, -INFINITE, INFINITE).value;
    });
  if (depth !== undefined) return estimate(depth);
  if (bar && isBelow(searcher, position, deals, afters, estimate(1), bar)) return undefined;
  return afters.map((after) => searcher.proveMove(after, -INFINITE, INFINITE));
}

/** Proving a win or a loss, or a value far off, costs much less than finding the value. */
function isBelow(
  searcher: Searcher,
  position: Position,
  deals: readonly Deal[],
  afters: readonly Continuation[],
  guesses: readonly number[],
  bar: DealTotals,
): boolean {
  const total = sum(deals.map(({ weight }) => weight));
  const toDraw = position.scores[1] - position.scores[0];
  let mostPoints = 2 * total;
  for (const at of [...deals.keys()].sort((a, b) => guesses[a] - guesses[b])) {
    const value = searcher.proveMove(afters[at], toDraw - 1, toDraw + 1);
    mostPoints -= deals[at].weight * (2 - pointsFor(position, value));
    if (mostPoints < bar.points) return true;
  }
  if (mostPoints > bar.points) return false;
  const slack = Math.floor((bar.value - 1 - totalsOf(position, deals, guesses).value) / total);
  return slack >= 0 && afters.every((after, at) => {
    const ceiling = guesses[at] + slack;
    return searcher.proveMove(after, ceiling, ceiling + 1) <= ceiling;
  });
}
