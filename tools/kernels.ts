// Compiles the AssemblyScript kernels: all, or those named. With --check, fails if a committed
// .wasm differs from its source.
import { globSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import asc from "npm:assemblyscript@0.28.20/asc";
import { KERNEL_BUILD } from "../lib/host/environment.ts";
import { writeFile } from "../lib/host/files.ts";
import { MAX_PAGES } from "../lib/host/shared_memory.ts";
import { buildsOf } from "./kernel_builds.ts";

/** FOLDER/kernel/mod.as.ts becomes FOLDER/kernel.wasm. */
const KERNEL_FOLDERS = globSync("lib/**/kernel/mod.as.ts").map((path) => join(path, "../.."));
/** Its scratch is too large not to be a loan, and so stays in the engine's memory. */
const SOLVER = "lib/search/solve";
/** Those that have a second build. */
const TUNED_FOLDERS = ["lib/movegen", "lib/evaluation", SOLVER];

const OPTIONS = [
  ["-O3", "--noAssert", "--runtime", "stub", "--use", "abort="],
  ["--enable", "simd,threads,relaxed-simd"],
  // 112 warns of vectors in exported functions, which only modules exchange here.
  ["--disableWarning", "112"],
  ["--importMemory", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", `${MAX_PAGES}`],
].flat();

/**
 * A kernel may import from any TypeScript module. It sees the numbers that the module exports, as
 * constants: whole ones as `i32`, others as `f64`.
 */
async function readSource(path: string): Promise<string> {
  if (path.endsWith(".as.ts")) return await Deno.readTextFile(path);
  // The compiler adds a second ".ts" to the path of an `export … from`.
  return Object.entries(await import(pathToFileURL(path.replace(".ts.ts", ".ts")).href))
    .filter(([, value]) => typeof value === "number")
    .map(([name, value]) => `export const ${name} = ${value};`)
    .join("\n");
}

async function compile(folder: string, keepNames: boolean): Promise<Uint8Array> {
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main(
    [
      `${folder}/kernel/mod.as.ts`,
      "-o",
      "kernel.wasm",
      ...OPTIONS,
      ...keepNames ? ["--debug"] : [],
    ],
    {
      readFile: (path: string) => path.endsWith(".ts") ? readSource(path) : null,
      writeFile(name: string, contents: Uint8Array | string): void {
        if (name.endsWith(".wasm")) binary = contents as Uint8Array;
      },
    },
  );
  if (!error) return binary;
  console.error(stderr.toString());
  Deno.exit(1);
}

async function deliver(path: string, binary: Uint8Array): Promise<void> {
  if (!Deno.args.includes("--check")) await writeFile(path, binary);
  else if (`${binary}` !== `${await Deno.readFile(path)}`) {
    console.error(`${path} does not match its source; run "deno task kernels"`);
    Deno.exitCode = 1;
  }
}

// --names keeps function names for a profiler.
const keepNames = Deno.args.includes("--names");
const named = Deno.args.filter((argument) => !argument.startsWith("--"));
for (const folder of named.length > 0 ? named : KERNEL_FOLDERS) {
  const binary = await compile(folder, keepNames);
  const builds = buildsOf(binary, keepNames);
  await deliver(join(folder, "kernel.wasm"), builds.portable());
  const isAt = (other: string): boolean => resolve(other) === resolve(folder);
  if (TUNED_FOLDERS.some(isAt)) {
    await deliver(join(folder, KERNEL_BUILD), builds.tuned(!isAt(SOLVER)));
  }
}
