// What each full rack is worth, and from that each leave: the mean over the racks that it draws to.
import { forEachLeave, type Klv, leaveGraph } from "../../lexicon/klv.ts";
import {
  forEachAddition,
  forEachRemoval,
  leaveRank,
  type LeaveTable,
  POINT,
  rankStep,
} from "../../movegen/leave_table.ts";
import { MAX_LEAVE_SIZE, RACK_SIZE } from "../../rules/rack.ts";
import type { Tile, TileSet } from "../../rules/tiles.ts";
import { RACKS_A_BOARD, type RackSamples } from "./sample_worker.ts";

/** What a rack's parts say of it counts as this many samples. */
const PRIOR_WEIGHT = 0.4;

/** Parts and wholes inform each other, so they are solved in turn. */
const SOLVING_ROUNDS = 2;

export class RackValues {
  /** By rank: the values of leaves and of full racks, over that of the empty leave. */
  readonly values: Float32Array;
  readonly sums: Float32Array;
  readonly weights: Float32Array;
  readonly #tiles: TileSet;
  readonly #table: LeaveTable;

  constructor(tiles: TileSet, table: LeaveTable, stored?: readonly Float32Array[]) {
    const ranks = 1 + leaveRank(table, new Array(RACK_SIZE).fill(tiles.letters.length - 1));
    [this.values, this.sums, this.weights] = stored ?? [0, 1, 2].map(() => new Float32Array(ranks));
    this.#tiles = tiles;
    this.#table = table;
  }

  /** Starts from the table's own values. */
  adoptLeaves(): void {
    this.#table.values.forEach((value, rank) => this.values[rank] = value / POINT);
    this.#forEachRack(RACK_SIZE, (rack, rank) => this.values[rank] = this.#valueByParts(rack));
  }

  /** Each equity counts over what its board gave the other racks, beyond their known worth. */
  add({ ranks, equities }: RackSamples): void {
    for (let first = 0; first < ranks.length; first += RACKS_A_BOARD) {
      let surplus = 0;
      const end = first + RACKS_A_BOARD;
      for (let at = first; at < end; at++) surplus += equities[at] - this.values[ranks[at]];
      for (let at = first; at < end; at++) {
        const others = surplus - (equities[at] - this.values[ranks[at]]);
        this.sums[ranks[at]] += equities[at] - others / (RACKS_A_BOARD - 1);
        this.weights[ranks[at]]++;
      }
    }
  }

  /** Samples that were made with older leaves count for less. */
  fade(factor: number): void {
    for (let rank = 0; rank < this.sums.length; rank++) {
      this.sums[rank] *= factor;
      this.weights[rank] *= factor;
    }
  }

  solve(): void {
    const { values, sums, weights } = this;
    for (let round = 0; round < SOLVING_ROUNDS; round++) {
      this.#forEachRack(RACK_SIZE, (rack, rank) => {
        values[rank] = (sums[rank] + PRIOR_WEIGHT * this.#valueByParts(rack)) /
          (weights[rank] + PRIOR_WEIGHT);
      });
      for (let size = MAX_LEAVE_SIZE; size >= 0; size--) {
        this.#forEachRack(size, (leave, rank) => values[rank] = this.#meanAfterDraw(leave));
      }
      const [level] = values;
      for (let rank = 0; rank < values.length; rank++) {
        values[rank] -= level;
        sums[rank] -= level * weights[rank];
      }
    }
  }

  /** With each value a whole number of `step`s. */
  klv(step: number): Klv {
    const graph = leaveGraph(this.#tiles);
    const values: number[] = [];
    forEachLeave(graph, (leave) => {
      values.push(Math.round(this.values[leaveRank(this.#table, leave)] / step) * step);
    });
    return { graph, values: Float32Array.from(values) };
  }

  /** The mean, over its tiles, of that tile alone plus the rest without it. */
  #valueByParts(rack: readonly Tile[]): number {
    let sum = 0;
    forEachRemoval(this.#table, rack, (tile, rank) => {
      sum += this.values[rank] + this.values[rankStep(this.#table, 0, tile)];
    });
    return sum / RACK_SIZE;
  }

  #meanAfterDraw(leave: readonly Tile[]): number {
    const { counts, total } = this.#tiles;
    let sum = 0;
    forEachAddition(
      this.#table,
      leave,
      counts,
      (_, rank, copies) => sum += copies * this.values[rank],
    );
    return sum / (total - leave.length);
  }

  /** Every rack of this size that the tile set allows. `rack` is reused. */
  #forEachRack(size: number, visit: (rack: readonly Tile[], rank: number) => void): void {
    const { counts } = this.#tiles;
    const rack = new Array<Tile>(size).fill(0);
    const extend = (held: number, rank: number, from: Tile, copies: number): void => {
      if (held === size) return visit(rack, rank);
      for (let tile = from; tile < counts.length; tile++, copies = 0) {
        if (copies >= counts[tile]) continue;
        rack[held] = tile;
        extend(held + 1, rank + rankStep(this.#table, held, tile), tile, copies + 1);
      }
    };
    extend(0, 0, 0, 0);
  }
}
