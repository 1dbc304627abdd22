import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { copyBoard } from "../../rules/board.ts";
import type { Position } from "../../rules/position.ts";
import { isReached, type Limit } from "../limit.ts";
import type { Beliefs } from "./deal.ts";
import { addRollout, noSamples, type SimSamples } from "./samples.ts";
import { SiblingRollouts } from "./sibling_rollouts.ts";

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

/** A rollout that the horizon has yet to judge. */
interface OpenEnd {
  /** Its place in the samples. */
  readonly at: number;
  readonly position: Position;
  readonly rated: RatedMove;
}

/** Each candidate's samples are fewer than were asked for, or none, once the limit is reached. */
export const startWorker: StartWorker<SimSetup, SimJob, SimSamples[]> = async (setup) => {
  const { engine, winTable, horizon: source } = setup;
  const horizon: Horizon | undefined = source &&
    await (await import(source.module)).openHorizon(source.setup, engine);

  return async (job) => {
    const { candidates, plies, seed, beliefs, start, end, limit, assured } = job;
    const samples = candidates.map(noSamples);
    const open = candidates.map((): OpenEnd[] => []);
    const position = { ...job.position, rules: engine.rules };
    let rollouts: SiblingRollouts | undefined;
    for (let iteration = start; iteration < end; iteration++) {
      const owed = iteration === start ? assured : 0;
      if (owed <= 0 && isReached(limit)) break;
      rollouts ??= new SiblingRollouts(engine, winTable, position, candidates);
      const play = rollouts.deal(plies, new Random(seed, iteration), beliefs);
      for (let index = 0; index < candidates.length; index++) {
        if (index >= owed && isReached(limit)) break;
        const result = play(index);
        addRollout(samples[index], result, iteration < job.watched);
        if (!horizon || !result.last) continue;
        open[index].push({
          at: iteration - start,
          position: { ...result.last, board: copyBoard(result.last.board) },
          rated: result.replies.at(-1)!,
        });
      }
    }
    for (const [index, ends] of open.entries()) {
      const chances = ends.length > 0 ? await horizon!(ends) : [];
      chances.forEach((chance, end) =>
        samples[index].wins[ends[end].at] = plies % 2 ? 1 - chance : chance
      );
    }
    return samples;
  };
};
