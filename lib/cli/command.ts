// The one file that knows the flag parser.
import { Command as Parser, CommanderError, Option } from "npm:commander@14.0.1";
import { at, InputError, quote, UsageError } from "../base/errors.ts";
import { destinationOf } from "../host/files.ts";
import { IS_REMOTE } from "../host/shipped.ts";
import { flagName, type FlagTable, type FlagValues } from "./flags.ts";
import { complain, setCommandName } from "./messages.ts";
import { outliveSizeLimit, writeText } from "./output.ts";
import { NoInput } from "./standard_input.ts";

/** The permissions that a command gives up as it starts, unless it needs them. */
export const POWERS = ["net", "run", "ffi"] as const;

export interface Command<Flags extends FlagTable = FlagTable> {
  readonly name: string;
  readonly summary: string;
  /** Such as "[inputs...]" or "<name>". */
  readonly operands?: string;
  /** Without `operands`: what someone who gives some is likely to want. */
  readonly instead?: string;
  /** Whole command lines, shown in help. */
  readonly examples: readonly string[];
  /** Which of `POWERS` it keeps. */
  readonly needs?: readonly typeof POWERS[number][];
  readonly flags?: Flags;
  readonly subcommands?: readonly Command[];
  run?(flags: FlagValues<Flags>, operands: string[]): void | Promise<void>;
}

/** A script may pass these to any command, even one that has no use for them. */
const UNIVERSAL_FLAGS = ["threads", "seed"];

/** Only infers the types of `run`'s flags. */
export function defineCommand<Flags extends FlagTable>(command: Command<Flags>): Command {
  return command;
}

/** Runs a command as the whole process. Exit 1 means input refused; 2 means bad usage. */
export async function runCommand(command: Command, args: string[] = Deno.args): Promise<never> {
  setCommandName(command.name);
  outliveSizeLimit();
  try {
    await parserOf(command, new Parser(`tilepipe ${command.name}`)).parseAsync(args, {
      from: "user",
    });
  } catch (error) {
    exitWith(error);
  }
  Deno.exit();
}

/** Ends the process with one line. `TILEPIPE_DEBUG` adds the stack of an error that is ours. */
export function exitWith(error: unknown): never {
  if (error instanceof CommanderError) Deno.exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof InputError) && Deno.env.get("TILEPIPE_DEBUG")) console.error(error);
  complain(error instanceof Error ? error.message : String(error));
  Deno.exit(error instanceof UsageError ? 2 : 1);
}

/** Deno opens a path under /dev only for a process that has given up no permission. */
function isDevice(value: unknown): boolean {
  if (typeof value !== "string") return false;
  try {
    return /^\/(dev|proc)\//.test(destinationOf(value).path);
  } catch {
    return false;
  }
}

function parserOf(command: Command, parser: Parser): Parser {
  parser.description(command.summary).exitOverride().helpCommand(false).enablePositionalOptions()
    .addHelpText("after", `\nExamples:\n${command.examples.map((line) => `  ${line}`).join("\n")}`)
    .configureOutput({
      writeOut: writeText,
      outputError: (text) => complain(text.trim().replace(/^error: /, "").replaceAll("\n", " ")),
    });
  if (command.operands) parser.arguments(command.operands);
  if (command.instead) parser.allowExcessArguments();
  const values: Record<string, unknown> = {};
  for (const [key, flag] of Object.entries(command.flags ?? {})) {
    const name = flagName(key);
    const option = new Option(flag.placeholder ? `${name} <${flag.placeholder}>` : name, flag.help);
    values[key] = flag.fallback;
    parser.addOption(option).on(`option:${option.name()}`, (text: string) => {
      const value = flag.parse ? at(name, () => flag.parse!(text)) : true;
      values[key] = flag.repeats ? [...values[key] as unknown[], value] : value;
    });
  }
  for (const name of UNIVERSAL_FLAGS.filter((name) => command.run && !(name in values))) {
    parser.addOption(new Option(`--${name} <N>`).hideHelp());
  }
  for (const subcommand of command.subcommands ?? []) {
    parserOf(subcommand, parser.command(subcommand.name));
  }
  if (!command.run) return parser;
  return parser.action(async () => {
    if (command.instead && parser.args.length > 0) {
      throw new UsageError(
        `${command.name} takes only flags, not ${quote(parser.args[0])}; ${command.instead}`,
      );
    }
    for (const name of Object.values(values).some(isDevice) ? [] : POWERS) {
      const isNeeded = command.needs?.includes(name) || (name === "net" && IS_REMOTE);
      if (!isNeeded) Deno.permissions.revokeSync({ name });
    }
    try {
      await command.run!(values, parser.args);
    } catch (error) {
      if (error instanceof NoInput) parser.outputHelp({ error: true });
      throw error;
    }
  });
}
