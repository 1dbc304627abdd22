// Writes the JSON Schemas in docs/ from the schemas that lie beside the code.
import { toJsonSchemaDefs } from "npm:@valibot/to-json-schema@1.8.1";
import { Chance, Count, Outcomes, Seat, v } from "../lib/base/schema.ts";
import { REPLY_SCHEMAS, REQUEST_SCHEMAS } from "../lib/web/play/message_schema.ts";
import { PARTS, RECORDS } from "./records.ts";

type Schemas = Record<string, v.GenericSchema>;

const COMMON = { chance: Chance, count: Count, seat: Seat, outcomes: Outcomes };

function published(title: string, description: string, choices: Schemas, parts: Schemas): object {
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title,
    description,
    anyOf: Object.keys(choices).map((name) => ({ $ref: `#/$defs/${name}` })),
    $defs: toJsonSchemaDefs({ ...choices, ...parts, ...COMMON }, { target: "draft-2020-12" }),
  };
}

function messages(suffix: string, byType: Record<string, { entries: v.ObjectEntries }>): Schemas {
  return Object.fromEntries(
    Object.entries(byType).map(([type, { entries }]) => [
      type + suffix,
      v.object({ type: v.literal(type), id: v.optional(v.unknown()), ...entries }),
    ]),
  );
}

/** By the name of the file in docs/. */
export const JSON_SCHEMAS = {
  "records.schema.json": published(
    "A line of tilepipe's output",
    "records.md explains these. A record may carry fields of its user's too.",
    RECORDS,
    PARTS,
  ),
  "protocol.schema.json": published(
    "A message on tilepipe's WebSocket",
    "protocol.md explains these. A reply repeats the id of its request.",
    { ...messages("Request", REQUEST_SCHEMAS), ...messages("Reply", REPLY_SCHEMAS) },
    {},
  ),
};

if (import.meta.main) {
  for (const [name, schema] of Object.entries(JSON_SCHEMAS)) {
    const path = `${import.meta.dirname}/../docs/${name}`;
    Deno.writeTextFileSync(path, JSON.stringify(schema));
    new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", path] }).outputSync();
  }
}
