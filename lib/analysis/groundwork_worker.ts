// What comes before a search, done away from the thread that answers the user.
import { batches } from "../base/numbers.ts";
import { Random } from "../base/random.ts";
import { Evaluator } from "../evaluation/evaluator.ts";
import { chanceOf } from "../evaluation/head.ts";
import type { Model } from "../evaluation/model.ts";
import { winChance, type WinTable } from "../evaluation/win_table.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, RATED_PASS, type RatedMove } from "../movegen/generator.ts";
import { useWordMap } from "../movegen/word_map.ts";
import { bagSize, type Position } from "../rules/position.ts";
import type { Rack } from "../rules/rack.ts";
import { leadOf } from "../rules/turn.ts";
import { type BeliefOptions, inferBeliefs } from "../search/infer/beliefs.ts";
import { isReached, type Limit } from "../search/limit.ts";
import { candidatesOf, isAmong } from "../search/sim/candidates.ts";
import { findTrap, type Trap } from "../search/solve/trap.ts";
import type { Draw } from "./luck/draws.ts";
import { luckOfDraw } from "./luck/worth.ts";

export interface Groundwork {
  readonly engine: Engine;
  /** Only `rate` and `luck` need these. */
  readonly winTable?: WinTable;
  readonly model?: Model;
}

/** What a move is worth before any search. */
export interface Prior {
  readonly rated: RatedMove;
  readonly win: number;
  readonly spread: number;
}

export interface Listing {
  readonly moves: RatedMove[];
  /** Of all legal moves. */
  readonly total: number;
}

const RATED_AT_ONCE = 64;

function tasksOf(
  { engine, winTable }: Groundwork,
  evaluator: Evaluator | undefined,
): GroundworkTasks {
  const byTable = (position: Position, rated: RatedMove): Prior => {
    const spread = leadOf(position) + (rated.move.kind === "pass" ? 0 : rated.equity);
    return { rated, spread, win: 1 - winChance(winTable!, -spread, bagSize(position)) };
  };
  return {
    loadWordMap: () => useWordMap(engine),

    list(position, top, sort): Listing {
      const generator = generatorOf(engine);
      const count = generator.listAll(position);
      const read = sort === "score" ? count : Math.min(count, top);
      const moves = Array.from({ length: read }, (_, at) => generator.listed(at, position.board));
      if (sort === "score") moves.sort((a, b) => b.score - a.score);
      return { moves: [...moves, RATED_PASS].slice(0, top), total: count + 1 };
    },

    async rate(position, count, named, limit): Promise<Prior[]> {
      const isWanted = (rated: RatedMove): number => Number(isAmong(named, rated));
      const moves = candidatesOf(engine, position, count, named).sort((a, b) =>
        isWanted(b) - isWanted(a)
      );
      if (!evaluator) return moves.map((rated) => byTable(position, rated));
      const priors: Prior[] = [];
      for (const { start, end } of batches(0, moves.length, RATED_AT_ONCE + named.length)) {
        if (start > 0 && isReached(limit)) break;
        const ratings = await evaluator.rate([{ position, moves: moves.slice(start, end) }]);
        priors.push(...ratings.map((rating, at) => (
          { rated: moves[start + at], win: chanceOf(rating), spread: rating.spread }
        )));
      }
      return priors;
    },

    infer: (position, options) => inferBeliefs(engine, position, options),

    trap: (position, favourite, limit) => findTrap(engine, position, favourite, limit),

    luck(draws, seed): Promise<number[]> {
      const [judge, random] = [{ engine, winTable: winTable!, evaluator }, new Random(...seed)];
      return Array.fromAsync(draws, (draw) => luckOfDraw(judge, draw, random));
    },
  };
}

export interface GroundworkTasks {
  loadWordMap(): Promise<void>;
  list(position: Position, top: number, sort: "equity" | "score"): Listing;
  /** The named moves and the best static ones, or as many of those as the limit allows. */
  rate(
    position: Position,
    count: number,
    named: readonly RatedMove[],
    limit: Limit,
  ): Promise<Prior[]>;
  infer(position: Position, options: BeliefOptions): Rack[] | undefined;
  trap(position: Position, favourite: RatedMove, limit: Limit): Trap | undefined;
  luck(draws: readonly Draw[], seed: readonly number[]): Promise<number[]>;
}

export interface GroundworkJob {
  readonly name: keyof GroundworkTasks;
  readonly parameters: readonly unknown[];
}

export const startWorker: StartWorker<Groundwork, GroundworkJob, unknown> = async (groundwork) => {
  const { engine, model } = groundwork;
  const tasks = tasksOf(groundwork, model && await Evaluator.open(engine, model));
  return ({ name, parameters }) => Reflect.apply(tasks[name], undefined, parameters);
};
