import type { Reporter } from "../base/reporter.ts";
import { allocate, share } from "../host/shared_memory.ts";
import { type Klv, MAX_LEAVE_SIZE } from "../lexicon/klv.ts";
import { coversLeaves } from "../lexicon/leave_cover.ts";
import { formatRack, type Rack, RACK_SIZE } from "../rules/rack.ts";
import { MAX_LETTERS, type Tile, type TileSet } from "../rules/tiles.ts";
import type { Kernel, KernelGround } from "./kernel.ts";

/** Equities are whole thousandths of a point inside the engine. */
export const POINT = 1000;

const TILE_KINDS = MAX_LETTERS + 1;

/**
 * Every leave's value at its rank (see kernel/multisets.as.ts), so that a look-up is one load.
 * @internal
 */
export interface LeaveTable {
  /** In thousandths, in the engine's memory. */
  readonly values: Int32Array;
  readonly rankSteps: Uint32Array;
}

/** Marks a leave that has no value yet. */
const MISSING = -(2 ** 31);

export function leaveTableAt(
  kernel: Kernel,
  memory: WebAssembly.Memory,
  address: number,
): LeaveTable {
  return {
    values: new Int32Array(memory.buffer, address, kernel.rankCount(MAX_LEAVE_SIZE)),
    rankSteps: Uint32Array.from(
      { length: RACK_SIZE * TILE_KINDS },
      (_, index) => kernel.rankStep(Math.floor(index / TILE_KINDS), index % TILE_KINDS),
    ),
  };
}

export function makeLeaveTable(
  kernel: Kernel,
  { memory, rules: { tiles } }: KernelGround,
  klv: Klv | undefined,
  reporter: Reporter,
): LeaveTable {
  const address = allocate(memory, kernel.rankCount(MAX_LEAVE_SIZE) * Int32Array.BYTES_PER_ELEMENT);
  const table = leaveTableAt(kernel, memory, address);
  if (!klv) return table;
  const hasGaps = !coversLeaves(klv, tiles);
  if (hasGaps) table.values.fill(MISSING, 1);
  const [graph, values] = [klv.graph, klv.values].map((part) => share(memory, part).byteOffset);
  kernel.fillLeaveTable(address, graph, values);
  if (hasGaps) {
    const { missing, example } = estimateMissing(table, tiles);
    reporter.warn(
      `The leave values lack ${missing} leaves of the ${tiles.name} tiles, such as ` +
        `${formatRack(tiles, example)}; each is estimated from its parts`,
    );
  }
  return table;
}

/** Fills the gaps, shortest leaves first, so that the parts of each have their values. */
function estimateMissing(
  table: LeaveTable,
  { counts }: TileSet,
): { missing: number; example: Rack } {
  const { values } = table;
  const leave: Tile[] = [];
  let missing = 0;
  let example: Rack | undefined;
  const extend = (rank: number, first: Tile, copies: number, room: number): void => {
    for (let tile = first; tile < counts.length; tile++) {
      const left = tile === first ? copies : counts[tile];
      const longer = rank + rankStep(table, leave.length, tile);
      if (left === 0 || (room === 1 && values[longer] !== MISSING)) continue;
      leave.push(tile);
      if (room > 1) extend(longer, tile, left - 1, room - 1);
      else {
        values[longer] = valueFromParts(table, leave);
        example ??= [...leave];
        missing++;
      }
      leave.pop();
    }
  };
  for (let size = 1; size <= MAX_LEAVE_SIZE; size++) extend(0, 0, counts[0], size);
  // The rest are leaves that the tile set does not allow.
  for (let rank = 0; rank < values.length; rank++) if (values[rank] === MISSING) values[rank] = 0;
  return { missing, example: example! };
}

/**
 * A tile is taken to add to the leave what it adds to the same leave less one other tile, on
 * average over all pairs of tiles. A lone tile has no parts, and is neutral.
 */
function valueFromParts(table: LeaveTable, leave: Rack): number {
  const without = (a: number, b: number): number => {
    let rank = 0;
    for (let at = 0, held = 0; at < leave.length; at++) {
      if (at !== a && at !== b) rank += rankStep(table, held++, leave[at]);
    }
    return table.values[rank];
  };
  let sum = 0;
  for (let a = 0; a < leave.length; a++) {
    sum += (leave.length - 1) * without(a, a);
    for (let b = 0; b < a; b++) sum -= without(a, b);
  }
  const pairs = leave.length * (leave.length - 1) / 2;
  return pairs === 0 ? 0 : Math.round(sum / pairs);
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
