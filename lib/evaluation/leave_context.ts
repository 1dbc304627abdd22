// What a leave can become with the tiles that are really left to draw.
import { MAX_LEAVE_SIZE } from "../lexicon/klv.ts";
import type { Engine } from "../movegen/engine.ts";
import { leaveRank, listAdditions, POINT } from "../movegen/leave_table.ts";
import { playableTable } from "../movegen/word_map.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { BLANK, MAX_LETTERS } from "../rules/tiles.ts";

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
  readonly #ranks = new Int32Array(MAX_LETTERS + 1);
  readonly #copies = new Int32Array(MAX_LETTERS + 1);
  readonly #values = new Int32Array(MAX_LETTERS + 1);
  readonly #completions = new Int32Array(MAX_LETTERS + 1);

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#playable = playableTable(engine);
  }

  /** `shares` is, by tile, its share of the pool. */
  contextOf(leave: Rack, shares: Float64Array): LeaveContext {
    const { leaves, rules: { tiles } } = this.#engine;
    let bingoChance = 0;
    if (leave.length === RACK_SIZE - 1) {
      bingoChance = completionChance(this.#playable[leaveRank(leaves, leave)], shares);
    }
    if (leave.length >= MAX_LEAVE_SIZE) return { poolGain: 0, poolSpread: 0, bingoChance };
    const [ranks, copies] = [this.#ranks, this.#copies];
    listAdditions(leaves, leave, tiles.counts, ranks, copies);
    // With no branch between them, the loads that miss the cache are waited for together.
    const values = this.#values, completions = this.#completions;
    for (let tile = 0; tile < shares.length; tile++) values[tile] = leaves.values[ranks[tile]];
    const needsTwo = leave.length === RACK_SIZE - 2;
    for (let tile = 0; needsTwo && tile < shares.length; tile++) {
      completions[tile] = this.#playable[ranks[tile]];
    }
    let poolMean = 0, poolSquares = 0, bagMean = 0;
    for (let tile = 0; tile < shares.length; tile++) {
      if (copies[tile] <= 0) continue;
      const value = values[tile] / POINT;
      bagMean += value * copies[tile] / (tiles.total - leave.length);
      poolMean += value * shares[tile];
      poolSquares += value * value * shares[tile];
    }
    for (let tile = 0; needsTwo && tile < shares.length; tile++) {
      if (copies[tile] <= 0 || shares[tile] === 0) continue;
      bingoChance += shares[tile] * completionChance(completions[tile], shares);
    }
    const poolSpread = Math.sqrt(Math.max(0, poolSquares - poolMean ** 2));
    return { poolGain: poolMean - bagMean, poolSpread, bingoChance };
  }
}

/** The chance of drawing one of these letters, or a blank for it. */
function completionChance(letters: number, shares: Float64Array): number {
  let chance = letters === 0 ? 0 : shares[BLANK];
  for (; letters !== 0; letters &= letters - 1) {
    chance += shares[32 - Math.clz32(letters & -letters)];
  }
  return chance;
}
