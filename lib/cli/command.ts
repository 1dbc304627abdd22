// A command as a process: its start, its permissions and its end.
import { InputError, UsageError } from "../base/errors.ts";
import { destinationOf } from "../host/files.ts";
import { IS_REMOTE } from "../host/shipped.ts";
import { type Call, type Command, plainCall, POWERS } from "./call.ts";
import type { FlagTable } from "./flags.ts";
import { complain, setCommandName } from "./messages.ts";
import { load } from "./on_demand.ts";
import { outliveSizeLimit } from "./output.ts";
import type { ParsedCall } from "./parser.ts";
import { NoInput } from "./standard_input.ts";

export { type Command, POWERS };

/** Only infers the types of `run`'s flags. */
export function defineCommand<Flags extends FlagTable>(command: Command<Flags>): Command {
  return command;
}

/** Runs a command as the whole process. Exit 1 means input refused; 2 means bad usage. */
export async function runCommand(command: Command, args: string[] = Deno.args): Promise<never> {
  setCommandName(command.name);
  outliveSizeLimit();
  try {
    const call = plainCall(command, args) ?? await parsed(command, args);
    giveUpPowers(call);
    try {
      await call.command.run!(call.values, call.operands);
    } catch (error) {
      if (error instanceof NoInput) (await parsed(command, args)).showUsage();
      throw error;
    }
  } catch (error) {
    exitWith(error);
  }
  Deno.exit();
}

/** Ends the process with one line. `TILEPIPE_DEBUG` adds the stack of an error that is ours. */
export function exitWith(error: unknown): never {
  if (!(error instanceof InputError) && Deno.env.get("TILEPIPE_DEBUG")) console.error(error);
  complain(error instanceof Error ? error.message : String(error));
  Deno.exit(error instanceof UsageError ? 2 : 1);
}

async function parsed(command: Command, args: string[]): Promise<ParsedCall> {
  const call = (await load("./parser.ts")).parseCall(command, args);
  return typeof call === "number" ? Deno.exit(call) : call;
}

function giveUpPowers({ command, values }: Call): void {
  for (const name of Object.values(values).some(isDevice) ? [] : POWERS) {
    const isNeeded = command.needs?.includes(name) || (name === "net" && IS_REMOTE);
    if (!isNeeded) Deno.permissions.revokeSync({ name });
  }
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
