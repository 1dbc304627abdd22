// Games from the command line.
import { type GameRecord, recordOfTranscript } from "../formats/game_record.ts";
import { checkGameRecord, transcriptOfRecord } from "../formats/game_record_reader.ts";
import { lexiconOf } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { admit, forEachInput, type Input, type InputFlags, type Visit } from "./inputs.ts";

export interface InputGame {
  readonly place: string;
  readonly transcript: Transcript;
  /** The name or path to open; absent for the default lexicon. */
  readonly lexicon?: string;
  /** With whatever fields it came with. */
  record(): GameRecord;
}

/** Nothing if `strict` refuses the game. */
export function gameOfInput(input: Input, strict: boolean = false): InputGame | undefined {
  const { place, overrides } = input;
  if ("transcript" in input) {
    const { transcript } = input;
    const lexicon = lexiconOf(transcript.header, overrides);
    return { place, transcript, lexicon, record: () => recordOfTranscript(transcript) };
  }
  const record = checkGameRecord(input.record);
  const transcript = transcriptOfRecord({ ...record, id: record.id ?? place }, overrides);
  // A record that lists its warnings has been through a reader, which told the user.
  const isTold = record.warnings !== undefined && !strict;
  if (!isTold && !admit(transcript, (turn) => `${place}: Turn ${turn}`, strict)) return undefined;
  return { place, transcript, lexicon: lexiconOf(record, overrides), record: () => record };
}

/** A record for a command that needs no board. Nothing if `strict` refuses the game. */
export function gameRecordOfInput(input: Input, strict: boolean = false): GameRecord | undefined {
  if ("record" in input && !strict) return checkGameRecord(input.record);
  return gameOfInput(input, strict)?.record();
}

export function forEachGame(
  paths: readonly string[],
  flags: InputFlags,
  visit: Visit<InputGame>,
): Promise<void> {
  return forEachInput(paths, flags, (input) => {
    const game = gameOfInput(input, flags.strict);
    return game && visit(game);
  });
}
