import { homedir } from "node:os";
import { join } from "node:path";

/** Where there is no command line for a message to point to. */
export const IN_BROWSER: boolean = false;

/** Nothing if it is unset or empty. */
export function environmentVariable(name: string): string | undefined {
  return Deno.env.get(name) || undefined;
}

/** For what the user would miss: lexica and saved games. */
export function userDataFolder(): string {
  const data = environmentVariable("XDG_DATA_HOME") ?? join(homedir(), ".local", "share");
  return join(data, "tilepipe");
}

/** For what can be built again. */
export function userCacheFolder(): string {
  return join(environmentVariable("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "tilepipe");
}
