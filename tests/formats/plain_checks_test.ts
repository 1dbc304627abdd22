// Checks that are made without a schema, so that a command need not load it.
import { v } from "../../lib/base/schema.ts";
import { concessionOf } from "../../lib/formats/concession.ts";
import { ConcededSchema } from "../../lib/formats/game_schema.ts";
import { formatTableSettings } from "../../lib/formats/gcg/table_settings.ts";
import { isPlainlySound, MAX_HISTORY } from "../../lib/formats/position_record.ts";
import { checkPositionRecord } from "../../lib/formats/position_record_reader.ts";
import { PositionSchema } from "../../lib/formats/position_schema.ts";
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
