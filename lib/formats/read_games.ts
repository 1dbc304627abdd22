// Games from text or bytes that are all in memory, in whichever format.
import { ByteSource } from "../base/byte_source.ts";
import { InputError } from "../base/errors.ts";
import type { LexiconChoice, LexiconChooser } from "../game/lexicon_choice.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { foreignGames } from "./foreign_games.ts";
import { isForeign } from "./record_kinds.ts";
import { checkGameRecord, transcriptOfRecord } from "./game_record_reader.ts";
import { readGcg } from "./gcg/parse.ts";
import { GcgError } from "./gcg/split.ts";
import { type FoundRecord, readRecords } from "./records.ts";
import { sniff } from "./sniff.ts";

const ID = "game";

/**
 * Every game of a GCG, of Woogles' or Macondo's JSON or of our own records: at least one.
 * The first fault is thrown, with its line in the message.
 */
export async function readGames(
  content: string | Uint8Array,
  overrides: Overrides = {},
  encoding: string | undefined = typeof content === "string" ? "utf-8" : undefined,
): Promise<Transcript[]> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const source = new ByteSource([bytes]);
  const sniffed = await sniff(source, encoding);
  if (sniffed.format === "gcg") {
    return await readGcg(bytes, overrides, encoding).catch((error) => {
      throw error instanceof GcgError ? placed(error, error.line) : error;
    });
  }
  if (sniffed.format === "slog") throw new InputError("This is a .slog; tilepipe games reads it");
  const games: Transcript[] = [];
  for await (const batch of readRecords(source, sniffed.encoding)) {
    for (const found of batch) games.push(...await gamesOf(found, overrides));
  }
  if (games.length === 0) throw new InputError("It is empty");
  return games;
}

export async function gamesOf(found: FoundRecord, overrides: Overrides): Promise<Transcript[]> {
  try {
    if ("fault" in found) throw new InputError(found.fault);
    const { record } = found;
    if (!isForeign(record)) {
      return [transcriptOfRecord(checkGameRecord({ id: ID, ...record }), overrides)];
    }
    return (await foreignGames(record, ID, overrides)).map(({ transcript }) => transcript);
  } catch (error) {
    throw error instanceof InputError ? placed(error, found.line, found.item) : error;
  }
}

export function placed({ message }: InputError, line: number, item?: number): InputError {
  return new InputError(`Line ${line}: ${item ? `Item ${item}: ` : ""}${message}`);
}

export interface ChosenGame {
  readonly game: Transcript;
  readonly choice: LexiconChoice;
}

/** The same games, each with the lexicon to judge it by, and in that lexicon's tiles. */
export async function readGamesToJudge(
  content: string | Uint8Array,
  chooser: LexiconChooser,
): Promise<ChosenGame[]> {
  const readings = new Map<string | undefined, Promise<Transcript[]>>();
  const readUnder = (overrides: Overrides): Promise<Transcript[]> => {
    const { defaultLexicon } = overrides;
    if (!readings.has(defaultLexicon)) readings.set(defaultLexicon, readGames(content, overrides));
    return readings.get(defaultLexicon)!;
  };
  return await Array.fromAsync(await readUnder(chooser.overrides), async (read, index) => {
    const choice = await chooser.forGame(read);
    return { game: (await readUnder(chooser.overridesFor(choice, read.rules)))[index], choice };
  });
}
