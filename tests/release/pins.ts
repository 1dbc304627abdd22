// Holds an answer to the one stored in answers/. An answer may gain fields, and nothing else.
import { cpSync, existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell } from "../support/run.ts";

export const HERE = fileURLToPath(new URL("./", import.meta.url));

/** Wording for people, which may change in any answer. */
const WORDING = ["message", "notice", "label", "reason", "remarks", "skipped"];

const isObject = (value) => typeof value === "object" && value !== null;

/** Each path to a plain value, with its type, such as "moves[].sim.win: number". */
function fieldsOf(value, path: string): string[] {
  if (!isObject(value)) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, Array.isArray(value) ? `${path}[]` : `${path}.${key}`)
  );
}

/** A CGP may gain opcodes, as a record may gain fields. */
function partsOfCgp(cgp: string) {
  const [, position, operations] = /^((?:\S+ ){3}\d+)(.*)$/.exec(cgp);
  const pairs = [...operations.matchAll(/(\w+) ?([^;]*);/g)].map((match) => match.slice(1));
  return { position, ...Object.fromEntries(pairs) };
}

/** Without the fields whose values are free to change. */
function fixedPart(value, free: string[]) {
  if (Array.isArray(value)) return value.map((inner) => fixedPart(inner, free));
  if (!isObject(value)) return value;
  const isFree = ([key, inner]) =>
    free.includes(key) || (WORDING.includes(key) && typeof inner !== "number");
  return Object.fromEntries(
    Object.entries(value).filter((entry) => !isFree(entry))
      .map(([key, inner]) => [key, key === "cgp" ? partsOfCgp(inner) : fixedPart(inner, free)]),
  );
}

function assertHolds(actual, expected, path: string) {
  const said = `${path} is ${JSON.stringify(actual)?.slice(0, 200)}, and was`;
  if (!isObject(expected)) return assert.equal(actual, expected, `${said} ${expected}`);
  const isList = Array.isArray(expected);
  assert.ok(
    isObject(actual) && Array.isArray(actual) === isList &&
      (!isList || actual.length === expected.length),
    `${said} ${isList ? `a list of ${expected.length}` : "an object"}`,
  );
  for (const key in expected) assertHolds(actual[key], expected[key], `${path}.${key}`);
}

/**
 * `pin(name, answer, free)` for one file of answers. Of the fields named in `free`, such as
 * estimates and timings, only the names and types are held. TILEPIPE_PIN_NEW stores the answers
 * that the file lacks, and never changes one that it has.
 */
export function pinsIn(file: string) {
  const path = `${HERE}answers/${file}.jsonl`;
  const stored = (existsSync(path) ? Deno.readTextFileSync(path) : "").split("\n").filter(Boolean)
    .map((line) => JSON.parse(line));
  return function pin(name: string, given, free: string[] = []) {
    const answer = JSON.parse(JSON.stringify(given));
    const [values, fields] = [fixedPart(answer, free), new Set(fieldsOf(answer, ""))];
    const pinned = stored.find((line) => line.name === name);
    if (!pinned) {
      assert.ok(Deno.env.get("TILEPIPE_PIN_NEW"), `${path} has no answer for "${name}"`);
      assert.ok(fields.size > 0, `"${name}" has nothing to pin`);
      const line = JSON.stringify({ name, values, fields: [...fields] });
      return Deno.writeTextFileSync(path, `${line}\n`, { append: true });
    }
    assertHolds(values, pinned.values, "answer");
    assert.deepEqual(pinned.fields.filter((field) => !fields.has(field)), [], "Fields were lost");
  };
}

/** A copy of the samples and inputs to work in, whose lexica are the only ones installed. */
export async function workspace() {
  const folder = await scratchFolder();
  cpSync(`${HERE}samples`, folder.path, { recursive: true });
  cpSync(`${HERE}inputs`, `${folder.path}/inputs`, { recursive: true });
  for (const shipped of ["english.klv2.gz", "win_table.csv.gz"]) {
    cpSync(`${ROOT}lexica/${shipped}`, `${folder.path}/${shipped}`);
  }
  const options = {
    cwd: folder.path,
    env: { TILEPIPE_LEXICA: ".", XDG_DATA_HOME: `${folder.path}/data`, ROOT },
  };
  return {
    path: folder.path,
    options,
    /** Every command of the script must succeed. `alone NAME` runs cmd/NAME.ts by itself. */
    async run(script: string) {
      const result = await shell(
        `set -eo pipefail
        alone() { deno run -A -q --config "$ROOT/deno.json" "$ROOT/cmd/$1.ts" "\${@:2}"; }
        ${script}`,
        options,
      );
      assert.equal(result.code, 0, `${script}\n${result.stderr}`);
      return result;
    },
    [Symbol.asyncDispose]: () => folder[Symbol.asyncDispose](),
  };
}

/** `scriptTest(name, script, free)` pins the records that a script prints in a new workspace. */
export function scriptTestsIn(file: string) {
  const pin = pinsIn(file);
  return (name: string, script: string, free: string[] = []) =>
    Deno.test(name, async () => {
      await using space = await workspace();
      pin(name, (await space.run(script)).records, free);
    });
}
