import { InputError, quote } from "../../lib/base/errors.ts";
import { parseJson } from "../../lib/base/json.ts";
import { MAX_LINE_LENGTH, readLines } from "../../lib/base/lines.ts";
import { refuse } from "../../lib/cli/messages.ts";
import { orStandardInput } from "../../lib/cli/standard_input.ts";

/** A JSON record with a `word`, or words between spaces and commas. */
function wordRecords(text: string | undefined): { word: string }[] {
  if (text === undefined) throw new InputError(`Line is over ${MAX_LINE_LENGTH} characters long`);
  if (!text.trimStart().startsWith("{")) {
    return text.split(/[\s,;]+/).filter(Boolean).map((word) => ({ word }));
  }
  const record = parseJson(text) as { word: string };
  if (typeof record.word === "string" && record.word !== "") return [record];
  throw new InputError('The record has no "word"');
}

/** The operands' words, or those of standard input. A bad one is refused, and the rest go on. */
export async function forEachWordGiven(
  operands: readonly string[],
  visit: (record: { word: string }) => void,
): Promise<void> {
  const attempt = (place: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      refuse(error, place);
    }
  };
  const visitLine = (place: string, text: string | undefined): void =>
    attempt(place, () => {
      for (const record of wordRecords(text)) attempt(place, () => visit(record));
    });
  for (const operand of orStandardInput(operands)) {
    if (operand !== "-") visitLine(quote(operand), operand);
    else {
      for await (const { number, text } of readLines(Deno.stdin.readable)) {
        visitLine(`stdin:${number}`, text);
      }
    }
  }
}
