import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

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
  kill(): void;
}

/** Runs a command line in the system's shell. What it writes to standard error goes to ours. */
export function startCoprocess(command: string): Coprocess {
  const [shell, flag] = Deno.build.os === "windows" ? ["cmd", "/c"] : ["sh", "-c"];
  const child = new Deno.Command(shell, {
    args: [flag, command],
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // Passed on, not inherited: a program that outlives us must not hold our reader's pipe open.
  const messages = new WritableStream({ write: (bytes) => void Deno.stderr.writeSync(bytes) });
  child.stderr.pipeTo(messages).catch(() => {});
  return { input: child.stdin, output: child.stdout, kill: () => child.kill("SIGKILL") };
}
