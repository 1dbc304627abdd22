// A file of leaves as an engine's table. Unpacking, checking and ranking one takes a quarter of a
// short command's time, so the cache keeps the finished table.
import { checksum } from "../base/checksum.ts";
import type { Reporter } from "../base/reporter.ts";
import { factOfFile, readCache } from "../host/cache.ts";
import { fingerprintOf } from "../host/checksum.ts";
import { allocateBytes } from "../host/shared_memory.ts";
import { MAX_KLV_BYTES } from "../lexicon/leaves.ts";
import type { GeneratorGround } from "./kernel.ts";
import { type LeaveTable, leaveTableIn } from "./leave_table.ts";

/** Part of the cache key. Raise it when the same file would give another table. */
const TABLE_VERSION = 2;

export async function openLeaveTable(
  ground: GeneratorGround,
  path: string,
  reporter: Reporter,
): Promise<LeaveTable> {
  const { memory, rules: { tiles } } = ground;
  // A pipe has none, since it can be read only once.
  const file = await factOfFile(path, "fingerprint", () => fingerprintOf(path, MAX_KLV_BYTES));
  const name = file && ["leaves", TABLE_VERSION, file, checksum(`${tiles.counts}`)].join("-");
  const stored = name && await readCache(name, (length) => allocateBytes(memory, length));
  if (stored) return leaveTableIn(stored);
  const { readLeaveTable }: typeof import("./leave_values.ts") = await import(
    new URL("./leave_values.ts", import.meta.url).href
  );
  return await readLeaveTable(ground, path, name, reporter);
}
