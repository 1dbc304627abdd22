import { Ajv2020 } from "npm:ajv@8.17.1/dist/2020.js";
import { findProgram } from "../../lib/host/programs.ts";
import { JSON_SCHEMAS } from "../../tools/schema.ts";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell } from "../support/run.ts";

/** The published schema allows a user's own fields. Ours must all be in it. */
const closed = (_, value) =>
  value?.required && value.properties ? { ...value, additionalProperties: false } : value;
const validate = new Ajv2020({ strictTuples: false }).compile(
  JSON.parse(Deno.readTextFileSync(`${ROOT}docs/records.schema.json`), closed),
);

const ROM = findProgram("m68k-linux-gnu-gcc", "m68k-elf-gcc") && findProgram("blastem")
  ? "tilepipe rom --out r.bin; tilepipe rom run r.bin; tilepipe rom profile r.bin"
  : "";

Deno.test("the published schemas are current (else: deno task schema)", () => {
  for (const [name, schema] of Object.entries(JSON_SCHEMAS)) {
    const file = JSON.parse(Deno.readTextFileSync(`${ROOT}docs/${name}`));
    assert.deepEqual(file, JSON.parse(JSON.stringify(schema)), name);
  }
});

Deno.test("real output fits the published schema", async () => {
  await using folder = await scratchFolder();
  const { stdout, stderr, code } = await shell(
    `set -e
    tilepipe selfplay --games 2 --pairs --seed 4 --random-opening-mean 2 --random-handicap-max 9 | tee g.jsonl
    tilepipe stats g.jsonl; tilepipe gcg2slog g.jsonl --out g.slog; tilepipe games g.slog
    tilepipe encode g.jsonl --shuffle --out g.safetensors
    printf '#title t\\n#id x y\\n#odd\\n#player1 a\\n#player2 b\\n>a: ACT 8G CAT +12 12\\n#note n\\n#rack2 Q\\n' | tilepipe games
    tilepipe positions g.jsonl --turn 9 | tilepipe movegen --top 3 | tilepipe sim --iterations 60 --plies end --stop 95 |
      tilepipe eval --provider wasm | tilepipe infer --particles 50
    tilepipe positions g.jsonl | tail -4 | tilepipe solve --time 0.5 || true
    head -1 g.jsonl | tilepipe review --iterations 10 --time 0.1; head -1 g.jsonl | tilepipe review --iterations 2 --time 0.01 --summary
    tilepipe lexicon list; tilepipe lexicon check qi; tilepipe lexicon anagram 'Q?'
    tilepipe lexicon hooks qi; tilepipe lexicon alphagrams --length 2 --ranks 1 --order playability --games 2
    tilepipe train position --run n --games 50 --generations 1 --match-games 4 --no-dashboard
    tilepipe train rack-best --run r --rows 100 --generations 1 --no-dashboard
    tilepipe train win-table --run w --games 10; tilepipe bench --only movegen --only endgame
    ${ROM}`,
    { cwd: folder.path },
  );
  assert.equal(code, 0, stderr);
  const records = stdout.trim().split("\n").map((line) => JSON.parse(line));
  for (const record of records) {
    assert.ok(
      validate(record),
      JSON.stringify([
        record.type,
        validate.errors?.filter(({ instancePath }) => instancePath),
        record,
      ]),
    );
  }
  assert.ok(
    new Set(records.map(({ type }) => type)).size >= 10 && records.some(({ solution }) => solution),
  );
  assert.equal(validate({ ...records[0], scores: [1] }), false);
});
