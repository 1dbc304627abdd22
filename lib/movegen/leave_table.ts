import { allocateBytes } from "../host/shared_memory.ts";
import { MAX_LEAVE_SIZE, type Rack, RACK_SIZE } from "../rules/rack.ts";
import { MAX_LETTERS, type Tile } from "../rules/tiles.ts";
import type { Kernel } from "./kernel.ts";

/** Equities are whole thousandths of a point inside the engine. */
export const POINT = 1000;

const TILE_KINDS = MAX_LETTERS + 1;
const STEP_BYTES = RACK_SIZE * TILE_KINDS * Uint32Array.BYTES_PER_ELEMENT;

/**
 * Every leave's value at its rank (see kernel/multisets.as.ts), so that a look-up is one load.
 * @internal
 */
export interface LeaveTable {
  /** In thousandths, in the engine's memory. */
  readonly values: Int32Array;
  readonly rankSteps: Uint32Array;
}

/** In memory, the steps and then the values. */
export function leaveTableIn({ buffer, byteOffset, length }: Uint8Array): LeaveTable {
  const words = (length - STEP_BYTES) / Int32Array.BYTES_PER_ELEMENT;
  return {
    values: new Int32Array(buffer, byteOffset + STEP_BYTES, words),
    rankSteps: new Uint32Array(buffer, byteOffset, RACK_SIZE * TILE_KINDS),
  };
}

export function bytesOfTable({ values, rankSteps }: LeaveTable): Uint8Array {
  return new Uint8Array(values.buffer, rankSteps.byteOffset, STEP_BYTES + values.byteLength);
}

/** Every leave is worth 0. */
export function newLeaveTable(kernel: Kernel, memory: WebAssembly.Memory): LeaveTable {
  const bytes = kernel.rankCount(MAX_LEAVE_SIZE) * Int32Array.BYTES_PER_ELEMENT;
  const table = leaveTableIn(allocateBytes(memory, STEP_BYTES + bytes));
  table.rankSteps.forEach((_, index, steps) =>
    steps[index] = kernel.rankStep(Math.floor(index / TILE_KINDS), index % TILE_KINDS)
  );
  return table;
}

/** What `tile` adds to the rank of `held` tiles, none of them higher. */
export function rankStep({ rankSteps }: LeaveTable, held: number, tile: Tile): number {
  return rankSteps[held * TILE_KINDS + tile];
}

export function leaveRank(table: LeaveTable, leave: Rack): number {
  let rank = 0;
  for (let held = 0; held < leave.length; held++) rank += rankStep(table, held, leave[held]);
  return rank;
}

/** In points. Nothing kept, or a whole rack, is worth 0. */
export function leaveValue(table: LeaveTable, leave: Rack): number {
  return leave.length > MAX_LEAVE_SIZE ? 0 : table.values[leaveRank(table, leave)] / POINT;
}

/** The rank of the leave with each tile that the set still has `copies` of. */
export function forEachAddition(
  table: LeaveTable,
  leave: Rack,
  counts: readonly number[],
  visit: (tile: Tile, rank: number, copies: number) => void,
): void {
  // The rank of the leave with a gap at `place`, where the new tile belongs.
  let rank = 0;
  for (let at = 0; at < leave.length; at++) rank += rankStep(table, at + 1, leave[at]);
  for (let tile = 0, place = 0; tile < counts.length; tile++) {
    let copies = counts[tile];
    for (; place < leave.length && leave[place] === tile; place++, copies--) {
      rank += rankStep(table, place, tile) - rankStep(table, place + 1, tile);
    }
    if (copies > 0) visit(tile, rank + rankStep(table, place, tile), copies);
  }
}

/** The rank of the rack without each of its tiles in turn. */
export function forEachRemoval(
  table: LeaveTable,
  rack: Rack,
  visit: (tile: Tile, rank: number) => void,
): void {
  let rank = 0;
  for (let at = 1; at < rack.length; at++) rank += rankStep(table, at - 1, rack[at]);
  for (let out = 0; out < rack.length; out++) {
    if (out > 0) {
      rank += rankStep(table, out - 1, rack[out - 1]) - rankStep(table, out - 1, rack[out]);
    }
    visit(rack[out], rank);
  }
}
