// What a stopped match printed, for `selfplay --resume`.
import { fstatSync, ftruncateSync, statSync } from "node:fs";
import { ByteSource } from "../base/byte_source.ts";
import { at, InputError } from "../base/errors.ts";
import { checked } from "../base/schema.ts";
import { addsUp, checkGameRecord } from "../formats/game_record_reader.ts";
import type { GameRecord } from "../formats/game_record.ts";
import { type Fields, readRecords } from "../formats/records.ts";
import { chunksOf, systemReason } from "../host/files.ts";
import type { Standing } from "../match/standing.ts";
import type { Summary } from "../match/stats.ts";
import { GivenStatsSchema } from "../match/stats_schema.ts";
import { complain } from "./messages.ts";
import { writeText } from "./output.ts";

const STANDARD_OUTPUT = 1;
const [NEWLINE, BRACE] = new TextEncoder().encode("\n{");

type Printed = { place: string } & ({ game: GameRecord } | { summary: Summary });

export class EarlierRun {
  readonly #path: string;
  /** The last line, if it has no end. */
  #openLine?: { number: number; start: number; firstByte: number };
  #faultLine?: number;

  constructor(path: string) {
    this.#path = path;
  }

  /** `given` if the file is empty. The summary of a finished run says its seed only if it drew it. */
  async seed(given: number | undefined): Promise<number | undefined> {
    for await (const printed of this.#read()) {
      return at(printed.place, () => {
        const own = "game" in printed
          ? seedOf(printed.game)
          : printed.summary.stopped?.seed ?? printed.summary.seed;
        const seed = own ?? given;
        if (seed === undefined) throw new InputError("The summary lacks its seed; give --seed");
        if (seed === (given ?? seed)) return seed;
        throw new InputError(`Not of this match: it has the seed ${own}, not ${given}`);
      });
    }
    return given;
  }

  /** If the new games are being added to this same file, it is then ready for them. */
  async addTo(standing: Standing): Promise<void> {
    for await (const printed of this.#read()) {
      at(printed.place, () => {
        if ("game" in printed) standing.addEarlierGame(printed.game);
        else standing.addEarlierSummary(printed.summary);
      });
    }
    if (this.#isTorn) complain(`${this.#path}: The last line is cut short, and will be made again`);
    const [file, output] = [statSync(this.#path), fstatSync(STANDARD_OUTPUT)];
    if (this.#openLine === undefined || file.dev !== output.dev || file.ino !== output.ino) return;
    if (this.#isTorn) ftruncateSync(STANDARD_OUTPUT, this.#openLine.start);
    else writeText("\n");
  }

  async *#read(): AsyncGenerator<Printed> {
    let fault: string | undefined;
    for await (const batch of readRecords(new ByteSource(this.#chunks()))) {
      for (const found of batch) {
        if (fault) throw new InputError(fault);
        const place = `${this.#path}:${found.line}`;
        if ("fault" in found) fault = `${place}: ${found.fault}`;
        else yield { place, ...at(place, () => printedOf(found.record)) };
        this.#faultLine = "fault" in found ? found.line : undefined;
      }
    }
    if (fault && !this.#isTorn) throw new InputError(fault);
  }

  *#chunks(): Generator<Uint8Array> {
    let [offset, lastLine] = [0, { number: 1, start: 0, firstByte: 0 }];
    try {
      if (!Deno.statSync(this.#path).isFile) throw new Error("Not a plain file");
      using file = Deno.openSync(this.#path);
      for (const chunk of chunksOf(file)) {
        for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
          lastLine = { number: lastLine.number + 1, start: offset + at + 1, firstByte: 0 };
        }
        lastLine.firstByte ||= chunk[lastLine.start - offset] ?? 0;
        offset += chunk.length;
        yield chunk;
      }
    } catch (error) {
      throw new InputError(`${this.#path}: ${systemReason(error)}`);
    }
    if (lastLine.start < offset) this.#openLine = lastLine;
  }

  /** The run was killed while it wrote its last line. */
  get #isTorn(): boolean {
    return this.#openLine?.firstByte === BRACE && this.#openLine.number === this.#faultLine;
  }
}

function printedOf(record: Fields): { game: GameRecord } | { summary: Summary } {
  if (record.type === "stats") return { summary: checked(GivenStatsSchema, record, "The summary") };
  const game = checkGameRecord(record);
  if (game.end !== "unfinished" && addsUp(game)) return { game };
  throw new InputError("The game is unfinished, or its scores do not add up");
}

function seedOf({ id }: GameRecord): number {
  const [, seed] = /^(\d{1,16})-\d+$/.exec(`${id}`) ?? [];
  if (seed === undefined) throw new InputError("Not a game from selfplay");
  return Number(seed);
}
