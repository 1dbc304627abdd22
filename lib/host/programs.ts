import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { writeAll } from "./files.ts";

/** Debian keeps its emulators here, which is not on every PATH. */
const GAMES_FOLDER = "/usr/games";

/** The path of the first of these programs that is installed. */
export function findProgram(...names: string[]): string | undefined {
  const folders = [...(Deno.env.get("PATH") ?? "").split(delimiter).filter(Boolean), GAMES_FOLDER];
  const suffix = Deno.build.os === "windows" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(
    existsSync,
  );
}

/** A program that runs beside this one, and talks through pipes. */
export interface Coprocess {
  readonly input: WritableStream<Uint8Array>;
  readonly output: ReadableStream<Uint8Array>;
  /** Its standard error, which must be read. What is read also goes to ours. */
  readonly messages: ReadableStream<Uint8Array>;
  kill(): void;
}

/** Runs a command line in the system's shell, with `env` added to our environment. */
export function startCoprocess(command: string, env: Record<string, string> = {}): Coprocess {
  const [shell, ...args] = Deno.build.os === "windows"
    ? ["cmd", "/d", "/s", "/c", `"${command}"`]
    : ["sh", "-c", command];
  const child = new Deno.Command(shell, {
    args,
    // cmd does not read the backslashes that would otherwise be put before quotes.
    windowsRawArguments: true,
    env,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // Passed on, not inherited: a program that outlives us must not hold our reader's pipe open.
  const echo = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller): void {
      controller.enqueue(bytes);
      writeAll(Deno.stderr, bytes);
    },
  });
  return {
    input: child.stdin,
    output: child.stdout,
    messages: child.stderr.pipeThrough(echo),
    // It may have ended by itself.
    kill: () => void Promise.try(() => child.kill("SIGKILL")).catch(() => {}),
  };
}
