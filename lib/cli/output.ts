import { OutputError } from "../base/errors.ts";
import { systemReason, writeAll } from "../host/files.ts";
import { clearProgress } from "./messages.ts";

const encoder = new TextEncoder();
const onTerminal = Deno.stdout.isTerminal();

/** Makes a write past `ulimit -f` fail like any other. By default its signal kills the process. */
export function outliveSizeLimit(): void {
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGXFSZ", () => {});
}

/** Blocks until the reader has taken it all, so a slow reader holds us back and memory stays flat. */
export function writeBytes(bytes: Uint8Array): void {
  if (onTerminal) clearProgress();
  try {
    writeAll(Deno.stdout, bytes);
  } catch (error) {
    giveUpWriting(error);
  }
}

/** The caller can work meanwhile, but must not change the bytes or write more until it is done. */
export async function startWriting(bytes: Uint8Array): Promise<void> {
  if (onTerminal) clearProgress();
  for (let sent = 0; sent < bytes.length;) {
    sent += await Deno.stdout.write(bytes.subarray(sent)).catch(giveUpWriting);
  }
}

function giveUpWriting(error: unknown): never {
  if (error instanceof Deno.errors.BrokenPipe) Deno.exit();
  throw new OutputError(`Cannot write to standard output: ${systemReason(error)}`);
}

export function writeText(text: string): void {
  writeBytes(encoder.encode(text));
}

/** Whether to print for people: the `--format` flag, else whether a terminal is reading. */
export function wantsText(format: string | undefined): boolean {
  return format === undefined ? onTerminal : format === "text";
}

/** One record: a JSON line, or the lines that `draw` makes of it. */
export function writeRecord(
  format: string | undefined,
  record: object,
  draw: () => string[],
): void {
  writeText(`${wantsText(format) ? draw().join("\n") : JSON.stringify(record)}\n`);
}
