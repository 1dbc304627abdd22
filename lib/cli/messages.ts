// Everything that goes to standard error: warnings, refusals and the progress bar.
import { InputError, printable } from "../base/errors.ts";
import type { Reporter } from "../base/reporter.ts";
import { shortened } from "../terminal/width.ts";

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

let prefix = "tilepipe";
let barShown = false;
let lastDrawn = 0;
let leftOut: string[] | undefined;

export function setCommandName(name: string): void {
  prefix = `tilepipe ${name}`;
}

export function clearProgress(): void {
  if (barShown) Deno.stderr.writeSync(new TextEncoder().encode("\r\x1b[K"));
  barShown = false;
}

export function complain(message: string): void {
  clearProgress();
  console.error("%s", `${prefix}: ${printable(message)}`);
}

/** From now on, the list gains the place of each input that is left out, with the reason. */
export function listLeftOut(): readonly string[] {
  return leftOut ??= [];
}

/** Says why an input is not used. */
export function leaveOut(message: string): void {
  leftOut?.push(message);
  complain(message);
}

/** Reports one bad input and lets the rest go on; the command will exit 1. Other errors are rethrown. */
export function refuse(error: unknown, place?: string): void {
  if (!(error instanceof InputError)) throw error;
  leaveOut(place === undefined ? error.message : `${place}: ${error.message}`);
  Deno.exitCode = 1;
}

function progress(task: string, done: number, total: number): void {
  if (done >= total) return clearProgress();
  if (performance.now() - lastDrawn < REDRAW_MS || !Deno.stderr.isTerminal()) return;
  lastDrawn = performance.now();
  const bar = "█".repeat(Math.floor(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, "░");
  // A line that wraps cannot be drawn over.
  const room = Math.max(
    BAR_WIDTH,
    (Deno.consoleSize().columns || Infinity) - BAR_WIDTH - "  100%".length,
  );
  const line = `\r\x1b[K${shortened(printable(task), room)} ${bar} ${
    Math.floor(100 * done / total)
  }%`;
  Deno.stderr.writeSync(new TextEncoder().encode(line));
  barShown = true;
}

/** Hands the library's warnings and progress to the user. */
export const reporter: Reporter = { warn: complain, progress };
