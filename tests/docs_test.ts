import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "../lib/host/programs.ts";
import { referencePage } from "../tools/reference.ts";
import { assert } from "./support/libraries.ts";
import { assertCurrent } from "./support/manual.ts";
import { ROOT, scratchFolder, shell } from "./support/run.ts";

const blocksIn = (page: string, language: string) =>
  [
    ...Deno.readTextFileSync(ROOT + page).matchAll(
      new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"),
    ),
  ].map(([, code]) => code);

async function runAll(blocks: string[], cwd: string) {
  assert.ok(blocks.length > 0);
  for (const block of blocks) {
    const { code, stdout, stderr } = await shell(`set -eo pipefail\n${block}`, { cwd });
    assert.ok(code === 0 && stdout !== "", `${block}\n${stderr}`);
  }
}

Deno.test("the README's commands run", async () => {
  await using folder = await scratchFolder();
  // The others would install for the whole machine.
  await runAll(blocksIn("README.md", "sh").filter((block) => !/install/.test(block)), folder.path);
});

const hasTools = findProgram("jq") && findProgram("parallel");
Deno.test({
  name: `the recipes run${hasTools ? "" : " (skipped: no jq or parallel)"}`,
  ignore: !hasTools,
  async fn() {
    await using folder = await scratchFolder();
    await runAll(blocksIn("docs/recipes.md", "sh"), folder.path);
  },
});

Deno.test("the reference of commands is current", async () =>
  assertCurrent("docs/reference.md", await referencePage()));

Deno.test("every link in the manual leads somewhere", () => {
  for (const page of ["README.md", ...globSync("docs/**/*.md", { cwd: ROOT })]) {
    for (const [, target] of Deno.readTextFileSync(ROOT + page).matchAll(/\]\((?!http)([^)#]+)/g)) {
      assert.ok(Deno.statSync(join(ROOT, dirname(page), target)));
    }
  }
});
