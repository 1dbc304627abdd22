// Adds to deno.lock every npm package that the source names, and drops those that it no longer does.
import { globSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../", import.meta.url));
const PACKAGE = /"(?:npm:)?((?:@[\w-]+\/)?[\w-]+@\d+\.\d+\.\d+)[/"]/g;

/** Whether they are imported outright or by a computed name. */
export function packagesNamed(): string[] {
  const names = globSync("{cmd,lib,tools,tests}/**/*.{ts,tsx}", { cwd: ROOT }).flatMap((path) =>
    [...Deno.readTextFileSync(join(ROOT, path)).matchAll(PACKAGE)].map(([, name]) => `npm:${name}`)
  );
  return [...new Set(names)].sort();
}

if (import.meta.main) {
  const [path, names] = [join(ROOT, "deno.lock"), packagesNamed()];
  const locked = await Deno.readTextFile(path).then(
    (text) => JSON.parse(text).specifiers,
    () => ({}),
  );
  // Deno never drops a package by itself.
  if (Object.keys(locked).some((name) => !names.includes(name))) await Deno.remove(path);
  const args = ["cache", "--quiet", `--lock=${path}`, ...names];
  Deno.exit((await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status).code);
}
