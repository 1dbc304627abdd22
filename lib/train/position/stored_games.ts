// Games as a run keeps them: in .slog, or as JSON lines under rules that .slog cannot hold.
import { ByteSource } from "../../base/byte_source.ts";
import { InputError } from "../../base/errors.ts";
import { transcriptOfRecord } from "../../formats/game_record_reader.ts";
import type { SlogGame } from "../../formats/slog/encode.ts";
import { readSlog } from "../../formats/slog/file.ts";
import { readFile } from "../../host/files.ts";
import type { Source } from "../../rows/course.ts";
import type { Rules } from "../../rules/rules.ts";

const MAX_FILE_BYTES = 2 ** 30;
const LINE_END = 10;

/** A record stays the bytes of its line until it is needed, which takes far less memory. */
export type StoredGame = SlogGame | { readonly line: Uint8Array };

export async function readSlogFile(path: string): Promise<SlogGame[]> {
  const source = new ByteSource([await readFile(path, MAX_FILE_BYTES)]);
  return await Array.fromAsync(readSlog(source)).catch((error) => {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  });
}

/** Only the lines that are whole. */
export async function readRecordFile(path: string): Promise<StoredGame[]> {
  const bytes = await readFile(path, MAX_FILE_BYTES);
  const games: StoredGame[] = [];
  for (let start = 0, end; (end = bytes.indexOf(LINE_END, start)) >= 0; start = end + 1) {
    const line = bytes.subarray(start, end);
    try {
      JSON.parse(new TextDecoder().decode(line));
      games.push({ line });
    } catch { /* Damaged, so the file is short of a game. */ }
  }
  return games;
}

/** With a copy of its bytes, or its whole file would be sent along to a worker. */
export function detached(game: StoredGame): StoredGame {
  return "line" in game
    ? { line: new Uint8Array(game.line) }
    : { ...game, body: new Uint8Array(game.body) };
}

/** Numbered from `first`. */
export function sourcesOf(games: readonly StoredGame[], { tiles }: Rules, first: number): Source[] {
  return games.map((game, index) => {
    const number = first + index;
    if (!("line" in game)) return { number, slog: game };
    const record = JSON.parse(new TextDecoder().decode(game.line));
    const { rules: _, ...transcript } = transcriptOfRecord(record, { tiles });
    return { number, transcript };
  });
}
