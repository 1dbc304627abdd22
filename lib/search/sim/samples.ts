// What some rollouts of one candidate gave, as it crosses from a worker.
import type { RatedMove } from "../../movegen/generator.ts";
import { isBingo } from "../../rules/move.ts";
import type { RolloutResult } from "./rollout.ts";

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

export function addRollout(
  samples: SimSamples,
  { win, equity, replies, last }: RolloutResult,
  isWatched: boolean,
): void {
  if (!last) samples.ended++;
  if (!last && win === 0.5) samples.draws++;
  samples.wins.push(win);
  samples.equities.push(equity);
  if (isWatched) samples.replies.push(replies[0]);
  for (let ply = 0; ply < replies.length; ply++) addMove(plyOf(samples.plies, ply), replies[ply]);
}

export function addMove(tally: PlyTally, { move, score }: RatedMove): void {
  tally.moves++;
  tally.score += score;
  tally.squaredScore += score * score;
  tally.bingos += Number(isBingo(move));
}
