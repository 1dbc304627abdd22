import type { Command } from "../lib/cli/command.ts";

/** Each is `cmd/NAME.ts`, whose default export is the command. */
export const COMMAND_NAMES: readonly string[] = [
  "analyse",
  "movegen",
  "sim",
  "solve",
  "infer",
  "eval",
  "review",
  "selfplay",
  "stats",
  "games",
  "fetch",
  "positions",
  "gcg2slog",
  "encode",
  "play",
  "serve",
  "site",
  "lexicon",
  "train",
  "bench",
  "rom",
  "completions",
];

export const OTHER_SPELLINGS: ReadonlyMap<string, string> = new Map([["analyze", "analyse"]]);

export async function loadCommand(name: string): Promise<Command> {
  return (await import(new URL(`./${name}.ts`, import.meta.url).href)).default;
}

export function loadCommands(): Promise<Command[]> {
  return Promise.all(COMMAND_NAMES.map(loadCommand));
}
