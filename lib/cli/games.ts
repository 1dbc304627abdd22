// Games from the command line.
import { type GameRecord, recordOfTranscript } from "../formats/game_record.ts";
import { addsUp, checkGameRecord, transcriptOfRecord } from "../formats/game_record_reader.ts";
import { lexiconOf } from "../game/setting.ts";
import type { Warning } from "../game/transcript.ts";
import { gameOfTranscript, type InputGame } from "./input_game.ts";
import { admit, forEachInput, type Input, type InputFlags, type Visit } from "./inputs.ts";

/** Nothing if `strict` refuses the game. */
export function gameOfInput(input: Input, strict: boolean = false): InputGame | undefined {
  if ("transcript" in input) return gameOfTranscript(input, strict);
  const { place, overrides } = input;
  const record = checkGameRecord(input.record);
  const transcript = transcriptOfRecord({ ...record, id: record.id ?? place }, overrides);
  const warnings = strict ? transcript.warnings : untold(transcript.warnings, record.warnings);
  if (!admit({ warnings }, (turn) => turn > 0 ? `${place}: Turn ${turn}` : place, strict)) {
    return undefined;
  }
  return { place, transcript, lexicon: lexiconOf(record, overrides), record: () => record };
}

/** The warnings that a record lists were given to the user by the reader that made it. */
function untold(found: readonly Warning[], listed: unknown): Warning[] {
  const told = new Set(Array.isArray(listed) ? listed.map((warning) => warning?.message) : []);
  return found.filter(({ message }) => !told.has(message));
}

/**
 * For a command that needs no board, and so replays only a record that does not add up, or when
 * `strict`. Every turn has its kind. Nothing if `strict` refuses the game.
 */
export function gameRecordOfInput(input: Input, strict: boolean = false): GameRecord | undefined {
  const given = "record" in input ? checkGameRecord(input.record) : undefined;
  if (given && !strict && addsUp(given)) return given;
  const game = gameOfInput(input, strict);
  if (!game || !given) return game?.record();
  return { ...given, turns: recordOfTranscript(game.transcript).turns };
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
