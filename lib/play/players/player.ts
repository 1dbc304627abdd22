import type { Parser } from "../../base/options.ts";
import type { Random } from "../../base/random.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Move } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";

export interface Player {
  /** A legal move. Any chance in the choice comes from `random`, so that games repeat. */
  choose(position: Position, random: Random): Move | Promise<Move>;
}

export const DEFAULT_EXEC_SECONDS = 60;

export interface PlayerContext {
  readonly engine: Engine;
  readonly reporter: Reporter;
  /** How long an `exec:` engine may take over one move. */
  readonly execSeconds?: number;
}

export type OptionTable = Record<string, Parser<unknown>>;

export type Options<Table extends OptionTable> = { [Key in keyof Table]?: ReturnType<Table[Key]> };

/** What `players/NAME.ts` exports by default. */
export interface PlayerType<Table extends OptionTable = OptionTable, Setup = unknown> {
  readonly options: Table;
  /** Runs once, and reads any files. The result is plain data that all threads share. */
  prepare(options: Options<Table>, context: PlayerContext): Setup | Promise<Setup>;
  /** Runs on each thread that plays. */
  create(setup: Setup, engine: Engine): Player | Promise<Player>;
}

/** Only infers the types of the options and the set-up. */
export function definePlayerType<Table extends OptionTable, Setup>(
  type: PlayerType<Table, Setup>,
): PlayerType {
  return type as PlayerType;
}
