// Whatever the command line names: files, folders or standard input, in any of the formats.
import {
  InputError,
  LineError,
  ModelError,
  OutputError,
  quote,
  UsageError,
} from "../base/errors.ts";
import type { SlogGame } from "../formats/slog/encode.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { type FlagValues, optionalFlag, RULES_FLAGS, switchFlag } from "./flags.ts";
import { complain, refuse } from "./messages.ts";
import { load } from "./on_demand.ts";
import { overridesOf } from "./overrides.ts";
import { orStandardInput } from "./standard_input.ts";

function encodingNamed(name: string): string {
  try {
    return new TextDecoder(name.replace(/^latin-1$/i, "latin1").replace(/^utf16/i, "utf-16"))
      .encoding;
  } catch {
    throw new UsageError(`Unknown encoding ${quote(name)}`);
  }
}

export const INPUT_FLAGS = {
  ...RULES_FLAGS,
  encoding: optionalFlag(
    "NAME",
    "of the input (default: UTF-8, or what a GCG declares)",
    encodingNamed,
  ),
  strict: switchFlag("refuse a game that contradicts itself"),
};

export type InputFlags = Partial<FlagValues<typeof INPUT_FLAGS>>;

/** Our JSON or a bare CGP is a record; a game in any other format is a transcript. */
export type Input =
  & { readonly place: string; readonly overrides: Overrides }
  & ({ readonly record: Record<string, unknown> } | ReadGame);

export interface ReadGame {
  readonly transcript: Transcript;
  /** For its warnings, which have not been told yet. */
  placeOf(line: number): string;
  /** The same text under other rules, where that is possible. */
  reread?(overrides: Overrides): Transcript;
  /** From a .slog, whose games are replayed only when `transcript` is asked for. */
  readonly stored?: { readonly file: string; readonly game: SlogGame };
}

export type Visit<Item> = (item: Item) => void | Promise<void>;

/** Called before each read that could wait, so that whoever writes the input has our answers. */
export type CatchUp = () => Promise<void>;

/** Visits each input in order. One that cannot be read or used is refused, and the rest go on. */
export async function forEachInput(
  paths: readonly string[],
  flags: InputFlags,
  visit: Visit<Input>,
  catchUp?: CatchUp,
): Promise<void> {
  const { InputReader } = await load("./input_reader.ts");
  const reader = new InputReader(flags, await overridesOf(flags), visit, catchUp);
  for (const path of orStandardInput(paths)) await reader.read(path);
}

/** Runs one input's work. A failure to write, or of the model, is not that input's fault, and ends the command. */
export async function attempt(place: string, work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof OutputError || error instanceof ModelError) throw error;
    refuse(
      error,
      error instanceof LineError ? `${place.replace(/:\d+$/, "")}:${error.line}` : place,
    );
  }
}

/** Tells the user where a game contradicts itself. A strict reader then leaves the game out. */
export function admit(
  { warnings }: Pick<Transcript, "warnings">,
  placeOf: (line: number) => string,
  strict: boolean = false,
): boolean {
  for (const { line, message } of strict ? warnings.slice(0, 1) : warnings) {
    if (strict) refuse(new InputError(message), placeOf(line));
    else complain(`${placeOf(line)}: ${message}`);
  }
  return !strict || warnings.length === 0;
}
