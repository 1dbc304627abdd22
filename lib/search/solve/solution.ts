// What is asked of the solvers, and what they answer.
import type { Reporter } from "../../base/reporter.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Deal } from "./pre_endgame_deals.ts";

export interface SolveOptions {
  top?: number;
  /** Moves to solve whatever their rank. They may be phonies. */
  named?: readonly RatedMove[];
  seconds?: number;
  /** Leaves the lines out, for a caller that wants only the moves. */
  withoutLines?: boolean;
  signal?: AbortSignal;
  reporter?: Reporter;
  /** Hears each better answer as the search goes on. */
  onProgress?(solution: Solution): void;
}

export interface DealResult extends Deal {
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
}

export interface Solution {
  /** Best first. */
  readonly moves: readonly SolvedMove[];
  readonly exact: boolean;
  /** The first move's chance of winning is proved, and that no move has a higher one. */
  readonly winProved: boolean;
}
