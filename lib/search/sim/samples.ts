// What some rollouts of one candidate gave, as it crosses from a worker.
import type { RatedMove } from "../../movegen/generator.ts";
import { isBingo } from "../../rules/move.ts";

/** @internal */
export interface SimSamples {
  readonly wins: number[];
  readonly equities: number[];
  /** How many ended the game, and how many of those in a draw. */
  ended: number;
  draws: number;
  /** By ply after the candidate. */
  readonly plies: PlyTally[];
  /** The opponent's reply in each of the first rollouts, if that was asked for and there was one. */
  readonly replies: (RatedMove | undefined)[];
}

/** @internal */
export interface PlyTally {
  moves: number;
  score: number;
  squaredScore: number;
  bingos: number;
}

export function noSamples(): SimSamples {
  return { wins: [], equities: [], ended: 0, draws: 0, plies: [], replies: [] };
}

/** The tally of that ply, made if need be. */
export function plyOf(plies: PlyTally[], ply: number): PlyTally {
  return plies[ply] ??= { moves: 0, score: 0, squaredScore: 0, bingos: 0 };
}

export function addMove(tally: PlyTally, { move, score }: RatedMove): void {
  tally.moves++;
  tally.score += score;
  tally.squaredScore += score * score;
  tally.bingos += Number(isBingo(move));
}
