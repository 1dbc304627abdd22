import { InputError } from "./errors.ts";

/** Deeper data could not be printed again. */
const MAX_NESTING = 100;

/** More would take gigabytes as objects. */
const MAX_JSON_CONTAINERS = 1_000_000;

export function parseJson(text: string): unknown {
  checkSize(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`Bad JSON: ${(error as Error).message}`);
  }
}

function checkSize(text: string): void {
  let [depth, containers, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth--;
    else if (character !== "{" && character !== "[") continue;
    else if (++depth > MAX_NESTING) throw new InputError(`JSON nests over ${MAX_NESTING} deep`);
    else if (++containers > MAX_JSON_CONTAINERS) {
      throw new InputError(`A record has at most ${MAX_JSON_CONTAINERS} objects and lists`);
    }
  }
}
