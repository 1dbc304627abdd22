// Leave values in about half a megabyte. genesis/engine/parts.c reads them, by the same sums.
import { clamp, sum } from "../base/numbers.ts";
import { forEachLeave, type Klv, leaveGraph } from "../lexicon/klv.ts";
import type { Engine } from "../movegen/engine.ts";
import { forEachRemoval, leaveRank, leaveValue } from "../movegen/leave_table.ts";
import { MAX_LEAVE_SIZE, type Rack } from "../rules/rack.ts";
import type { TileSet } from "../rules/tiles.ts";
import { EIGHTHS, LEVELS, LONGEST_EXACT_LEAVE } from "./pack_layout.ts";

const FITTING_ROUNDS = 30;

/** Keeps every sum of the ROM's within 16 bits. */
const MAX_EIGHTHS = 200 * EIGHTHS;

export interface PackedLeaves {
  /** By tile, then tiles held before it, then its copies, eight of each: what they add to a rank. */
  readonly rankSteps: readonly number[];
  /** By size: a word for each leave, or four bits. */
  readonly tables: readonly Uint16Array[];
  /** For leaves of five tiles, then six: what each code adds to the guess. */
  readonly levels: readonly number[];
  /** The values as the ROM works them out. */
  readonly decoded: Klv;
}

/** Ranks leaves of one size with no gaps, leaving out those that the set has too few tiles for. */
function rankStepsOf({ counts }: TileSet): { steps: number[]; totals: number[] } {
  const steps: number[] = [];
  let totals = [1, ...new Array(15).fill(0)];
  for (const count of counts) {
    const waysWith = (size: number, fewerThan: number): number =>
      sum(totals.slice(Math.max(0, size - fewerThan + 1), size + 1));
    for (let at = 0; at < 64; at++) steps.push(waysWith((at >> 3) + (at & 7), at & 7));
    totals = totals.map((_, size) => waysWith(size, count + 1));
  }
  return { steps, totals };
}

function denseRank(steps: readonly number[], leave: Rack): number {
  let rank = 0;
  for (let held = 0, copies = 1; held < leave.length; held += copies) {
    copies = leave.lastIndexOf(leave[held]) - held + 1;
    rank += steps[(leave[held] * 8 + held) * 8 + copies];
  }
  return rank;
}

function nearest(levels: readonly number[], value: number): number {
  let best = 0;
  for (let at = 1; at < LEVELS; at++) {
    if (Math.abs(levels[at] - value) < Math.abs(levels[best] - value)) best = at;
  }
  return best;
}

/** Lloyd's method: each level moves to the mean of the errors that are nearest to it. */
function fitLevels(errors: Int16Array): number[] {
  const counts = new Map<number, number>();
  for (const error of errors) counts.set(error, (counts.get(error) ?? 0) + 1);
  const sorted = errors.toSorted();
  const [low, high] = [0.002, 0.998].map((share) => sorted[Math.floor(share * sorted.length)] ?? 0);
  let levels = Array.from({ length: LEVELS }, (_, at) => low + (high - low) * at / (LEVELS - 1));
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const groups = Map.groupBy(counts, ([error]) => nearest(levels, error));
    levels = levels.map((level, at) => {
      const group = groups.get(at);
      return group
        ? sum(group.map(([error, count]) => error * count)) / sum(group.map(([, count]) => count))
        : level;
    });
  }
  return levels.map(Math.round);
}

export function packLeaves({ leaves, rules: { tiles } }: Engine): PackedLeaves {
  const { steps, totals } = rankStepsOf(tiles);
  const graph = leaveGraph(tiles);
  const decoded = new Int16Array(leaves.values.length);
  const tables = [Uint16Array.of(0)];
  const levels: number[] = [];
  const forEachOfSize = (size: number, visit: (leave: Rack, rank: number) => void): void =>
    forEachLeave(graph, (leave) => leave.length === size && visit(leave, denseRank(steps, leave)));
  const eighthsOf = (leave: Rack): number =>
    clamp(Math.round(EIGHTHS * leaveValue(leaves, leave)), -MAX_EIGHTHS, MAX_EIGHTHS);
  for (let size = 1; size <= MAX_LEAVE_SIZE; size++) {
    if (size <= LONGEST_EXACT_LEAVE) {
      const table = tables[size] = new Uint16Array(totals[size]);
      forEachOfSize(
        size,
        (leave, rank) => table[rank] = decoded[leaveRank(leaves, leave)] = eighthsOf(leave),
      );
      continue;
    }
    const errors = new Int16Array(totals[size]);
    forEachOfSize(size, (leave, rank) => {
      let parts = 0;
      forEachRemoval(leaves, leave, (_, part) => parts += decoded[part]);
      const guess = decoded[leaveRank(leaves, leave)] = size === 5 ? parts >> 2 : parts * 13 >> 6;
      errors[rank] = eighthsOf(leave) - guess;
    });
    const fitted = fitLevels(errors);
    const table = tables[size] = new Uint16Array(Math.ceil(totals[size] / 4));
    forEachOfSize(size, (leave, rank) => {
      const code = nearest(fitted, errors[rank]);
      table[rank >> 2] |= code << 4 * (rank & 3);
      decoded[leaveRank(leaves, leave)] += fitted[code];
    });
    levels.push(...fitted);
  }
  const values: number[] = [];
  forEachLeave(graph, (leave) => values.push(decoded[leaveRank(leaves, leave)] / EIGHTHS));
  return {
    rankSteps: steps,
    tables,
    levels,
    decoded: { graph, values: Float32Array.from(values) },
  };
}
