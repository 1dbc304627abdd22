// Studies from files that a page hands over.
import { ByteSource } from "../base/byte_source.ts";
import { InputError } from "../base/errors.ts";
import type { PositionRecord } from "../formats/position_record.ts";
import { positionOfRecord } from "../formats/position_record_reader.ts";
import { readGames } from "../formats/read_games.ts";
import { readRecords } from "../formats/records.ts";
import { sniff } from "../formats/sniff.ts";
import type { Overrides } from "../game/setting.ts";
import { type Found, MOST_OFFERED } from "./library.ts";
import { studyOfGame, studyOfPosition } from "./sources.ts";
import type { Study } from "./study.ts";

export interface HandedFile {
  readonly name: string;
  readonly content: string | Uint8Array;
}

export const TOO_MANY_GAMES = `Only the first ${MOST_OFFERED} games are listed`;

/** A file that cannot be read costs only itself. */
export async function readFiles(
  files: readonly HandedFile[],
  overrides: Overrides,
): Promise<{ found: Found[]; leftOut: string[] }> {
  const found: Found[] = [];
  const leftOut: string[] = [];
  for (const { name, content } of files) {
    try {
      let count = 0;
      for await (const study of studiesIn(content, overrides)) {
        if (found.length >= MOST_OFFERED) return { found, leftOut: [...leftOut, TOO_MANY_GAMES] };
        found.push({ source: ++count === 1 ? name : `${name} #${count}`, study });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      leftOut.push(`${name}: ${error.message}`);
    }
  }
  return { found, leftOut };
}

export function studyOfRecord(record: PositionRecord, overrides: Overrides): Study {
  const { position, lexicon } = positionOfRecord(record, overrides);
  return studyOfPosition(position, { lexicon });
}

/** A file holds positions or games, as its first record shows. */
async function* studiesIn(
  content: string | Uint8Array,
  overrides: Overrides,
): AsyncGenerator<Study> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const source = new ByteSource([bytes]);
  let positions = 0;
  if ((await sniff(source)).format === "records") {
    records: for await (const batch of readRecords(source)) {
      for (const found of batch) {
        if (positions === 0 && !("record" in found && "cgp" in found.record)) break records;
        if ("fault" in found) throw new InputError(`Line ${found.line}: ${found.fault}`);
        positions++;
        yield studyOfRecord(found.record as PositionRecord, overrides);
      }
    }
  }
  if (positions > 0) return;
  for (const game of await readGames(content, overrides)) yield studyOfGame(game, overrides);
}
