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
