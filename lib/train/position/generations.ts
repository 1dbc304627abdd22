// A run's games: each generation is a few shards, and each shard one .slog file.
import { ByteSource } from "../../base/byte_source.ts";
import { InputError } from "../../base/errors.ts";
import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { Reporter } from "../../base/reporter.ts";
import { batchPath } from "../../formats/slog/batches.ts";
import type { SlogGame } from "../../formats/slog/encode.ts";
import { readSlog, SlogWriter } from "../../formats/slog/file.ts";
import { readFile } from "../../host/files.ts";
import type { Match } from "../../match/match.ts";
import { playGames, shardOf } from "../../match/selfplay.ts";
import type { RunFolder } from "../run_folder.ts";

const MAX_SHARD_BYTES = 2 ** 30;
const ATTEMPTS = 4;

export interface Shard {
  /** From 0. */
  readonly index: number;
  readonly range: Batch;
  readonly seed: number;
  readonly folder: string;
  readonly path: string;
}

/** Tries to bring these shards' files into being, here or elsewhere. */
export type ShardPlayer = (shards: readonly Shard[]) => Promise<void>;

export function playShardsHere(
  match: Omit<Match, "seed">,
  threads: number,
  reporter: Reporter,
): ShardPlayer {
  return async (shards) => {
    for (const { seed, range, path } of shards) {
      const writer = new SlogWriter(path);
      for await (
        const batch of playGames(
          { match: { ...match, seed }, products: { slog: true } },
          range,
          threads,
        )
      ) {
        for (const { game } of batch.slog) writer.add(game);
        reporter.progress("Playing", batch.end, shards.at(-1)!.range.end);
      }
      await writer.finish();
    }
  };
}

export interface GenerationPlan {
  readonly folder: RunFolder;
  readonly seed: number;
  readonly games: number;
  readonly shards: number;
  readonly play: ShardPlayer;
  readonly reporter: Reporter;
}

/** Plays whichever shards are missing or damaged. The games do not depend on how they are sharded. */
export async function gamesOfGeneration(
  plan: GenerationPlan,
  generation: number,
): Promise<SlogGame[]> {
  const seed = new Random(plan.seed, generation).uint32();
  const folder = plan.folder.file("games", `${generation}`);
  const shards = Array.from({ length: plan.shards }, (_, index) => {
    const range = shardOf(plan.games, false, index, plan.shards);
    return { index, range, seed, folder, path: batchPath(folder, seed, range.start) };
  }).filter(({ range }) => range.end > range.start);
  const found = new Map<Shard, SlogGame[]>();
  for (let attempt = 0;; attempt++) {
    for (const shard of shards.filter((shard) => !found.has(shard))) {
      const games = await readShard(shard);
      if (games) found.set(shard, games);
    }
    const missing = shards.filter((shard) => !found.has(shard));
    if (missing.length === 0) return shards.flatMap((shard) => found.get(shard)!);
    const names = `${missing.length} of generation ${generation}'s shards`;
    if (attempt === ATTEMPTS) {
      throw new InputError(`${names} are still missing after ${ATTEMPTS} attempts`);
    }
    if (attempt > 0) plan.reporter.warn(`Playing ${names} again`);
    await plan.play(missing);
  }
}

async function readShard({ path, range }: Shard): Promise<SlogGame[] | undefined> {
  try {
    const games = await Array.fromAsync(
      readSlog(new ByteSource([await readFile(path, MAX_SHARD_BYTES)])),
    );
    // One that was interrupted is whole, but short.
    return games.length === range.end - range.start ? games : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
