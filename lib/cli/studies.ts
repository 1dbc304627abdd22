// The analysis board's desk, with the games and positions that the command line names.
import { basename } from "node:path";
import type { AnalysisService } from "../analysis/service.ts";
import { isGameRecord } from "../formats/game_record_reader.ts";
import type { PositionRecord } from "../formats/position_record.ts";
import { userDataFolder } from "../host/environment.ts";
import { join } from "../host/paths.ts";
import { folderShelf } from "../host/shelf.ts";
import { QUICK_REVIEW } from "../session/advice.ts";
import { Desk } from "../study/desk.ts";
import { MOST_KEPT_BYTES } from "../study/kept.ts";
import { type Found, MOST_OFFERED } from "../study/library.ts";
import { studyOfRecord, TOO_MANY_GAMES } from "../study/read_files.ts";
import { studyOfGame } from "../study/sources.ts";
import { type EngineFlags, Engines } from "./engines.ts";
import { gameOfInput } from "./games.ts";
import { forEachInput, type InputFlags } from "./inputs.ts";
import { overridesOf } from "./overrides.ts";

export async function openDesk(flags: EngineFlags, service: AnalysisService): Promise<Desk> {
  const engines = new Engines(flags);
  return new Desk({
    shelf: folderShelf(join(userDataFolder(), "studies"), MOST_KEPT_BYTES),
    service,
    overrides: await overridesOf(flags),
    openEngine: (rules, lexicon) => engines.open(rules, lexicon, 0),
    review: QUICK_REVIEW,
  });
}

/** Gives the part of the page's address that shows them; nothing if none could be read. */
export async function offerInputs(
  { library }: Desk,
  paths: readonly string[],
  flags: InputFlags,
): Promise<string | undefined> {
  const found: Found[] = [];
  const leftOut = new Set<string>();
  await forEachInput(paths, flags, (input) => {
    if (found.length >= MOST_OFFERED) return void leftOut.add(TOO_MANY_GAMES);
    const { overrides, place } = input;
    const study = "record" in input && !isGameRecord(input.record)
      ? studyOfRecord(input.record as PositionRecord, overrides)
      : studyOfGame(gameOfInput(input)!.transcript, overrides);
    found.push({ source: basename(place).replace(/:1$/, ""), study });
  });
  if (found.length === 0) {
    Deno.exitCode = 1;
    return undefined;
  }
  if (Deno.exitCode !== 0) {
    leftOut.add("Some files could not be read; the terminal that runs tilepipe serve names them");
  }
  const [first] = await library.offer(found, [...leftOut]);
  return found.length === 1 && leftOut.size === 0 ? `#game=${first}` : "#games";
}
