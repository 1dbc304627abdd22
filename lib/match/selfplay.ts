// Plays a range of a match's games on a pool of threads, and hands them back in order.
import { type Batch, clamp } from "../base/numbers.ts";
import type { SlogGame } from "../formats/slog/encode.ts";
import { letEventsIn } from "../host/event_loop.ts";
import { heapKeeper } from "../host/heap.ts";
import { Pool } from "../host/pool.ts";
import type { Match } from "./match.ts";
import { Stats, type StatsRecord } from "./stats.ts";

/** What to make of each game. The threads do it, so that it scales with them. */
export interface Products {
  records?: boolean;
  stats?: boolean;
  slog?: boolean;
  gcg?: boolean;
}

export interface SelfplaySetup {
  readonly match: Match;
  readonly products: Products;
}

export interface PlayedBatch extends Batch {
  /** JSON lines. */
  readonly records: Uint8Array<ArrayBuffer>;
  readonly stats: StatsRecord;
  /** Without the games that have no turn fit for training. */
  readonly slog: readonly { index: number; game: SlogGame }[];
  readonly gcg: readonly { id: string; text: string }[];
  readonly milliseconds: number;
  /** A model rated these games' moves together, so it gains from more games at once. */
  readonly isGathered: boolean;
}

/** Long enough to dwarf a message between threads, and short enough to show progress. */
const BATCH_MILLISECONDS = 40;
const GATHERED_BATCH_MILLISECONDS = 2000;
const MAX_BATCH_PAIRS = 64;

/** Shard `index` (from 0) of `count`. No pair is split. */
export function shardOf(games: number, pairs: boolean, index: number, count: number): Batch {
  const unit = pairs ? 2 : 1;
  const deals = BigInt(Math.ceil(games / unit));
  const edge = (at: number): number =>
    Math.min(games, unit * Number(deals * BigInt(at) / BigInt(count)));
  return { start: edge(index), end: edge(index + 1) };
}

/** No batch splits a pair that the range holds whole. */
export async function* playGames(
  setup: SelfplaySetup,
  { start, end }: Batch,
  threads: number,
  mostPairs: number = MAX_BATCH_PAIRS,
): AsyncGenerator<PlayedBatch> {
  const worker = new URL("./selfplay_worker.ts", import.meta.url);
  using pool = new Pool<SelfplaySetup, Batch, PlayedBatch>(worker, setup, threads);
  const keepHeap = heapKeeper();
  let size = 2;
  function* jobs(): Generator<Batch> {
    for (let from = start; from < end;) {
      const job = {
        start: from,
        end: Math.min(end, from + (from % 2 === 1 && setup.match.pairs ? 1 : size)),
      };
      from = job.end;
      yield job;
    }
  }
  for await (const batch of pool.map(jobs())) {
    const milliseconds = batch.isGathered ? GATHERED_BATCH_MILLISECONDS : BATCH_MILLISECONDS;
    const pairsInTime = milliseconds / batch.milliseconds * (batch.end - batch.start) / 2;
    const fairShare = Math.ceil((end - batch.end) / threads / 2);
    size = 2 * clamp(Math.min(Math.floor(pairsInTime), fairShare), 1, mostPairs);
    yield batch;
    if (threads > 1) keepHeap();
    // On one thread nothing else would ever let a signal or a request be heard.
    await letEventsIn();
  }
}

/** Only the statistics of a match's games. */
export async function playMatch(match: Match, games: Batch, threads: number): Promise<StatsRecord> {
  const stats = new Stats();
  for await (const batch of playGames({ match, products: { stats: true } }, games, threads)) {
    stats.merge(batch.stats);
  }
  return stats.record();
}
