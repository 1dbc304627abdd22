// What a command line asks for. One that is plainly right is read here, since the flag parser takes
// as long to load as a short command takes to run. All others, help and errors are parser.ts's.
import { at } from "../base/errors.ts";
import { flagName, type FlagTable, type FlagValues } from "./flags.ts";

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

export interface Call {
  /** The one to run, which may be a subcommand. */
  readonly command: Command;
  readonly values: Record<string, unknown>;
  readonly operands: string[];
}

/** A script may pass these to any command, even one that has no use for them. */
const UNIVERSAL_FLAGS = ["threads", "seed"];

/** Each takes a value. */
export function ignoredFlags({ run, flags = {} }: Command): string[] {
  return UNIVERSAL_FLAGS.filter((key) => run && !(key in flags)).map(flagName);
}

export function fallbacksOf(flags: FlagTable): Call["values"] {
  return Object.fromEntries(Object.entries(flags).map(([key, { fallback }]) => [key, fallback]));
}

export function setFlag(values: Call["values"], flags: FlagTable, key: string, text: string): void {
  const { parse, repeats } = flags[key];
  const value = parse ? at(flagName(key), () => parse(text)) : true;
  values[key] = repeats ? [...values[key] as unknown[], value] : value;
}

/** Nothing unless every flag is known and has its value, and the operands are as many as it takes. */
export function plainCall(command: Command, args: readonly string[]): Call | undefined {
  const { flags = {}, subcommands = [] } = command;
  const subcommand = subcommands.find(({ name }) => name === args[0]);
  if (subcommand) return plainCall(subcommand, args.slice(1));
  const keys = new Map(Object.keys(flags).map((key) => [flagName(key), key]));
  const given: [string, string][] = [];
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const [, name, attached] = /^(-[^=]+)(?:=(.*))?$/s.exec(args[index]) ?? [];
    if (args[index] === "-" || args[index][0] !== "-") {
      operands.push(args[index]);
      continue;
    }
    const key = keys.get(name);
    if (key === undefined && !ignoredFlags(command).includes(name)) return undefined;
    const isSwitch = key !== undefined && !flags[key].placeholder;
    const text = isSwitch ? "" : attached ?? args[++index];
    if (text === undefined || (isSwitch && attached !== undefined)) return undefined;
    if (key !== undefined) given.push([key, text]);
  }
  if (!command.run || !takes(command, operands)) return undefined;
  const values = fallbacksOf(flags);
  for (const [key, text] of given) setFlag(values, flags, key, text);
  return { command, values, operands };
}

function takes({ operands: usage, subcommands }: Command, [first, second]: string[]): boolean {
  if (first === undefined) return !usage?.includes("<");
  if (usage === undefined || usage.includes(" ")) return false;
  return !subcommands?.some(({ name }) => name === first) &&
    (second === undefined || usage.includes("..."));
}
