#!/usr/bin/env node
// The npm package's command: runs tilepipe.ts on the Deno that npm installed, else on the user's own.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** @returns {string[]} The program and its first arguments. */
function findDeno() {
  try {
    const script = createRequire(import.meta.url).resolve("deno/bin.cjs");
    const binary = join(dirname(script), process.platform === "win32" ? "deno.exe" : "deno");
    return existsSync(binary) ? [binary] : [process.execPath, script];
  } catch {
    return ["deno"];
  }
}

const [config, main] = ["../deno.json", "./tilepipe.ts"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url))
);
const [program, ...first] = findDeno();
// Without --config, Deno refuses TypeScript that lies under node_modules.
const args = [
  ...first,
  "run",
  "-A",
  "--quiet",
  "--no-prompt",
  "--config",
  config,
  main,
  ...process.argv.slice(2),
];
const child = spawn(program, args, { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", () => {
  console.error("tilepipe: Deno was not installed with this package, and is not on the PATH");
  process.exit(1);
});
child.on("exit", (code, signal) => {
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  else process.exit(code);
});
