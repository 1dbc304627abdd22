import { type GameRecord, recordOfTranscript } from "../formats/game_record.ts";
import { lexiconOf } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { admit, type Input, type ReadGame } from "./inputs.ts";

export interface InputGame {
  readonly place: string;
  readonly transcript: Transcript;
  /** The name or path to open; absent for the default lexicon. */
  readonly lexicon?: string;
  /** With whatever fields it came with. */
  record(): GameRecord;
}

/** Nothing if `strict` refuses the game. */
export function gameOfTranscript(
  { place, overrides, transcript, placeOf }: Input & ReadGame,
  strict: boolean = false,
): InputGame | undefined {
  if (!admit(transcript, placeOf, strict)) return undefined;
  const lexicon = lexiconOf(transcript.header, overrides);
  return { place, transcript, lexicon, record: () => recordOfTranscript(transcript) };
}
