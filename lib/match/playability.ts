// Playability: how often a set of letters is the best static play, in games of such plays.
import { type Batch, batches } from "../base/numbers.ts";
import type { Reporter } from "../base/reporter.ts";
import { Pool } from "../host/pool.ts";
import type { PlayCounts } from "../lexicon/alphagrams.ts";
import type { PlayabilitySetup } from "./playability_worker.ts";

const GAMES_A_JOB = 100;

export async function countPlays(
  setup: PlayabilitySetup,
  games: number,
  threads: number,
  reporter: Reporter,
): Promise<PlayCounts> {
  const worker = new URL("./playability_worker.ts", import.meta.url);
  using pool = new Pool<PlayabilitySetup, Batch, string[]>(worker, setup, threads);
  const counts = new Map<string, number>();
  let done = 0;
  for await (const keys of pool.map(batches(0, games, GAMES_A_JOB))) {
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    reporter.progress("Playing", done += GAMES_A_JOB, games);
  }
  return counts;
}
