// Type-checks the source. Kernels (*.as.ts) are AssemblyScript, which their own compiler checks.
import { globSync } from "node:fs";

const sources = globSync("{cmd,lib,tools,docs}/**/*.{ts,tsx}").filter((path) =>
  !path.endsWith(".as.ts")
);
const check = new Deno.Command(Deno.execPath(), { args: ["check", "--quiet", ...sources] });
Deno.exit((await check.spawn().status).code);
