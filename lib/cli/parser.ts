// The one file that knows the flag parser.
import { Command as Parser, CommanderError } from "npm:commander@14.0.1";
import { quote, UsageError } from "../base/errors.ts";
import { type Call, type Command, fallbacksOf, ignoredFlags, setFlag } from "./call.ts";
import { flagName } from "./flags.ts";
import { complain } from "./messages.ts";
import { writeText } from "./output.ts";

export interface ParsedCall extends Call {
  /** On standard error. */
  showUsage(): void;
}

/** The call, or else the code to exit with, once help or a complaint has been printed. */
export function parseCall(
  command: Command,
  args: readonly string[],
): ParsedCall | number {
  let call: ParsedCall | undefined;
  try {
    describe(command, new Parser(`tilepipe ${command.name}`), (parsed) => call = parsed)
      .parse(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
  return call ?? 0;
}

function describe(command: Command, parser: Parser, onCall: (call: ParsedCall) => void): Parser {
  parser.description(command.summary).exitOverride().helpCommand(false).enablePositionalOptions()
    .addHelpText("after", `\nExamples:\n${command.examples.map((line) => `  ${line}`).join("\n")}`)
    .configureOutput({
      writeOut: writeText,
      outputError: (text) => complain(text.trim().replace(/^error: /, "").replaceAll("\n", " ")),
    });
  if (command.operands) parser.arguments(command.operands);
  if (command.instead) parser.allowExcessArguments();
  const { flags = {} } = command;
  const values = fallbacksOf(flags);
  for (const [key, { placeholder, help }] of Object.entries(flags)) {
    const name = flagName(key);
    const option = parser.createOption(placeholder ? `${name} <${placeholder}>` : name, help);
    parser.addOption(option)
      .on(`option:${option.name()}`, (text: string) => setFlag(values, flags, key, text));
  }
  for (const name of ignoredFlags(command)) {
    parser.addOption(parser.createOption(`${name} <N>`).hideHelp());
  }
  for (const subcommand of command.subcommands ?? []) {
    describe(subcommand, parser.command(subcommand.name), onCall);
  }
  if (!command.run) return parser;
  return parser.action(() => {
    if (command.instead && parser.args.length > 0) {
      throw new UsageError(
        `${command.name} takes only flags, not ${quote(parser.args[0])}; ${command.instead}`,
      );
    }
    const showUsage = (): void => parser.outputHelp({ error: true });
    onCall({ command, values, operands: parser.args, showUsage });
  });
}
