// What is asked of the solvers, and what they answer.
import type { Reporter } from "../../base/reporter.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Rack } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";
import type { Beliefs } from "../sim/rollout.ts";
import type { OPPONENTS } from "./opponents.ts";

export type Opponent = typeof OPPONENTS[number];

export const DEFAULT_OPPONENT: Opponent = "worst-case";

/** What a model makes of a move. */
export interface Rating {
  readonly rated: RatedMove;
  readonly win: number;
  readonly spread: number;
}

export interface SolveOptions {
  top?: number;
  /** Moves to solve whatever their rank. They may be phonies. */
  named?: readonly RatedMove[];
  seconds?: number;
  /** Leaves the lines out, for a caller that wants only the moves. */
  withoutLines?: boolean;
  opponent?: Opponent;
  /** Weights the deals. A rack that is not among them keeps a little weight. */
  beliefs?: Beliefs;
  /** Of the best static moves, best first. They steer a short search with tiles in the bag. */
  ratings?: readonly Rating[];
  /** For the deals that are sampled. */
  seed?: number;
  signal?: AbortSignal;
  reporter?: Reporter;
  /** Hears each better answer as the search goes on. */
  onProgress?(solution: Solution): void;
}

export interface DealResult {
  /** What the mover draws. */
  readonly drawn: Rack;
  /** What stays in the bag, the next tile first. */
  readonly left: readonly Tile[];
  readonly opponentRack: Rack;
  /** A whole number in proportion to its chance. */
  readonly weight: number;
  readonly chance: number;
  readonly value: number;
  /** 2 for a win, 1 for a draw. */
  readonly points: number;
}

export interface SolvedMove {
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
  readonly valueError?: number;
}

export interface Solution {
  /** Best first. */
  readonly moves: readonly SolvedMove[];
  readonly exact: boolean;
  /** The first move's chance of winning is proved, and that no move has a higher one. */
  readonly winProved: boolean;
  /** With tiles in the bag, what was assumed. */
  readonly opponent?: Opponent;
  /** The deals were weighted by beliefs. */
  readonly inferred?: boolean;
}
