import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, RATED_PASS, type RatedMove } from "../../movegen/generator.ts";
import { lullOf, passesLeft } from "../../rules/lull.ts";
import { sameMove } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";

/** The moves, each once. Where passing soon ends the game, the pass is among them. */
export function withExtras(
  position: Position,
  moves: readonly RatedMove[],
  extras: readonly RatedMove[] = [],
): RatedMove[] {
  const passMatters = passesLeft(position.rules, lullOf(position)) <= 2;
  const all = [...moves, ...extras, ...passMatters ? [RATED_PASS] : []];
  return all.filter(({ move }, index) =>
    index < moves.length || all.findIndex((other) => sameMove(other.move, move)) === index
  );
}

export function candidatesOf(
  engine: Engine,
  position: Position,
  top: number,
  extras: readonly RatedMove[] = [],
): RatedMove[] {
  return withExtras(position, generatorOf(engine).top(position, top), extras);
}

export function isAmong(moves: readonly RatedMove[], { move }: RatedMove): boolean {
  return moves.some((other) => sameMove(other.move, move));
}
