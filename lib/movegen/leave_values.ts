// Fills an engine's table of leaves with the values of a .klv2, and estimates any that it lacks.
import { type Reporter, SILENT } from "../base/reporter.ts";
import { writeCache } from "../host/cache.ts";
import { share } from "../host/shared_memory.ts";
import { type Klv, openKlv } from "../lexicon/klv.ts";
import { coversLeaves } from "../lexicon/leave_cover.ts";
import { formatRack, MAX_LEAVE_SIZE, type Rack } from "../rules/rack.ts";
import type { Tile, TileSet } from "../rules/tiles.ts";
import { type GeneratorGround, startKernel } from "./kernel.ts";
import { bytesOfTable, type LeaveTable, newLeaveTable, rankStep } from "./leave_table.ts";

/** Marks a leave that has no value yet. */
const MISSING = -(2 ** 31);

/** The cache keeps it as `entry`, unless it has gaps: their warning must be given each time. */
export async function readLeaveTable(
  ground: GeneratorGround,
  path: string,
  entry: string | undefined,
  reporter: Reporter,
): Promise<LeaveTable> {
  const klv = await openKlv(path, ground.rules.tiles);
  const hasGaps = !coversLeaves(klv, ground.rules.tiles);
  const table = filledTable(ground, klv, hasGaps, reporter);
  if (entry && !hasGaps) await writeCache(entry, bytesOfTable(table), SILENT);
  return table;
}

export function makeLeaveTable(
  ground: GeneratorGround,
  klv: Klv | undefined,
  reporter: Reporter,
): LeaveTable {
  return klv
    ? filledTable(ground, klv, !coversLeaves(klv, ground.rules.tiles), reporter)
    : newLeaveTable(startKernel(ground.kernel, ground), ground.memory);
}

function filledTable(
  ground: GeneratorGround,
  klv: Klv,
  hasGaps: boolean,
  reporter: Reporter,
): LeaveTable {
  const { memory, rules: { tiles } } = ground;
  const kernel = startKernel(ground.kernel, ground);
  const table = newLeaveTable(kernel, memory);
  if (hasGaps) table.values.fill(MISSING, 1);
  const [graph, values] = [klv.graph, klv.values].map((part) => share(memory, part).byteOffset);
  kernel.fillLeaveTable(table.values.byteOffset, graph, values);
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
