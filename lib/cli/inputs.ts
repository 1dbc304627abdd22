// Positions and games from the command line: files, else standard input.
import { InputError } from "../base/errors.ts";
import { systemReason } from "../base/files.ts";
import { MAX_LINE_LENGTH, readLines } from "../base/lines.ts";
import { anyText } from "../base/options.ts";
import {
  positionOfRecord,
  type PositionRecord,
  type ReadPosition,
} from "../formats/position_record.ts";
import type { Overrides } from "../formats/setting.ts";
import { openLayout } from "../rules/layout.ts";
import type { EndScoring } from "../rules/rules.ts";
import { openTileSet } from "../rules/tile_sets.ts";
import { type FlagValues, optionalFlag, RULES_FLAGS } from "./flags.ts";
import { refuse } from "./messages.ts";

export const POSITION_FLAGS = {
  ...RULES_FLAGS,
  cgp: optionalFlag("STRING", "one position, in place of files", anyText),
};

export interface InputRecord {
  /** "FILE:LINE", for messages. */
  place: string;
  record: Record<string, unknown>;
}

export interface InputPosition extends ReadPosition {
  place: string;
  record: PositionRecord;
}

export async function overridesOf(
  flags: FlagValues<typeof RULES_FLAGS> & { endScoring?: EndScoring },
): Promise<Overrides> {
  return {
    lexicon: flags.lexicon,
    tiles: flags.tiles === undefined ? undefined : await openTileSet(flags.tiles),
    layout: flags.board === undefined ? undefined : await openLayout(flags.board),
    variant: flags.variant,
    endScoring: flags.endScoring,
  };
}

/** Every record of the inputs. One that cannot be read is refused, and the rest go on. */
export async function* readRecords(paths: string[]): AsyncGenerator<InputRecord> {
  for (const path of paths.length > 0 ? paths : ["-"]) {
    try {
      const file = path === "-" ? Deno.stdin : await Deno.open(path);
      for await (const { number, text } of readLines(file.readable)) {
        const place = `${path === "-" ? "stdin" : path}:${number}`;
        try {
          if (text?.trim() !== "") yield { place, record: parseLine(text) };
        } catch (error) {
          refuse(error, place);
        }
      }
    } catch (error) {
      refuse(new InputError(systemReason(error)), path);
    }
  }
}

function parseLine(text: string | undefined): Record<string, unknown> {
  if (text === undefined) throw new InputError(`Line is over ${MAX_LINE_LENGTH} characters long`);
  if (!text.trimStart().startsWith("{")) return { type: "position", cgp: text.trim() };
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`Bad JSON: ${(error as Error).message}`);
  }
}

export async function* readPositions(
  paths: string[],
  flags: FlagValues<typeof POSITION_FLAGS>,
): AsyncGenerator<InputPosition> {
  const overrides = await overridesOf(flags);
  const records = flags.cgp === undefined
    ? readRecords(paths)
    : [{ place: "--cgp", record: { cgp: flags.cgp } }];
  for await (const input of records) {
    try {
      const record = { type: "position", ...input.record } as PositionRecord;
      yield { place: input.place, record, ...positionOfRecord(record, overrides) };
    } catch (error) {
      refuse(error, input.place);
    }
  }
}
