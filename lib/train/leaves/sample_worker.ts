// Self-play that, at each position, also finds the best equity of many other racks.
import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf } from "../../movegen/generator.ts";
import { leaveRank } from "../../movegen/leave_table.ts";
import { Game } from "../../rules/game.ts";
import { unseenCounts } from "../../rules/position.ts";
import { insertTile, type Rack, RACK_SIZE } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";

/** Racks on one board share the work on that board, and its good or bad luck cancels among them. */
export const RACKS_A_BOARD = 24;

/** Below 1, rare tiles come up more often than in play, which evens out the error over racks. */
const TEMPERING = 0.7;
const TEMPERED = Array.from({ length: 100 }, (_, count) => count ** TEMPERING);

export interface SampleSetup {
  readonly engine: Engine;
  readonly seed: number;
}

export interface SampleJob extends Batch {
  readonly generation: number;
}

/** `RACKS_A_BOARD` entries for each board. */
export interface RackSamples {
  readonly ranks: Uint32Array;
  readonly equities: Float32Array;
}

function drawRack(counts: readonly number[], random: Random): Rack {
  const left = counts.slice();
  const weights = left.map((count) => TEMPERED[count]);
  const rack: Tile[] = [];
  while (rack.length < RACK_SIZE) {
    const tile = random.weighted(weights);
    if (left[tile] === 0) continue;
    weights[tile] = TEMPERED[--left[tile]];
    insertTile(rack, tile);
  }
  return rack;
}

export const startWorker: StartWorker<SampleSetup, SampleJob, RackSamples> = ({ engine, seed }) => {
  const generator = generatorOf(engine);
  return ({ generation, start, end }) => {
    const [ranks, equities]: number[][] = [[], []];
    for (let index = start; index < end; index++) {
      const random = new Random(seed, generation, index);
      const game = new Game(engine.rules, random);
      while (game.bag.length > 0 && game.end === "unfinished") {
        const position = game.position();
        const offBoard = unseenCounts({ ...position, rack: [] });
        for (let count = 0; count < RACKS_A_BOARD; count++) {
          const rack = drawRack(offBoard, random);
          const { move, equity } = generator.best({ ...position, rack });
          ranks.push(leaveRank(engine.leaves, rack));
          equities.push(move.kind === "pass" ? 0 : equity);
        }
        game.apply(generator.best(position).move);
      }
    }
    return { ranks: Uint32Array.from(ranks), equities: Float32Array.from(equities) };
  };
};
