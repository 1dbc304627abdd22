// The analysis board's desk, with the games and positions that the command line names.
import { basename } from "node:path";
import type { AnalysisService } from "../analysis/service.ts";
import { InputError } from "../base/errors.ts";
import { isGameRecord } from "../formats/record_kinds.ts";
import type { PositionRecord } from "../formats/position_record.ts";
import { QUICK_REVIEW } from "../session/advice.ts";
import { Desk } from "../study/desk.ts";
import { type Found, MOST_OFFERED } from "../study/library.ts";
import { studyOfRecord, TOO_MANY_GAMES } from "../study/read_files.ts";
import { studyOfGame } from "../study/sources.ts";
import type { Study } from "../study/study.ts";
import { studyShelf } from "../study/study_shelf.ts";
import { type EngineFlags, Engines } from "./engines.ts";
import { gameOfInput } from "./games.ts";
import { forEachInput, type Input, type InputFlags } from "./inputs.ts";
import { leaveOut, listLeftOut } from "./messages.ts";
import { overridesOf } from "./overrides.ts";

export async function openDesk(flags: EngineFlags, service: AnalysisService): Promise<Desk> {
  const engines = new Engines(flags);
  return new Desk({
    shelf: studyShelf(),
    service,
    overrides: await overridesOf(flags),
    openEngine: (rules, lexicon) =>
      engines.open(rules, lexicon, 0).finally(() => engines.forgetFailures()),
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
  const full = new Error(TOO_MANY_GAMES);
  const leftOut = listLeftOut();
  await forEachInput(paths, flags, (input) => {
    if (found.length >= MOST_OFFERED) throw full;
    found.push({ source: sourceOf(input), study: studyOfInput(input) });
  }).catch((error) => {
    if (error !== full) throw error;
    leaveOut(full.message);
  });
  if (found.length === 0) {
    if (Deno.exitCode !== 0) return undefined;
    throw new InputError("There is no game or position in the input");
  }
  const [first] = await library.offer(found, leftOut);
  return found.length === 1 && leftOut.length === 0 ? `#game=${first}` : "#games";
}

/** The file's name and, unless it starts there, the line. */
function sourceOf({ place }: Input): string {
  return basename(place).replace(/:1$/, "");
}

function studyOfInput(input: Input): Study {
  return "record" in input && !isGameRecord(input.record)
    ? studyOfRecord(input.record as PositionRecord, input.overrides)
    : studyOfGame(gameOfInput(input)!.transcript, input.overrides);
}
