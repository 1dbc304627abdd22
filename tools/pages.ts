// Bundles the pages' scripts into lib/web/bundles/. They are committed, so users build nothing.
import { globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { writeFile } from "../lib/host/files.ts";
import { bundleUrl } from "../lib/web/pages.ts";

const ROOT = fileURLToPath(new URL("../", import.meta.url));

/** Each page's entry point, by the page's name. Browser code lives in folders called `page`. */
export const PAGES: Record<string, string> = Object.fromEntries(
  globSync("lib/web/*/page/main.tsx", { cwd: ROOT })
    .map((path) => path.replaceAll("\\", "/"))
    .map((entry) => [entry.split(/[\\/]/)[2], entry]),
);

export async function bundle(entry: string): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--platform", "browser", "--minify", entry],
    cwd: ROOT,
  }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  const notice = `// Built from ${entry} by "deno task pages". Holds Preact (MIT, Jason Miller).`;
  return `${notice}\n${new TextDecoder().decode(stdout)}`;
}

if (import.meta.main) {
  for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PAGES)) {
    await writeFile(fileURLToPath(bundleUrl(name)), await bundle(PAGES[name]));
  }
}
