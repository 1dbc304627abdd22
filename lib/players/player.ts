import { oneOf, type Parser } from "../base/options.ts";
import type { Random } from "../base/random.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Gathering } from "../evaluation/gathering.ts";
import type { Engine } from "../movegen/engine.ts";
import type { Move } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";

/** The mover's own. */
export interface PlayerClock {
  /** Before overtime. */
  readonly secondsLeft: number;
  /** In seconds, gained after each move. */
  readonly increment: number;
}

/** What bounds a player's thinking. */
export interface TurnLimits {
  /** Absent in an untimed game. */
  readonly clock?: PlayerClock;
  /** Ends the thinking, with the best move so far. */
  readonly signal?: AbortSignal;
  /** Other games are under way, whose rows can share a batch with this one's. */
  readonly gathering?: Gathering;
}

/** Anything that chooses moves. */
export interface Player {
  /** A legal move. Any chance in the choice comes from `random`, so that games repeat. */
  choose(position: Position, random: Random, limits?: TurnLimits): Move | Promise<Move>;
  /** Ends any threads of its own. Only once no choice is under way. */
  [Symbol.dispose]?(): void;
}

export const DEFAULT_EXEC_SECONDS = 60;

export interface PlayerContext {
  readonly engine: Engine;
  readonly reporter: Reporter;
  /** How long an `exec:` engine may take over one move. */
  readonly execSeconds?: number;
  /**
   * The default of `threads=`. They are then all workers, so the caller's thread stays free to hear
   * a signal. If absent, a player thinks on the caller's thread.
   */
  readonly threads?: number;
}

export const SWITCH_WORDS = ["on", "off", "true", "false"] as const;

export function onOrOff(text: string): boolean {
  return ["on", "true"].includes(oneOf(...SWITCH_WORDS)(text));
}

export type OptionTable = Record<string, Parser<unknown>>;

export type Options<Parsers extends OptionTable> = {
  [Key in keyof Parsers]?: ReturnType<Parsers[Key]>;
};

/** What `players/NAME.ts` exports by default. */
export interface PlayerType<Parsers extends OptionTable = OptionTable, Setup = unknown> {
  readonly options: Parsers;
  /** Runs once, and reads any files. The result is plain data that all threads share. */
  prepare(options: Options<Parsers>, context: PlayerContext): Setup | Promise<Setup>;
  /** Runs on each thread that plays. */
  create(setup: Setup, engine: Engine): Player | Promise<Player>;
}

/** Only infers the types of the options and the set-up. */
export function definePlayerType<Parsers extends OptionTable, Setup>(
  type: PlayerType<Parsers, Setup>,
): PlayerType {
  return type as PlayerType;
}
