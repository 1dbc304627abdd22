import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Position } from "../../rules/position.ts";
import { isReached, type Limit } from "../limit.ts";
import { type Beliefs, Rollouts } from "./rollout.ts";
import { addMove, noSamples, plyOf, type SimSamples } from "./samples.ts";

/** For each position and the move just made in it, the chance that its mover wins. */
export type Horizon = (
  moves: readonly { position: Position; rated: RatedMove }[],
) => number[] | Promise<number[]>;

/**
 * A horizon that crosses to a worker: `module` exports `openHorizon(setup, engine)`.
 * @internal
 */
export interface HorizonSource {
  readonly module: string;
  readonly setup: unknown;
}

/** What a simulator plays with. */
export interface SimSetup {
  /** Makes both sides' moves. */
  readonly engine: Engine;
  /** Judges where a rollout stops. */
  readonly winTable: WinTable;
  /** Takes the win table's place. */
  readonly horizon?: HorizonSource;
}

/** Some iterations of some candidates. */
export interface SimJob extends Batch {
  /** Without its rules, which are the engine's. */
  readonly position: Omit<Position, "rules">;
  readonly candidates: readonly RatedMove[];
  readonly plies: number;
  readonly seed: number;
  readonly beliefs?: Beliefs;
  /** The opponent's reply is kept from iterations below this. */
  readonly watched: number;
  readonly limit: Limit;
  /** So many of the first candidates get a rollout even if the limit is reached. */
  readonly assured: number;
}

/** Each candidate's samples are fewer than were asked for, or none, once the limit is reached. */
export const startWorker: StartWorker<SimSetup, SimJob, SimSamples[]> = async (setup) => {
  const { engine, winTable, horizon: source } = setup;
  const horizon: Horizon | undefined = source &&
    await (await import(source.module)).openHorizon(source.setup, engine);

  async function sample(job: SimJob, index: number): Promise<SimSamples> {
    const { plies, seed, beliefs, start, end, limit } = job;
    const samples = noSamples();
    const open: { at: number; position: Position; rated: RatedMove }[] = [];
    const position = { ...job.position, rules: engine.rules };
    let rollouts: Rollouts | undefined;
    for (let iteration = start; iteration < end; iteration++) {
      if ((iteration > start || index >= job.assured) && isReached(limit)) break;
      rollouts ??= new Rollouts(engine, winTable, position, job.candidates[index]);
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
      if (iteration < job.watched) samples.replies.push(replies[0]);
      for (let ply = 0; ply < replies.length; ply++) {
        addMove(plyOf(samples.plies, ply), replies[ply]);
      }
    }
    const chances = open.length > 0 ? await horizon!(open) : [];
    chances.forEach((chance, index) =>
      samples.wins[open[index].at] = plies % 2 ? 1 - chance : chance
    );
    return samples;
  }

  return (job) => Array.fromAsync(job.candidates, (_, index) => sample(job, index));
};
