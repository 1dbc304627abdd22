import { assert } from "./libraries.ts";
import { ROOT } from "./run.ts";

export function assertCurrent(page: string, current: string) {
  const stored = Deno.readTextFileSync(ROOT + page).split("\n");
  const lines = current.split("\n");
  const at = [...lines, ""].findIndex((line, at) => line !== (stored[at] ?? ""));
  assert.ok(
    at < 0,
    `${page}:${at + 1} is out of date; run "deno task manual ${page}", and read the text around ` +
      `what changes\n- ${stored[at]}\n+ ${lines[at]}`,
  );
}
