// The luck of a draw: what it was worth, less what others from the same tiles would have been. Its
// mean is 0 however poor the measure of worth, so taking it off a result removes only noise.
import { mean } from "../../base/numbers.ts";
import type { Random } from "../../base/random.ts";
import type { Evaluator } from "../../evaluation/evaluator.ts";
import { chanceOf } from "../../evaluation/head.ts";
import { winChance, type WinTable } from "../../evaluation/win_table.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../../movegen/generator.ts";
import { leaveValue } from "../../movegen/leave_table.ts";
import { placedCount } from "../../rules/move.ts";
import { bagSize, type Position } from "../../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";
import { leadOf } from "../../rules/turn.ts";
import type { Draw } from "./draws.ts";

const OTHER_DRAWS = 12;

/** Late ratings are surer than results bear out, by a least-squares fit of results to luck. */
const [LATE_BAG, LATE_WEIGHT] = [7, 0.8];

export interface Judge {
  readonly engine: Engine;
  readonly winTable: WinTable;
  /** Takes the win table's place. */
  readonly evaluator?: Evaluator;
}

/** As a chance of winning. A rack is worth the chance after its best static move. */
export async function luckOfDraw(judge: Judge, draw: Draw, random: Random): Promise<number> {
  const { engine, winTable, evaluator } = judge;
  const { position: seen, opponentLeave } = draw;
  const bag = bagSize(seen);
  const theirs = seen.scores[1] + (bag > 0 ? leaveValue(engine.leaves, opponentLeave) : 0);
  const batch = [seen.rack, ...otherRacks(draw, random)].map((rack) => {
    // With the bag empty, the opponent then holds whatever this rack does not.
    const position: Position = {
      ...seen,
      rack,
      opponentRack: [],
      scores: [seen.scores[0], Math.round(theirs)],
    };
    return { position, moves: [generatorOf(engine).best(position)] };
  });
  const [actual, ...others] = evaluator
    ? (await evaluator.rate(batch)).map(chanceOf)
    : batch.map(({ position, moves }) => chanceByTable(winTable, position, moves[0]));
  return (actual - mean(others)) * (bag <= LATE_BAG ? LATE_WEIGHT : 1);
}

/** Dealt one after another from the shuffled pool, so that each tile has its fair share of them. */
function otherRacks({ position, leave, pool }: Draw, random: Random): Rack[] {
  const count = position.rack.length - leave.length;
  let pile: Tile[] = [];
  return Array.from({ length: OTHER_DRAWS }, () => {
    if (pile.length < count) pile = random.shuffle([...pool]);
    return rackOf([...leave, ...pile.splice(-count)]);
  });
}

function chanceByTable(table: WinTable, position: Position, { move, equity }: RatedMove): number {
  const lead = leadOf(position) + (move.kind === "pass" ? 0 : equity);
  const unseen = bagSize(position) + RACK_SIZE - (move.kind === "play" ? placedCount(move) : 0);
  return 1 - winChance(table, -lead, unseen);
}
