// A file of leaves as an engine's table. Unpacking, checking and ranking one takes a quarter of a
// short command's time, so the cache keeps the finished table.
import { checksum } from "../base/checksum.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { readCache, writeCache } from "../host/cache.ts";
import { fingerprintOf } from "../host/checksum.ts";
import { allocateBytes } from "../host/shared_memory.ts";
import { MAX_KLV_BYTES, openKlv } from "../lexicon/klv.ts";
import { coversLeaves } from "../lexicon/leave_cover.ts";
import type { Kernel, KernelGround } from "./kernel.ts";
import { type LeaveTable, leaveTableAt, makeLeaveTable } from "./leave_table.ts";

/** Part of the cache key. Raise it when the same file would give another table. */
const TABLE_VERSION = 1;

export async function openLeaveTable(
  kernel: Kernel,
  ground: KernelGround,
  path: string,
  reporter: Reporter,
): Promise<LeaveTable> {
  const { memory, rules: { tiles } } = ground;
  // A pipe has none, since it can be read only once.
  const file = await fingerprintOf(path, MAX_KLV_BYTES);
  const name = file && ["leaves", TABLE_VERSION, file, checksum(`${tiles.counts}`)].join("-");
  const stored = name && await readCache(name, (length) => allocateBytes(memory, length));
  if (stored) return leaveTableAt(kernel, memory, stored.byteOffset);
  const klv = await openKlv(path, tiles);
  const table = makeLeaveTable(kernel, ground, klv, reporter);
  // A table with gaps is made afresh, so that its warning is given each time.
  if (name && coversLeaves(klv, tiles)) {
    const { buffer, byteOffset, byteLength } = table.values;
    await writeCache(name, new Uint8Array(buffer, byteOffset, byteLength), SILENT);
  }
  return table;
}
