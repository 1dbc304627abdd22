import { UsageError } from "../base/errors.ts";

/** Nothing was named, and nothing is piped in. The command shows its usage. */
export class NoInput extends UsageError {}

/** "-" if none is named, unless that would only wait at a terminal. */
export function orStandardInput(operands: readonly string[]): readonly string[] {
  if (operands.length > 0) return operands;
  if (Deno.stdin.isTerminal()) throw new NoInput("No input; name it, or pipe it in");
  return ["-"];
}
