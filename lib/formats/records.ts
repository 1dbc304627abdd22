// From text to records: JSON objects in any layout, and bare CGPs. A bad one costs only itself.
import type { ByteSource } from "../base/byte_source.ts";
import { InputError } from "../base/errors.ts";
import { excessOf, parseJson } from "../base/json.ts";
import { type Cut, JsonCutter } from "../base/json_cutter.ts";
import { type Line, MAX_LINE_LENGTH, readLineBatches } from "../base/lines.ts";
import { badBytes, notAGame, startsCgp, startsJson } from "./sniff.ts";

export type Fields = Record<string, unknown>;

export type FoundRecord =
  & Pick<Cut, "line" | "item">
  & ({ readonly record: Fields } | { readonly fault: string });

/** As many at a time as have arrived. Each batch must be used up before the next is asked for. */
export async function* readRecords(
  source: ByteSource,
  encoding?: string,
): AsyncGenerator<Iterable<FoundRecord>> {
  const finder = new RecordFinder(encoding);
  for await (const lines of readLineBatches(source, { encoding })) yield finder.addAll(lines);
  yield finder.finish();
}

const isWholeObject = (line: string): boolean => line[0] === "{" && line.at(-1) === "}";

function parsed({ line, item, text }: Cut): FoundRecord {
  try {
    return { line, item, record: parseJson(text, line) as Fields };
  } catch (error) {
    if (error instanceof InputError) return { line, item, fault: error.message };
    throw error;
  }
}

class RecordFinder {
  readonly #cutter = new JsonCutter();
  readonly #encoding?: string;
  #hasRecords = false;
  /** The lines of other text at the start. Only the first is refused until a record follows. */
  #prose?: { second?: number; last: number };
  /** In what is left of a broken object of several lines. */
  #isSkipping = false;
  #lastGarbled = 0;

  constructor(encoding: string | undefined) {
    this.#encoding = encoding;
  }

  *addAll(lines: readonly Line[]): Generator<FoundRecord> {
    for (const { number, text, isGarbled } of lines) {
      if (isGarbled) this.#lastGarbled = number;
      if (text !== undefined) yield* this.#add(text, number);
      else {
        yield* this.finish();
        yield { line: number, fault: `Line is over ${MAX_LINE_LENGTH} characters long` };
      }
    }
  }

  *finish(): Generator<FoundRecord> {
    if (this.#cutter.isOpen) yield* this.#open(this.#cutter.abandon());
  }

  *#add(untrimmed: string, line: number): Generator<FoundRecord> {
    const text = untrimmed.trim();
    if (this.#cutter.isOpen) {
      // No layout puts a key's whole value at the margin, and the line's writer may be waiting.
      const isNext = this.#cutter.lacksValue && isWholeObject(untrimmed.trimEnd()) ||
        startsCgp(text) && !/^["{[]/.test(text);
      if (!isNext) return yield* this.#cut(untrimmed, line);
      yield* this.finish();
    }
    if (text === "") return;
    const isJson = startsJson(text);
    const isRecord = isJson || startsCgp(text);
    if (this.#isSkipping && (!isRecord || /^\s|^"/.test(untrimmed))) return;
    this.#isSkipping = false;
    if (!this.#hasRecords) yield* isRecord ? this.#endProse() : this.#addProse(text, line);
    if (!this.#hasRecords) return;
    if (!isRecord && !text.includes("/")) return yield { line, fault: notAGame(text) };
    if (!isJson) {
      return yield this.#unlessGarbled({ line, record: { type: "position", cgp: text } });
    }
    // A line that cannot go on is not waited on, as its writer may be waiting for our answer.
    const mayGoOn = text[0] === "[" || /[{[,:]$/.test(text);
    const whole = mayGoOn ? undefined : parsed({ line, text });
    if (whole && ("record" in whole || !/\}[\s,]*\{/.test(text) || !isOneOfSeveral(text))) {
      return yield this.#unlessGarbled(whole);
    }
    yield* this.#cut(text, line);
  }

  *#cut(text: string, line: number): Generator<FoundRecord> {
    for (const cut of this.#cutter.add(text, line)) {
      yield* this.#open(cut);
      if (cut.fault === undefined || (cut.line === line && cut.text !== "")) continue;
      this.#isSkipping = true;
      // The line that showed the last object to be cut short may start the next.
      if (text[0] === "{" && cut.line < line && cut.text.endsWith("\n")) {
        yield* this.#add(text, line);
      }
    }
  }

  *#open(cut: Cut): Generator<FoundRecord> {
    const { line, item, text, fault } = cut;
    const found = fault === undefined
      ? parsed(cut)
      : { line, item, fault: excessOf(text) ?? `Bad JSON: ${fault}` };
    yield this.#unlessGarbled(found, text.includes("\ufffd"));
    if (fault === undefined) return;
    // In a stream of lines, one that was cut short may have swallowed whole ones.
    for (const [index, inner] of text.split("\n").entries()) {
      if (index === 0 || !isWholeObject(inner)) continue;
      yield this.#unlessGarbled(
        parsed({ line: line + index, text: inner }),
        inner.includes("\ufffd"),
      );
    }
  }

  #unlessGarbled(found: FoundRecord, mayBe: boolean = true): FoundRecord {
    if (!mayBe || this.#lastGarbled < found.line) return found;
    return { line: this.#lastGarbled, item: found.item, fault: badBytes(this.#encoding) };
  }

  *#addProse(text: string, line: number): Generator<FoundRecord> {
    if (!this.#prose) yield { line, fault: notAGame(text) };
    this.#prose = { second: this.#prose && (this.#prose.second ?? line), last: line };
  }

  *#endProse(): Generator<FoundRecord> {
    this.#hasRecords = true;
    const { second, last } = this.#prose ?? {};
    if (second === undefined) return;
    const rest = last === second ? "" : `, up to line ${last}`;
    yield { line: second, fault: `Not a game or a position either${rest}` };
  }
}

/** Whether a line's first object ends before the line does. */
function isOneOfSeveral(text: string): boolean {
  const [first] = new JsonCutter().add(text, 0);
  return first !== undefined && first.fault === undefined && first.text.length < text.length;
}
