// Quick ways through usual input, each against the way that takes any.
import { v } from "../../lib/base/schema.ts";
import { parseCgp, positionOfCgp } from "../../lib/formats/cgp.ts";
import { concessionOf } from "../../lib/formats/concession.ts";
import { ConcededSchema } from "../../lib/formats/game_schema.ts";
import { formatTableSettings } from "../../lib/formats/gcg/table_settings.ts";
import { isPlainlySound } from "../../lib/formats/position_record.ts";
import { checkPositionRecord, MAX_HISTORY } from "../../lib/formats/position_record_reader.ts";
import { PositionSchema } from "../../lib/formats/position_schema.ts";
import { parseLayout } from "../../lib/rules/layout.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { assert, fc } from "../support/libraries.ts";

Deno.test("a position that is plainly sound fits the schema", () => {
  const tooLong = new Array(MAX_HISTORY + 1).fill("-");
  const odd = fc.constantFrom(null, 1, [], ["-"], [1], tooLong, {}, { toString: 1 });
  const field = fc.oneof({ weight: 4, arbitrary: fc.constant("a") }, odd);
  const fields = Object.fromEntries(Object.keys(PositionSchema.entries).map((key) => [key, field]));
  const records = fc.sample(fc.record({ ...fields, history: odd }, { requiredKeys: [] }), {
    seed: 1,
    numRuns: 3000,
  }).filter(isPlainlySound);
  assert.ok(records.length > 100);
  records.forEach(checkPositionRecord);
});

Deno.test("a stored concession counts just if it fits the schema", () => {
  const causes = [...ConcededSchema.entries.cause.options, "early", "toString", ["time"], null];
  const objects = [0, 1, 2, "0", null, undefined].flatMap((seat) =>
    causes.map((cause) => ({ seat, cause }))
  );
  for (const conceded of [...objects, null, 0, "time", []]) {
    const description = formatTableSettings(JSON.stringify({ conceded }));
    assert.deepEqual(
      concessionOf({ description, players: [{ name: "A" }, { name: "B" }] }),
      v.is(ConcededSchema, conceded) ? conceded : undefined,
    );
  }
});

Deno.test("a board in ASCII is read as it is with a tile of two letters in the set", () => {
  const quick = { ...STANDARD_RULES, layout: parseLayout("...\n...\n...", "tiny") };
  const plain = {
    ...quick,
    tiles: { ...quick.tiles, letters: quick.tiles.letters.with(26, "ΨΩ") },
  };
  const piece = fc.constantFrom(..."AAEEt0112?É.", "[A]", "10");
  const row = fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom("3", "1A1", "e2", "02T", "ATe") },
    fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join("")),
  );
  fc.assert(
    fc.property(fc.tuple(row, row, row), (rows) => {
      const [first, second] = [quick, plain].map((rules) => {
        try {
          return positionOfCgp(parseCgp(`${rows.join("/")} / 0/0 0`), rules).board;
        } catch (error) {
          return error.message;
        }
      });
      assert.deepEqual(first, second);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
