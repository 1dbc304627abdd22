// Another engine, as a process that reads a position record a line and answers with a move a line.
import { at, InputError, quote, UsageError } from "../base/errors.ts";
import { type Line, readLines } from "../base/lines.ts";
import { anyText } from "../base/options.ts";
import { recordOfPosition } from "../formats/position_record.ts";
import { type Coprocess, startCoprocess } from "../host/programs.ts";
import type { Engine } from "../movegen/engine.ts";
import { rateNamedMove } from "../movegen/rate_move.ts";
import type { Move } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";
import { DEFAULT_EXEC_SECONDS, definePlayerType, type Player } from "./player.ts";

interface ExecSetup {
  command: string;
  seconds: number;
}

class ExecPlayer implements Player {
  readonly #engine: Engine;
  readonly #seconds: number;
  readonly #name: string;
  readonly #child: Coprocess;
  readonly #questions: WritableStreamDefaultWriter<Uint8Array>;
  readonly #answers: AsyncIterator<Line>;

  constructor({ command, seconds }: ExecSetup, engine: Engine) {
    this.#engine = engine;
    this.#seconds = seconds;
    this.#name = `The engine ${quote(command)}`;
    this.#child = startCoprocess(command);
    this.#questions = this.#child.input.getWriter();
    this.#answers = readLines(this.#child.output);
  }

  async choose(position: Position): Promise<Move> {
    const record = recordOfPosition(position, this.#engine.lexicon.name);
    const answer = await this.#ask(JSON.stringify(record));
    return at(`${this.#name}, given ${record.cgp}`, () => {
      return rateNamedMove(this.#engine, position, moveOfAnswer(answer)).move;
    });
  }

  async #ask(question: string): Promise<string> {
    const late = Promise.withResolvers<never>();
    const timer = setTimeout(() => {
      late.reject(new InputError(`${this.#name} gave no move within ${this.#seconds} s`));
      this.#child.kill();
    }, 1000 * this.#seconds);
    try {
      // An engine that has gone shows as the end of its output, below.
      this.#questions.write(new TextEncoder().encode(`${question}\n`)).catch(() => {});
      for (;;) {
        const { done, value } = await Promise.race([this.#answers.next(), late.promise]);
        if (done) throw new InputError(`${this.#name} ended without giving a move`);
        if (value.text === undefined) throw new InputError(`${this.#name} wrote too long a line`);
        if (value.text.trim() !== "") return value.text.trim();
      }
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A bare move, a move record, or a position record as our own commands print it. */
function moveOfAnswer(answer: string): string {
  if (!answer.startsWith("{")) return answer;
  try {
    const record = JSON.parse(answer);
    const move = record.solution?.move ?? record.moves?.[0]?.move ?? record.move;
    if (typeof move === "string") return move;
  } catch {
    throw new InputError("Bad JSON");
  }
  throw new InputError('The record has no "move" or "moves"');
}

export default definePlayerType({
  options: { command: anyText },
  prepare({ command }, { execSeconds = DEFAULT_EXEC_SECONDS }): ExecSetup {
    if (!command?.trim()) throw new UsageError("Write the player as exec:COMMAND");
    return { command, seconds: execSeconds };
  },
  create: (setup, engine) => new ExecPlayer(setup, engine),
});
