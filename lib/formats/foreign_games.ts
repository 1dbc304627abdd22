// Games in other programs' JSON: Woogles' and Macondo's, bare or as Woogles' API wraps them.
import { InputError } from "../base/errors.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { wrappedIn } from "./record_kinds.ts";
import { readGcg } from "./gcg/parse.ts";
import { GcgError } from "./gcg/split.ts";
import type { Fields } from "./records.ts";
import { parseWooglesGame } from "./woogles/parse.ts";

export interface ForeignGame {
  readonly transcript: Transcript;
  /** What the "line" of a warning counts. */
  readonly unit: string;
}

export async function foreignGames(
  record: Fields,
  id: string,
  overrides: Overrides,
): Promise<ForeignGame[]> {
  if (typeof record.gcg !== "string") {
    const transcript = parseWooglesGame(wrappedIn(record) ?? record, id, overrides);
    return [{ transcript, unit: "Event" }];
  }
  try {
    return (await readGcg(record.gcg, overrides)).map((game) => (
      { transcript: { ...game, header: { ...game.header, id } }, unit: "GCG line" }
    ));
  } catch (error) {
    if (error instanceof GcgError) throw new InputError(`GCG line ${error.line}: ${error.message}`);
    throw error;
  }
}
