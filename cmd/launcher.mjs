#!/usr/bin/env node
// The npm package's command: runs tilepipe.ts on the Deno that npm installed, else on the user's own,
// with the packages that deno.lock names.
import { spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const isWindows = process.platform === "win32";

/** Deno's npm package has a script in front of its program, which passes on no signal. */
const NPM_INSTALLER = "install_api.cjs";

/** @returns {string} The program itself, never a script that starts it. */
function findDeno() {
  if (process.versions.deno) return process.execPath;
  try {
    return require(`deno/${NPM_INSTALLER}`).runInstall();
  } catch {
    return (process.env.PATH ?? "").split(delimiter).filter(Boolean).map(denoIn).find(Boolean) ??
      "deno";
  }
}

/** @param {string} folder @returns {string | undefined} */
function denoIn(folder) {
  const path = ["deno.exe", "deno"].map((name) => join(folder, name)).find(existsSync);
  if (!path) return undefined;
  // npm links to the package's script or, on Windows, writes one beside its node_modules.
  const installer = [dirname(realpathSync(path)), join(folder, "node_modules", "deno")]
    .map((home) => join(home, NPM_INSTALLER)).find(existsSync);
  try {
    return installer ? require(installer).runInstall() : path;
  } catch {
    return undefined;
  }
}

const [config, lock, main] = ["../deno.json", "../deno.lock", "./tilepipe.ts"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url))
);
// Without --config, Deno refuses TypeScript that lies under node_modules.
const flags = ["-A", "--quiet", "--no-prompt", "--config", config, `--lock=${lock}`];
const child = spawn(findDeno(), ["run", ...flags, main, ...process.argv.slice(2)], {
  stdio: "inherit",
});
// A Windows console sends Ctrl-C to the child itself, and any signal from us would end it at once.
if (isWindows) process.on("SIGINT", () => {});
for (const signal of isWindows ? [] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", () => {
  console.error("tilepipe: Deno was not installed with this package, and is not on the PATH");
  process.exit(1);
});
child.on("exit", (code, signal) => {
  // As a shell would report it, in case this process ignores that signal.
  process.exitCode = code ?? 128 + constants.signals[signal];
  process.removeAllListeners(signal ?? "SIGINT");
  if (signal) process.kill(process.pid, signal);
  else process.exit();
});
