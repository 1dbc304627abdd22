import { join } from "node:path";

/** The folder of reference data (copyrighted lexica, other engines' answers), if there is one. */
export const REFERENCE = Deno.env.get("TILEPIPE_REFERENCE");

export function referencePath(...parts: string[]) {
  return join(REFERENCE!, ...parts);
}

export function referenceLines(...parts: string[]) {
  return Deno.readTextFileSync(referencePath(...parts)).trim().split("\n")
    .map((line) => JSON.parse(line));
}

/** A test that is skipped, saying why, without the reference data. */
export function referenceTest(name: string, fn: (t: Deno.TestContext) => void | Promise<void>) {
  const suffix = REFERENCE ? "" : " (skipped: TILEPIPE_REFERENCE is not set)";
  Deno.test({ name: name + suffix, ignore: !REFERENCE, fn });
}
