// A run's games: each generation is a few shards, and each shard one file.
import { InputError } from "../../base/errors.ts";
import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { Reporter } from "../../base/reporter.ts";
import { batchPath } from "../../formats/slog/batches.ts";
import { SlogWriter } from "../../formats/slog/file.ts";
import { writeFile } from "../../host/files.ts";
import type { Match } from "../../match/match.ts";
import { type PlayedBatch, playGames, shardOf } from "../../match/selfplay.ts";
import type { RunFolder } from "../run_folder.ts";
import { readRecordFile, readSlogFile, type StoredGame } from "./stored_games.ts";

const ATTEMPTS = 4;

export interface Shard {
  /** From 0. */
  readonly index: number;
  readonly range: Batch;
  readonly seed: number;
  readonly folder: string;
  readonly path: string;
  /** Or else JSON lines. */
  readonly isSlog: boolean;
}

/** Tries to bring these shards' files into being, here or elsewhere. */
export type ShardPlayer = (shards: readonly Shard[]) => Promise<void>;

export function playShardsHere(
  match: Omit<Match, "seed">,
  threads: number,
  reporter: Reporter,
): ShardPlayer {
  async function* play({ seed, range, isSlog }: Shard, total: number): AsyncGenerator<PlayedBatch> {
    const setup = { match: { ...match, seed }, products: { slog: isSlog, records: !isSlog } };
    for await (const batch of playGames(setup, range, threads)) {
      yield batch;
      reporter.progress("Playing", batch.end, total);
    }
  }
  return async (shards) => {
    for (const shard of shards) {
      await store(shard, play(shard, shards.at(-1)!.range.end));
    }
  };
}

async function store({ path, isSlog }: Shard, played: AsyncIterable<PlayedBatch>): Promise<void> {
  if (isSlog) {
    const writer = new SlogWriter(path);
    for await (const { slog } of played) for (const { game } of slog) writer.add(game);
    return await writer.finish();
  }
  const lines = await Array.fromAsync(played, ({ records }) => records);
  await writeFile(path, ReadableStream.from(lines));
}

export interface GenerationPlan {
  readonly folder: RunFolder;
  readonly seed: number;
  readonly games: number;
  readonly shards: number;
  /** Whether .slog can hold games of these rules. */
  readonly isSlog: boolean;
  readonly play: ShardPlayer;
  readonly reporter: Reporter;
}

/** Plays whichever shards are missing or damaged. The games do not depend on how they are sharded. */
export async function gamesOfGeneration(
  plan: GenerationPlan,
  generation: number,
): Promise<StoredGame[]> {
  const { isSlog } = plan;
  const seed = new Random(plan.seed, generation).uint32();
  const folder = plan.folder.file("games", `${generation}`);
  const shards = Array.from({ length: plan.shards }, (_, index) => {
    const range = shardOf(plan.games, false, index, plan.shards);
    const path = batchPath(folder, seed, range.start).replace(/slog$/, isSlog ? "slog" : "jsonl");
    return { index, range, seed, folder, path, isSlog };
  }).filter(({ range }) => range.end > range.start);
  const found = new Map<Shard, StoredGame[]>();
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

async function readShard({ path, range, isSlog }: Shard): Promise<StoredGame[] | undefined> {
  try {
    const games = await (isSlog ? readSlogFile : readRecordFile)(path);
    // One that was interrupted is whole, but short.
    return games.length === range.end - range.start ? games : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
