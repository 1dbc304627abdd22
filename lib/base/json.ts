import { InputError } from "./errors.ts";

/** Deeper data could not be printed again. */
const MAX_NESTING = 100;

/** More would take gigabytes as objects. */
const MAX_JSON_CONTAINERS = 1_000_000;

/** `firstLine` is where the text starts in its file, for the message. */
export function parseJson(text: string, firstLine: number = 1): unknown {
  const excess = excessOf(text);
  if (excess) throw new InputError(excess);
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = (error as Error).message.replace(/\s*\n\s*/g, " ")
      .replace(
        /position \d+ \(line (\d+) (column \d+)\)/,
        (_, line, column) => `line ${firstLine + Number(line) - 1} ${column}`,
      );
    throw new InputError(`Bad JSON: ${message}`);
  }
}

/** Up to just past the limit of nesting. Most records have fewer, and need no closer look. */
function countOf(bracket: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(bracket); at >= 0 && count <= MAX_NESTING; count++) {
    at = text.indexOf(bracket, at + 1);
  }
  return count;
}

/** Which limit the text passes, if any. It need not be whole. */
export function excessOf(text: string): string | undefined {
  if (countOf("{", text) + countOf("[", text) <= MAX_NESTING) return undefined;
  let [depth, containers, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth--;
    else if (character !== "{" && character !== "[") continue;
    else if (++depth > MAX_NESTING) return `JSON nests over ${MAX_NESTING} deep`;
    else if (++containers > MAX_JSON_CONTAINERS) {
      return `A record has at most ${MAX_JSON_CONTAINERS} objects and lists`;
    }
  }
}
