// Where a run's games come from: its own self-play, or files that the user has.
import { crc32 } from "node:zlib";
import { Buffer } from "node:buffer";
import { at, InputError } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { replayGame } from "../../formats/slog/decode.ts";
import { DEAL_BYTES, type SlogGame } from "../../formats/slog/encode.ts";
import { wordJudge } from "../../lexicon/judge.ts";
import type { Engine } from "../../movegen/engine.ts";
import { phoniesOf } from "../../rules/legality.ts";
import { gamesOfGeneration, type GenerationPlan } from "./generations.ts";
import { readSlogFile, type StoredGame } from "./stored_games.ts";

/** One game in so many is never learned from, unless the user has a held-out set. */
const HELD_OUT_EVERY = 25;

/** All are held in memory, at about 1 kB each. */
const MAX_GAMES = 4_000_000;

/** A .slog does not name its lexicon. With more of its plays invalid than this, it is for another. */
const MOST_PHONIES = 0.02;
const GAMES_JUDGED = 200;

export interface Supply {
  training(generation: number): Promise<readonly StoredGame[]>;
  heldOut(generation: number): Promise<readonly StoredGame[]>;
}

/** Each generation learns from the `window` latest. */
export function selfplaySupply(plan: GenerationPlan, window: number): Supply {
  const gamesOf = async (generation: number, isHeldOut: boolean): Promise<StoredGame[]> =>
    (await gamesOfGeneration(plan, generation))
      .filter((_, index) => (index % HELD_OUT_EVERY === HELD_OUT_EVERY - 1) === isHeldOut);
  return {
    async training(generation): Promise<StoredGame[]> {
      let games: StoredGame[] = [];
      for (let past = Math.max(1, generation - window + 1); past <= generation; past++) {
        games = games.concat(await gamesOf(past, false));
      }
      return games;
    },
    heldOut: (generation) => gamesOf(generation, true),
  };
}

/** Every game is replayed now, so that a corrupt one does not end the run hours later. */
export async function readGames(
  paths: readonly string[],
  engine: Engine,
  reporter: Reporter,
): Promise<SlogGame[]> {
  const isWord = wordJudge(engine.lexicon.graph, engine.rules.variant);
  const all: SlogGame[] = [];
  let [plays, phonies] = [0, 0];
  for (const path of paths) {
    const games = await readSlogFile(path);
    if (all.length + games.length > MAX_GAMES) {
      throw new InputError(`${path}: With it there are more games than the limit of ${MAX_GAMES}`);
    }
    for (const [index, game] of games.entries()) {
      at(`${path}: Game ${index + 1}`, () =>
        replayGame(game, engine.rules, ({ board }, move) => {
          if (index >= GAMES_JUDGED || move.kind !== "play") return;
          plays++;
          if (phoniesOf(board, move, isWord).length > 0) phonies++;
        }));
      if (index % 1000 === 0) reporter.progress(`Reading ${path}`, index, games.length);
      all.push(game);
    }
  }
  if (all.length === 0) throw new InputError(`${paths.join(", ")}: No games`);
  if (phonies > MOST_PHONIES * plays) {
    const files = paths.length === 1 ? paths[0] : `${paths[0]} and ${paths.length - 1} more`;
    reporter.warn(
      `${files}: ${Math.round(100 * phonies / plays)}% of the plays are not valid in ` +
        `${engine.lexicon.name}; the games may be of another lexicon`,
    );
  }
  return all;
}

/** Tells one set of games from another, wherever their files are. */
export function describeGames(games: readonly SlogGame[]): string {
  const sum = games.reduce((sum, { body }) => crc32(body, sum), 0);
  return `${games.length} games (${sum.toString(16)})`;
}

/** Each generation is one pass. Without `given`, games are held out by their deal, which keeps a pair together. */
export function fixedSupply(
  games: readonly SlogGame[],
  given: readonly SlogGame[] | undefined,
  reporter: Reporter,
): Supply {
  const heldOut = given ??
    games.filter(({ body }) => crc32(body.subarray(0, DEAL_BYTES)) % HELD_OUT_EVERY === 0);
  const training = without(games, heldOut);
  if (training.length === 0) {
    throw new InputError("Every game is held out; none is left to learn from");
  }
  if (given) warnOfShared(games.length - training.length, reporter);
  return { training: () => Promise.resolve(training), heldOut: () => Promise.resolve(heldOut) };
}

/** Self-play, judged on the user's games. */
export function withHeldOut(supply: Supply, heldOut: readonly SlogGame[]): Supply {
  return { training: supply.training, heldOut: () => Promise.resolve(heldOut) };
}

function without(games: readonly SlogGame[], others: readonly SlogGame[]): SlogGame[] {
  const keyOf = ({ body }: SlogGame): string => Buffer.from(body).toString("latin1");
  const keys = new Set(others.map(keyOf));
  return games.filter((game) => !keys.has(keyOf(game)));
}

function warnOfShared(count: number, reporter: Reporter): void {
  if (count > 0) {
    reporter.warn(`The held-out set has ${count} of the games too; they are not learned from`);
  }
}
