// Whether a value fits a schema, without the copy and the objects for each field that valibot makes,
// which would be a quarter of the time of `stats`. It leaves what it does not know to valibot.
import * as v from "npm:valibot@1.6.0";

type Check = (value: unknown) => boolean;

/** What valibot's schemas and actions show of themselves. */
interface Node {
  readonly kind: string;
  readonly type: string;
  readonly pipe?: readonly Node[];
  readonly entries: Record<string, Node>;
  readonly item: Node;
  readonly wrapped: Node;
  readonly default?: unknown;
  readonly options: readonly unknown[];
  readonly requirement: number;
  readonly check: Check;
}

const checks = new WeakMap<object, Check>();

export function quickCheck(schema: v.GenericSchema): Check {
  if (!checks.has(schema)) checks.set(schema, checkOf(schema as unknown as Node));
  return checks.get(schema)!;
}

/** A piped schema's first step is its plain self, or another pipe. */
function stepsOf(node: Node): Node[] {
  return node.pipe ? node.pipe.flatMap(stepsOf) : node.kind === "metadata" ? [] : [node];
}

function checkOf(node: Node): Check {
  const [base, ...actions] = stepsOf(node);
  const quick = actions.length === 0
    ? plainCheck(base)
    : base.type === "number"
    ? rangeCheck(actions)
    : base.type === "array" && actions.length === 1 && actions[0].type === "max_length"
    ? listCheck(base.item, actions[0].requirement)
    : undefined;
  return quick ?? ((value) => v.is(node as unknown as v.GenericSchema, value));
}

function plainCheck(node: Node): Check | undefined {
  if (node.type === "string") return (value) => typeof value === "string";
  if (node.type === "picklist") return (value) => node.options.includes(value);
  if (node.type === "custom") return node.check;
  if (node.type === "array") return listCheck(node.item, Infinity);
  if (node.type === "object") return objectCheck(node.entries);
  if (node.type !== "optional" || node.default !== undefined) return undefined;
  const check = checkOf(node.wrapped);
  return (value) => value === undefined || check(value);
}

function rangeCheck(actions: readonly Node[]): Check | undefined {
  let [isWhole, min, max] = [false, -Infinity, Infinity];
  for (const { type, requirement } of actions) {
    if (type === "integer") isWhole = true;
    else if (type === "min_value") min = Math.max(min, requirement);
    else if (type === "max_value") max = Math.min(max, requirement);
    else return undefined;
  }
  return (value) =>
    typeof value === "number" && value >= min && value <= max &&
    (!isWhole || Number.isInteger(value));
}

function listCheck(item: Node, maxLength: number): Check {
  const check = checkOf(item);
  return (value) => Array.isArray(value) && value.length <= maxLength && value.every(check);
}

function objectCheck(entries: Record<string, Node>): Check {
  const fields = Object.entries(entries).map(([name, node]) => (
    { name, check: checkOf(node), mayLack: /^(optional|exact_optional|nullish)$/.test(node.type) }
  ));
  return (value) => {
    if (typeof value !== "object" || value === null) return false;
    for (const { name, check, mayLack } of fields) {
      const field = (value as Record<string, unknown>)[name];
      if (!(field === undefined ? mayLack : check(field))) return false;
    }
    return true;
  };
}
