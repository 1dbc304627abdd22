import { setImmediate } from "node:timers";

/** What a shell expects of a command that Ctrl-C stopped. */
export const INTERRUPTED_EXIT = 130;

/** The first Ctrl-C asks the work to stop at a clean point. A second ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  Deno.addSignalListener("SIGINT", () => {
    if (controller.signal.aborted) Deno.exit(INTERRUPTED_EXIT);
    Deno.exitCode = INTERRUPTED_EXIT;
    controller.abort();
  });
  return controller.signal;
}

/** Lets signals and timers be heard in a loop that would otherwise never wait for anything. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
