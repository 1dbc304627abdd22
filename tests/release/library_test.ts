import { scriptTestsIn } from "./pins.ts";

scriptTestsIn("library")(
  "a program that uses every export still type-checks, and prints the same",
  `deno run -A -q --check --config "$ROOT/deno.json" "$ROOT/tests/release/program.ts"`,
);
