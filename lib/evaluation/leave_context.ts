// What a leave can become with the tiles that are really left to draw.
import { MAX_LEAVE_SIZE } from "../lexicon/klv.ts";
import type { Engine } from "../movegen/engine.ts";
import { forEachAddition, leaveRank, POINT } from "../movegen/leave_table.ts";
import { playableTable } from "../movegen/word_map.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { BLANK } from "../rules/tiles.ts";

export interface LeaveContext {
  /** How much better one tile from the pool suits the leave than one from a full bag. */
  readonly poolGain: number;
  /** How far that tile's worth varies. */
  readonly poolSpread: number;
  /** With five or six tiles kept, the chance of drawing to a seven-letter word. */
  readonly bingoChance: number;
}

export class LeaveReader {
  readonly #engine: Engine;
  readonly #playable: Uint32Array;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#playable = playableTable(engine);
  }

  /** `shares` is, by tile, its share of the pool. */
  contextOf(leave: Rack, shares: readonly number[]): LeaveContext {
    const { leaves, rules: { tiles } } = this.#engine;
    let [poolMean, poolSquares, bagMean, bingoChance] = [0, 0, 0, 0];
    if (leave.length === RACK_SIZE - 1) {
      bingoChance = this.#completionChance(leaveRank(leaves, leave), shares);
    }
    if (leave.length >= MAX_LEAVE_SIZE) return { poolGain: 0, poolSpread: 0, bingoChance };
    forEachAddition(leaves, leave, tiles.counts, (tile, rank, copies) => {
      const value = leaves.values[rank] / POINT;
      bagMean += value * copies / (tiles.total - leave.length);
      poolMean += value * shares[tile];
      poolSquares += value * value * shares[tile];
      if (leave.length !== RACK_SIZE - 2 || shares[tile] === 0) return;
      bingoChance += shares[tile] * this.#completionChance(rank, shares);
    });
    const poolSpread = Math.sqrt(Math.max(0, poolSquares - poolMean ** 2));
    return { poolGain: poolMean - bagMean, poolSpread, bingoChance };
  }

  #completionChance(rank: number, shares: readonly number[]): number {
    let letters = this.#playable[rank];
    let chance = letters === 0 ? 0 : shares[BLANK];
    for (; letters !== 0; letters &= letters - 1) {
      chance += shares[32 - Math.clz32(letters & -letters)];
    }
    return chance;
  }
}
