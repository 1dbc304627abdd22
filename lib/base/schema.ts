// A record's schema is the one source of its type, its validation and its published JSON Schema.
// Code that only writes a record imports its schema with `import type`, which loads nothing.
import * as v from "npm:valibot@1.6.0";
import { InputError, quote } from "./errors.ts";
import { quickCheck } from "./quick_check.ts";

/** By its full name, so that the library works without our import map. */
export { v };

/** @internal */
export type Infer<Schema extends v.GenericSchema> = v.InferOutput<Schema>;

export const Integer = v.pipe(v.number(), v.integer());
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const Chance = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
export const Seat = v.picklist([0, 1]);
export const Outcomes = v.object({ win: Chance, draw: Chance, loss: Chance });

/** What we write as text, and others may give as any value that can be printed. */
export const Label = v.custom<unknown>((value) => {
  if (typeof value === "string") return true;
  try {
    return typeof `${value}` === "string";
  } catch {
    return false;
  }
}, "text or a number");

/** The text is published with the field. */
export function described<Schema extends v.GenericSchema>(text: string, schema: Schema): Schema {
  return v.pipe(schema, v.description(text)) as unknown as Schema;
}

/** One for each player. */
export function two<Schema extends v.GenericSchema>(
  schema: Schema,
): v.StrictTupleSchema<[Schema, Schema], undefined> {
  return v.strictTuple([schema, schema]);
}

/** The value itself, with whatever else it holds, if it fits. `subject` is such as "The game". */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  subject: string,
): v.InferInput<Schema> {
  if (!quickCheck(schema)(value)) parsedBy(schema, value, subject);
  return value as v.InferInput<Schema>;
}

/** What the schema makes of the value: its own fields alone, with its defaults. */
export function parsedBy<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  subject: string,
): Infer<Schema> {
  const { issues, output } = v.safeParse(schema, value, { abortEarly: true, message: wanted });
  if (!issues) return output as Infer<Schema>;
  const { keys, input, message } = innermost(issues[0]);
  const field = keys.map((key) => typeof key === "number" ? `[${key}]` : `.${key}`).join("")
    .replace(/^\./, "");
  const place = field ? `${subject}'s ${quote(field)}` : subject;
  if (input === undefined) throw new InputError(`${place} is missing`);
  if (message === TOO_MANY) throw new InputError(`${place} ${message}`);
  throw new InputError(`${place} should be ${message}, not ${shown(input)}`);
}

/** Of a choice of forms, the fault is in the one that fitted furthest. */
function innermost(issue: v.BaseIssue<unknown>): v.BaseIssue<unknown> & { keys: unknown[] } {
  const keys = issue.path?.map(({ key }) => key) ?? [];
  const [inner] = (issue.issues ?? []).map(innermost).sort((a, b) => b.keys.length - a.keys.length);
  return inner?.keys.length ? { ...inner, keys: [...keys, ...inner.keys] } : { ...issue, keys };
}

const TOO_MANY = "is one too many";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  safe_integer: "a whole number",
  boolean: "true or false",
  Array: "a list",
  Object: "an object",
  never: TOO_MANY,
};

function wanted({ type, expected, requirement }: v.BaseIssue<unknown>): string {
  if (type === "min_value") return `at least ${requirement}`;
  if (type === "max_value") return `at most ${requirement}`;
  if (type === "length") return `a list of ${requirement}`;
  if (type === "max_length") return `at most ${requirement} long`;
  const choices = (expected ?? type).replace(/^\(|\)$/g, "").split(" | ");
  return choices.map((choice) => KINDS[choice] ?? choice).join(" or ");
}

function shown(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : `${value}`;
}
