import { setImmediate } from "node:timers/promises";

/** What a shell expects of a command that Ctrl-C stopped. */
const INTERRUPTED_EXIT = 130;

/** A launcher passes on the Ctrl-C that the terminal has already sent. */
const ECHO_MILLISECONDS = 200;

/** The first Ctrl-C asks the work to stop at a clean point. A second ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let heardAt: number | undefined;
  Deno.addSignalListener("SIGINT", () => {
    if (performance.now() - (heardAt ??= performance.now()) > ECHO_MILLISECONDS) {
      Deno.exit(INTERRUPTED_EXIT);
    }
    Deno.exitCode = INTERRUPTED_EXIT;
    controller.abort();
  });
  return controller.signal;
}

/** For a stream of searches: Ctrl-C lets those under way print what they have, then ends it. */
export class Searches {
  readonly signal = interruption();
  #underWay = 0;

  constructor() {
    this.signal.addEventListener("abort", () => this.#exitIfDone());
  }

  async run(search: () => Promise<void>): Promise<void> {
    if (this.signal.aborted) return;
    this.#underWay++;
    try {
      await search();
    } finally {
      this.#underWay--;
      // Lets a signal be heard.
      await setImmediate();
      this.#exitIfDone();
    }
  }

  #exitIfDone(): void {
    if (this.signal.aborted && this.#underWay === 0) Deno.exit(INTERRUPTED_EXIT);
  }
}

/** Ends the process as the signals would, but through its exit, where drafts are removed. */
export function exitOnSignals(): void {
  const signals = { SIGINT: INTERRUPTED_EXIT, SIGTERM: 143 };
  for (const [name, code] of Object.entries(signals)) {
    if (Deno.build.os === "windows" && name !== "SIGINT") continue;
    Deno.addSignalListener(name as Deno.Signal, () => Deno.exit(code));
  }
}
