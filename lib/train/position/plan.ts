// What training a position model needs, whichever network it is.
import { batches } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RunFolder } from "../run_folder.ts";
import { detached, type StoredGame } from "./stored_games.ts";
import type { Supply } from "./supply.ts";

export const GAMES_A_CHUNK = 88;

export interface PositionPlan {
  readonly engine: Engine;
  readonly winTable: WinTable;
  readonly folder: RunFolder;
  readonly supply: Supply;
  readonly seed: number;
  readonly matchGames: number;
  /** For each position of the Monte-Carlo truth. If absent, see `truthOf`. */
  readonly truthRollouts?: number;
  readonly threads: number;
  readonly reporter: Reporter;
}

/** Some games, ready for a worker, and the place of the first among all. */
export interface GameChunk {
  readonly games: readonly StoredGame[];
  readonly start: number;
}

export function chunksOfGames(games: readonly StoredGame[], skip: number = 0): Iterable<GameChunk> {
  return batches(skip * GAMES_A_CHUNK, games.length, GAMES_A_CHUNK)
    .map(({ start, end }) => ({ games: games.slice(start, end).map(detached), start }));
}

/** A generation's shuffled games as `rowsOf` makes them, leaving out the first `skip` chunks. */
export async function* trainingRows<Rows>(
  { supply, seed, reporter }: PositionPlan,
  generation: number,
  skip: number,
  rowsOf: (chunks: Iterable<GameChunk>) => AsyncIterable<Rows>,
): AsyncGenerator<Rows> {
  const games = new Random(seed, generation, 1).shuffle([...await supply.training(generation)]);
  let done = skip * GAMES_A_CHUNK;
  for await (const rows of rowsOf(chunksOfGames(games, skip))) {
    reporter.progress(`Training generation ${generation}`, done += GAMES_A_CHUNK, games.length);
    yield rows;
  }
}
