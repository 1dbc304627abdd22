// Rewrites what the manual takes from the program: the reference of commands, and the output shown
// in pages. Arguments choose the pages whose paths hold them.
import { referencePage } from "./reference.ts";
import { PAGES_WITH_SESSIONS, replayed } from "./sessions.ts";

const REFERENCE = "docs/reference.md";

for (const page of [REFERENCE, ...PAGES_WITH_SESSIONS]) {
  if (Deno.args.length > 0 && !Deno.args.some((part) => page.includes(part))) continue;
  const text = page === REFERENCE ? referencePage() : replayed(await Deno.readTextFile(page));
  await Deno.writeTextFile(page, await text);
}
