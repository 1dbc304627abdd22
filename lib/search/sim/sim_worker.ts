import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { isBingo } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import { type Beliefs, Rollouts } from "./rollout.ts";

/** For each position and the move just made in it, the chance that its mover wins. */
export type Horizon = (
  moves: readonly { position: Position; rated: RatedMove }[],
) => number[] | Promise<number[]>;

/** A horizon that crosses to a worker: `module` exports `openHorizon(setup, engine)`. */
export interface HorizonSource {
  readonly module: string;
  readonly setup: unknown;
}

export interface SimSetup {
  readonly engine: Engine;
  readonly winTable: WinTable;
  /** Takes the win table's place. */
  readonly horizon?: HorizonSource;
}

/** Some iterations of one candidate. */
export interface SimJob extends Batch {
  /** Without its rules, which are the engine's. */
  readonly position: Omit<Position, "rules">;
  readonly candidate: RatedMove;
  readonly plies: number;
  readonly seed: number;
  readonly beliefs?: Beliefs;
  readonly deadline: number;
}

/** Fewer than were asked for, past the deadline. */
export interface SimSamples {
  readonly wins: number[];
  readonly equities: number[];
  /** How many ended the game, and how many of those in a draw. */
  readonly ended: number;
  readonly draws: number;
  /** By ply after the candidate. */
  readonly plies: PlyTally[];
}

export interface PlyTally {
  moves: number;
  score: number;
  bingos: number;
}

export const startWorker: StartWorker<SimSetup, SimJob, SimSamples> = async (setup) => {
  const { engine, winTable, horizon: source } = setup;
  const horizon: Horizon | undefined = source &&
    await (await import(source.module)).openHorizon(source.setup, engine);
  return async ({ position, candidate, plies, seed, beliefs, start, end, deadline }) => {
    const rollouts = new Rollouts(
      engine,
      winTable,
      { ...position, rules: engine.rules },
      candidate,
    );
    const samples = {
      wins: [] as number[],
      equities: [] as number[],
      ended: 0,
      draws: 0,
      plies: [] as PlyTally[],
    };
    const open: { at: number; position: Position; rated: RatedMove }[] = [];
    for (let iteration = start; iteration < end; iteration++) {
      if (iteration > 0 && Date.now() > deadline) break;
      const { win, equity, replies, last } = rollouts.play(
        plies,
        new Random(seed, iteration),
        beliefs,
      );
      if (!last) samples.ended++;
      if (!last && win === 0.5) samples.draws++;
      if (last && horizon) {
        open.push({ at: iteration - start, position: last, rated: replies.at(-1)! });
      }
      samples.wins.push(win);
      samples.equities.push(equity);
      for (let ply = 0; ply < replies.length; ply++) {
        const tally = samples.plies[ply] ??= { moves: 0, score: 0, bingos: 0 };
        tally.moves++;
        tally.score += replies[ply].score;
        tally.bingos += Number(isBingo(replies[ply].move));
      }
    }
    const chances = open.length > 0 ? await horizon!(open) : [];
    chances.forEach((chance, index) =>
      samples.wins[open[index].at] = plies % 2 ? 1 - chance : chance
    );
    return samples;
  };
};
