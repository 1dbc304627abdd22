import { PAGES_WITH_SESSIONS, replayed } from "../tools/sessions.ts";
import { findProgram } from "../lib/host/programs.ts";
import { assertCurrent } from "./support/manual.ts";
import { ROOT } from "./support/run.ts";

const hasTools = Deno.build.os === "linux" && findProgram("script");
for (const page of PAGES_WITH_SESSIONS) {
  Deno.test({
    name: `${page} shows what its commands print${hasTools ? "" : " (skipped: no Linux script)"}`,
    ignore: !hasTools,
    fn: async () => assertCurrent(page, await replayed(Deno.readTextFileSync(ROOT + page))),
  });
}
