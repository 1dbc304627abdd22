import { ByteSource } from "../base/byte_source.ts";
import { at, InputError } from "../base/errors.ts";
import { parseGcg } from "../formats/gcg/parse.ts";
import { GcgError, splitGames } from "../formats/gcg/split.ts";
import { gamesOf, placed } from "../formats/read_games.ts";
import { readRecords } from "../formats/records.ts";
import { decodeGame } from "../formats/slog/decode.ts";
import { readSlog } from "../formats/slog/file.ts";
import { sniff } from "../formats/sniff.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { chunksOf, systemReason } from "../host/files.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";

/**
 * The games of a GCG, a .slog, Woogles' JSON or our JSON lines, one at a time, so the file may be of
 * any size. The first fault is thrown as an `InputError` that names its place.
 */
export async function* gamesInFile(
  path: string,
  overrides: Overrides = {},
): AsyncGenerator<Transcript> {
  try {
    using file = await Deno.open(path);
    yield* streamGames(new ByteSource(chunksOf(file)), path, overrides);
  } catch (error) {
    const isSystem = /\(os error \d+\)/.test((error as Error).message);
    if (!isSystem && !(error instanceof InputError)) throw error;
    throw new InputError(`${path}: ${systemReason(error)}`);
  }
}

async function* streamGames(
  source: ByteSource,
  name: string,
  overrides: Overrides,
): AsyncGenerator<Transcript> {
  const { format, encoding } = await sniff(source, undefined);
  let count = 0;
  if (format === "slog") {
    const lexicon = overrides.lexicon && lexiconNameOf(overrides.lexicon);
    for await (const stored of readSlog(source)) {
      yield at(`Game ${++count}`, () => decodeGame(stored, `${name}#${count}`, lexicon));
    }
  } else if (format === "gcg") {
    try {
      for await (const lines of splitGames(source, undefined)) {
        yield parseGcg(lines, ++count === 1 ? name : `${name}#${count}`, overrides);
      }
    } catch (error) {
      throw error instanceof GcgError ? placed(error, error.line) : error;
    }
  } else {
    for await (const batch of readRecords(source, encoding)) {
      for (const found of batch) yield* await gamesOf(found, overrides);
    }
  }
}
