// What is asked of the solvers, and what they answer.
import type { Reporter } from "../../base/reporter.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Rack } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";
import type { Beliefs } from "../sim/rollout.ts";
import type { Opponent } from "./opponents.ts";

export type { Opponent };

export const DEFAULT_OPPONENT: Opponent = "worst-case";

/**
 * What a model makes of a move.
 * @internal
 */
export interface Rating {
  readonly rated: RatedMove;
  readonly win: number;
  readonly spread: number;
}

/** How far to solve. */
export interface SolveOptions {
  /** How many of the best moves to give. */
  top?: number;
  /** Moves to solve whatever their rank. They may be phonies. */
  named?: readonly RatedMove[];
  /** The time limit, after which the answer is the best so far. */
  seconds?: number;
  /** Leaves the lines out, for a caller that wants only the moves. */
  withoutLines?: boolean;
  /** What to assume while tiles are in the bag. */
  opponent?: Opponent;
  /** Weights the deals. A rack that is not among them keeps a little weight. */
  beliefs?: Beliefs;
  /** Of the best static moves, best first. They steer a short search with tiles in the bag. */
  ratings?: readonly Rating[];
  /** For the deals that are sampled. */
  seed?: number;
  /** Ends the work, with the best answer so far. */
  signal?: AbortSignal;
  /** Hears warnings and progress. */
  reporter?: Reporter;
  /** Hears each better answer as the search goes on. */
  onProgress?(solution: Solution): void;
}

/** One way that the unseen tiles may lie, and how the game then ends. */
export interface DealResult {
  /** What the mover draws. */
  readonly drawn: Rack;
  /** What stays in the bag, the next tile first. */
  readonly left: readonly Tile[];
  /** What the opponent holds. */
  readonly opponentRack: Rack;
  /** A whole number in proportion to its chance. */
  readonly weight: number;
  /** From 0 to 1. */
  readonly chance: number;
  /** The change of spread to the end. */
  readonly value: number;
  /** 2 for a win, 1 for a draw. */
  readonly points: number;
}

/** A move, and what it comes to. */
export interface SolvedMove {
  /** With its score and static equity. */
  readonly rated: RatedMove;
  /** The change of spread to the end; with tiles in the bag, its mean. */
  readonly value: number;
  /** With the bag empty: the move and the best play after it. */
  readonly line?: readonly RatedMove[];
  /** With tiles in the bag, unless there was no time. */
  readonly deals?: readonly DealResult[];
  /** If `deals` is a sample, how many were drawn. */
  readonly sampled?: number;
  /** With tiles in the bag: standard errors, from the sample and from the guesses. 0 once proved. */
  readonly winError?: number;
  /** The same of `value`. */
  readonly valueError?: number;
}

/** What a solver found. */
export interface Solution {
  /** Best first. */
  readonly moves: readonly SolvedMove[];
  /** Every figure is proved, and that no other move is better. */
  readonly exact: boolean;
  /** The first move's chance of winning is proved, and that no move has a higher one. */
  readonly winProved: boolean;
  /** With tiles in the bag, what was assumed. */
  readonly opponent?: Opponent;
  /** The deals were weighted by beliefs. */
  readonly inferred?: boolean;
}
