// Another engine, as a process that reads a position record a line and answers with a move a line.
import { at, InputError, UsageError } from "../base/errors.ts";
import { anyText } from "../base/options.ts";
import { recordOfPosition } from "../formats/position_record_writer.ts";
import { resolve } from "../host/paths.ts";
import type { Engine } from "../movegen/engine.ts";
import { rateNamedMove } from "../movegen/rate_move.ts";
import type { Move } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";
import { EngineProcess } from "./engine_process.ts";
import { DEFAULT_EXEC_SECONDS, definePlayerType, type Player } from "./player.ts";

interface ExecSetup {
  command: string;
  seconds: number;
}

class ExecPlayer implements Player {
  readonly #engine: Engine;
  readonly #lexiconPath?: string;
  readonly #process: EngineProcess;

  constructor({ command, seconds }: ExecSetup, engine: Engine) {
    const { path } = engine.lexicon;
    this.#engine = engine;
    this.#lexiconPath = path && resolve(path);
    // Our own commands take the path from the environment, since a record may come from anyone.
    const env = { TILEPIPE_LEXICON_FILE: this.#lexiconPath ?? "" };
    this.#process = new EngineProcess(command, env, seconds);
  }

  async choose(position: Position): Promise<Move> {
    const record = recordOfPosition(position, this.#engine.lexicon.name);
    const question = JSON.stringify({ ...record, lexiconPath: this.#lexiconPath });
    const answer = await this.#process.ask(question);
    return at(`${this.#process.name}, given ${record.cgp}`, () => {
      return rateNamedMove(this.#engine, position, moveOfAnswer(answer)).move;
    });
  }
}

/** A bare move, a move record, or a position record as our own commands print it. */
function moveOfAnswer(answer: string): string {
  if (!answer.startsWith("{")) return answer;
  let record;
  try {
    record = JSON.parse(answer);
  } catch {
    throw new InputError("Bad JSON");
  }
  const move = record.solution?.move ?? record.moves?.[0]?.move ?? record.move;
  if (typeof move === "string") return move;
  if (typeof record.error === "string") throw new InputError(`It refused: ${record.error}`);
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
