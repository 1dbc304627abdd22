import { nodeModule } from "./node.ts";
import { join } from "./system_paths.ts";

/** Where there is no command line for a message to point to. */
export const IN_BROWSER: boolean = false;

/** Of a kernel that has two builds, the one to run: see tools/kernel_builds.ts. */
export const KERNEL_BUILD: string = "tuned.wasm";

/** Nothing if it is unset or empty. */
export function environmentVariable(name: string): string | undefined {
  return Deno.env.get(name) || undefined;
}

function homeFolder(): string {
  return environmentVariable(Deno.build.os === "windows" ? "USERPROFILE" : "HOME") ??
    nodeModule("node:os").homedir();
}

/** For what the user would miss: lexica and saved games. */
export function userDataFolder(): string {
  const data = environmentVariable("XDG_DATA_HOME") ?? join(homeFolder(), ".local", "share");
  return join(data, "tilepipe");
}

/** For what can be built again. */
export function userCacheFolder(): string {
  return join(environmentVariable("XDG_CACHE_HOME") ?? join(homeFolder(), ".cache"), "tilepipe");
}
