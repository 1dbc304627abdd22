// What a toolkit is asked, and what it answers.
import type { Method } from "../../analysis/analysis.ts";
import type { Reporter } from "../../base/reporter.ts";
import type { GameRecord } from "../../formats/game_record.ts";
import type { Setting } from "../../game/setting.ts";
import type { Transcript } from "../../game/transcript.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Seat } from "../../rules/ending.ts";
import type { Game } from "../../rules/game.ts";
import type { Move } from "../../rules/move.ts";

/** What differs from the rules and the files that a lexicon's name implies. */
export interface ToolkitOptions extends Omit<Setting, "lexicon"> {
  /** The path of a .klv2. Else the leaves beside the lexicon, else ours. */
  leaves?: string;
  /** The path of an .onnx model. Else our own network, where it suits the rules. */
  model?: string;
  /** For analysis and matches. All the machine's if absent. */
  threads?: number;
  /** Hears warnings and progress. Warnings go to standard error if absent. */
  reporter?: Reporter;
}

/** A game that is being played, one that was read, or one from a match. */
export type AnyGame = Game | Transcript | GameRecord;

/** A move with what it comes to at the end of the game. */
export interface JudgedMove extends RatedMove {
  /** The mover's chance, from 0 to 1, with a draw as half. */
  readonly win: number;
  /** One standard error of `win`, where that comes from a sample. */
  readonly winError?: number;
  /** The mover's expected lead in points. */
  readonly spread: number;
  /** In an endgame: the move and the best play after it. */
  readonly line?: readonly RatedMove[];
}

/** How far to analyse a position. */
export interface AnalyseOptions {
  /** The time limit: 1 if absent, but none for a simulation that is given `iterations`. */
  seconds?: number;
  /** Rollouts of each candidate, at most. Without `seconds`, a simulation then repeats exactly. */
  iterations?: number;
  /** How many of the best moves to give: 1 if absent. */
  top?: number;
  /** Legal moves to give whatever their rank. */
  moves?: readonly (Move | string)[];
  /** Chooses the rollouts. */
  seed?: number;
  /** Ends the work, with the best answer so far. */
  signal?: AbortSignal;
}

/** The answer of `Toolkit.analyse`. */
export interface Findings {
  /** Best first. */
  readonly moves: readonly JudgedMove[];
  /** What suited the phase of the game and the time. */
  readonly method: Method;
  /** Every figure is proved, and that no other move is better. */
  readonly exact: boolean;
  /** One line for people: how sure the answer is, and what it rests on. */
  readonly summary: string;
}

/** How far to review a game. The defaults are those of `tilepipe review`. */
export interface ReviewOptions {
  /** Review only this player's turns. */
  seat?: Seat;
  /** Candidates at each turn. */
  top?: number;
  /** Rollouts of each candidate, at most. */
  iterations?: number;
  /** For each turn that is solved. */
  solverSeconds?: number;
  /** Chooses the rollouts. */
  seed?: number;
  /** Ends the review, which then throws the signal's reason. */
  signal?: AbortSignal;
}
