// What the service is asked, and what it answers.
import type { RatedMove } from "../movegen/generator.ts";
import { isAmong } from "../search/sim/candidates.ts";
import { decidingChance, type SimTally } from "../search/sim/tally.ts";
import type { Opponent, SolvedMove } from "../search/solve/solution.ts";
import type { Trap } from "../search/solve/trap.ts";

/** Each can be switched off, to measure what it is worth. All are on if absent. */
export interface Parts {
  /** Deal the opponent's tiles by what their moves suggest. */
  readonly infers?: boolean;
  /** Without rollouts, moves are only rated. */
  readonly simulates?: boolean;
  /** A position that is not solved is treated like any earlier one. */
  readonly solvesPreEndgames?: boolean;
  readonly solvesEndgames?: boolean;
  /** In a lost endgame, look for a line that wins against the obvious replies. */
  readonly findsTraps?: boolean;
}

export interface AnalysisRequest extends Parts {
  /** For everything. Without it, give `iterations` and `solverSeconds`. */
  readonly seconds?: number;
  /** Rollouts of each candidate, at most. With no `seconds`, a simulation's answer repeats. */
  readonly iterations?: number;
  /** For a position that is solved, if that is not `seconds`. */
  readonly solverSeconds?: number;
  /** How many of the best moves to give; 1 if absent. */
  readonly top?: number;
  /** Moves to give whatever their rank. They may be phonies. */
  readonly named?: readonly RatedMove[];
  /** Moves after each candidate. If absent, 2, or late in the game all of them. */
  readonly plies?: number;
  /** What the solver assumes with tiles in the bag. If absent, it goes by how many there are. */
  readonly opponent?: Opponent;
  /** Go on refining every move that is given after the best one is clear, and say why. */
  readonly explains?: boolean;
  /** Drop the rivals of the best move on less evidence, as a verdict on a named move allows. */
  readonly isBrisk?: boolean;
  /** Other positions keep the threads busy meanwhile, so rollouts go out in few, large jobs. */
  readonly sharesThreads?: boolean;
  readonly seed?: number;
  /** Ends the work, with the best answer so far. */
  readonly signal?: AbortSignal;
  /** Sees each better answer before the last. */
  onAnswer?(analysis: Analysis): void;
}

/** How an answer was found: a rating has had no search. */
export type Method = "rating" | "sim" | "pre-endgame" | "endgame";

export interface Analysis {
  readonly method: Method;
  /** Every figure is proved, and that no other move is better. */
  readonly exact: boolean;
  /** The first move's chance is proved, and that no move has a higher one. */
  readonly winProved?: boolean;
  /** Best first. */
  readonly moves: readonly AnalysedMove[];
  /** What the solver assumed, with tiles in the bag. */
  readonly opponent?: Opponent;
  /** What judged positions short of the game's end, if any were. */
  readonly judge?: "network" | "win-table";
  /** The opponent's tiles were dealt by what their moves suggest. */
  readonly inferred?: boolean;
  /** Over all candidates. */
  readonly rollouts?: number;
  /** More moves were asked for than the time allowed. */
  readonly isCut?: boolean;
  /** In a lost endgame. It does not change the order of `moves`. */
  readonly trap?: Trap;
}

export interface AnalysedMove {
  readonly rated: RatedMove;
  /** The mover's chance, with a draw as half. */
  readonly win: number;
  /** One standard error; absent if there is no sample to take one from. */
  readonly winError?: number;
  /** The mover's lead at the end of the game. */
  readonly spread: number;
  /** The change of spread as far as the search went, with the value of the leaves there. */
  readonly gain: number;
  readonly tally?: SimTally;
  readonly solved?: SolvedMove;
}

/** By the chance of winning or, where the game is as good as decided, by spread. */
export function byWorth(a: AnalysedMove, b: AnalysedMove): number {
  return decidingChance(b.win) - decidingChance(a.win) || b.gain - a.gain;
}

/** The first `top`, and the named ones. */
export function wantedOf(
  ranked: readonly AnalysedMove[],
  { top = 1, named = [] }: AnalysisRequest,
): AnalysedMove[] {
  return ranked.filter(({ rated }, rank) => rank < top || isAmong(named, rated));
}
