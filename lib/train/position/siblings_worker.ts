// Rows for rival moves of one turn, each played two moves on over the same deals. Luck that they
// share then cancels, and what is left tells one move from another.
import { Random } from "../../base/random.ts";
import { AT, LOGIT_SCALE } from "../../evaluation/columns.ts";
import { finalSpread } from "../../evaluation/evaluator.ts";
import { FEATURES, FeatureWriter } from "../../evaluation/features.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import { generatorOf, type RatedMove } from "../../movegen/generator.ts";
import { courseOf } from "../../rows/course.ts";
import { Luck } from "../../rows/luck.ts";
import { leaveAfter } from "../../rules/move.ts";
import { bagSize, type Position, unseenTiles } from "../../rules/position.ts";
import { type Rack, RACK_SIZE, rackWithout } from "../../rules/rack.ts";
import { leadOf } from "../../rules/turn.ts";
import { Rollouts } from "../../search/sim/rollout.ts";
import type { GameChunk } from "./plan.ts";
import type { RowsSetup } from "./rows_worker.ts";
import type { Outcome, SiblingRows } from "./sibling_targets.ts";
import { sourcesOf } from "./stored_games.ts";

/** Siblings are among the best `among` static moves within `margin` points. */
const EARLY = { among: 24, margin: 25, times: 1, deals: 2 };
/** Static equity is a poorer guide here, and more games turn on a choice. */
const LATE = { among: 60, margin: 60, times: 2, deals: 3 };
const LATE_BAG = 14;
const PLIES = 2;
/** The share of turns in a decided game that are still learned from, for the sake of the spread. */
const LEAST_INTEREST = 0.15;

export interface SiblingSetup extends RowsSetup {
  readonly siblings: number;
  readonly seed: number;
}

/** So many different moves: the best, then mostly good ones. */
function someOf(moves: readonly RatedMove[], count: number, random: Random): RatedMove[] {
  const rest = moves.slice(1);
  const taken = moves.slice(0, 1);
  while (taken.length < count && rest.length > 0) {
    taken.push(...rest.splice(Math.floor(rest.length * random.float() ** 2), 1));
  }
  return taken;
}

class Rows {
  readonly #writer: FeatureWriter;
  #count = 0;
  #values = new Float32Array(1024 * FEATURES);

  constructor(writer: FeatureWriter) {
    this.#writer = writer;
  }

  /** Returns the first of their rows. */
  add(position: Position, moves: readonly RatedMove[]): number {
    const first = this.#count;
    this.#count += moves.length;
    if (this.#count * FEATURES > this.#values.length) {
      const old = this.#values;
      (this.#values = new Float32Array(2 * this.#count * FEATURES)).set(old);
    }
    this.#writer.write(position, moves, this.#values, first);
    return first;
  }

  take(): Float32Array {
    const values = this.#values.slice(0, this.#count * FEATURES);
    this.#count = 0;
    return values;
  }
}

export const startWorker: StartWorker<SiblingSetup, GameChunk, SiblingRows> = async (setup) => {
  const { engine, winTable } = setup;
  const writer = await FeatureWriter.open(engine, winTable);
  const draws = new Luck(engine);
  const [inputs, horizons] = [new Rows(writer), new Rows(writer)];
  const glance = new Float32Array(FEATURES);

  /** From 1 in a level game down towards 0 in a decided one. */
  function interestOf(position: Position, best: RatedMove): number {
    writer.write(position, [best], glance, 0);
    return 1 / Math.cosh(glance[AT.logit] / LOGIT_SCALE / 2) ** 2;
  }

  /** `kept` is what the opponent really kept, so that the deals are as likely as in a game. */
  function outcomesOf(
    position: Position,
    kept: Rack,
    rated: RatedMove,
    seeds: number[],
  ): Outcome[] {
    const rollouts = new Rollouts(engine, winTable, position, rated);
    const leave = leaveAfter(position.rack, rated.move);
    // With a smaller bag a lucky draw may end the game, and would be missed.
    const pool = bagSize(position) > 2 * RACK_SIZE
      ? rackWithout(unseenTiles(position), kept)
      : undefined;
    return seeds.map((seed) => {
      const random = new Random(seed);
      const { last, replies, equity } = rollouts.play(PLIES, random, [kept]);
      if (!last) return { finalSpread: leadOf(position) + equity, luck: 0 };
      const drawn = rackWithout(last.rack, leave);
      const luck = pool ? draws.of(leave, [...rackWithout(pool, drawn), ...drawn], random) : 0;
      return { horizon: horizons.add(last, replies.slice(-1)), luck };
    });
  }

  function familyOf(position: Position, kept: Rack, random: Random): Outcome[][] {
    const bag = bagSize(position);
    const { among, margin, times, deals } = bag <= LATE_BAG ? LATE : EARLY;
    const moves = generatorOf(engine).within(position, among, margin)
      .filter((rated) => finalSpread(position, rated) === undefined);
    if (moves.length === 0) return [];
    if (random.float() > Math.max(LEAST_INTEREST, interestOf(position, moves[0]))) return [];
    const siblings = someOf(moves, times * setup.siblings, random);
    inputs.add(position, siblings);
    const seeds = Array.from({ length: bag === 0 ? 1 : deals }, () => random.uint32());
    return siblings.map((rated) => outcomesOf(position, kept, rated, seeds));
  }

  return ({ games, start }) => {
    const families: Outcome[][][] = [];
    for (const source of sourcesOf(games, engine.rules, start)) {
      let kept: Rack = [];
      for (const { position, move, turn, isFit } of courseOf(source, engine.rules).steps) {
        const random = new Random(setup.seed, source.number, turn);
        if (isFit) families.push(familyOf(position, kept, random));
        kept = leaveAfter(position.rack, move!);
      }
    }
    return { inputs: inputs.take(), horizons: horizons.take(), families };
  };
};
