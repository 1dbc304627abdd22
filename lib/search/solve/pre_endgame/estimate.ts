// Guesses at a move's lead in a deal, from the cheapest to nearly sure.
import { generatorOf, type RatedMove } from "../../../movegen/generator.ts";
import type { Position } from "../../../rules/position.ts";
import { leadOf } from "../../../rules/turn.ts";
import { type Searcher, Stopped } from "../endgame_kernel.ts";
import type { Opponent } from "../solution.ts";
import type { Deal } from "./deals.ts";
import {
  after,
  dealWorlds,
  guessOpen,
  hidesTiles,
  isOver,
  staticMove,
  type World,
} from "./worlds.ts";

/** In points, how far a guess at an endgame is usually out, by the depth of its search. */
const DOUBTS = [14, 12, 6, 3, 2, 1];

/** What the player who starts an endgame usually gains over static play, unless it ends at once. */
const INITIATIVE = 6;

/** Depth 1 is hardly surer than a rollout. */
const FIRST_DEPTH = 2;

/** The same for the moves that are made, and not searched, while tiles are in the bag. */
const HIDDEN_DOUBT = 10;

export interface Fidelity {
  /** Of the search of an endgame. At 0, static moves are played to the end. */
  readonly depth: number;
  /** A game that a search finds to be less close than this is searched no deeper. */
  readonly margin?: number;
}

export interface Guess {
  readonly lead: number;
  readonly doubt: number;
}

export interface Estimate {
  readonly deals: readonly Deal[];
  readonly isSampled: boolean;
  readonly guesses: readonly Guess[];
}

/** The guess, moved as little as it takes to give a result that is proved: 1, 0 or -1. */
export function agreeing({ lead, doubt }: Guess, result: number): Guess {
  return { lead: Math.sign(lead) === result ? lead : result, doubt };
}

export interface EstimateTask extends Fidelity {
  readonly position: Position;
  readonly opponent: Opponent;
  /** Those that share a list of deals should share the array. */
  readonly trials: readonly { readonly rated: RatedMove; readonly deals: readonly Deal[] }[];
  /** Rollouts go on for so many milliseconds even if the time is up, so that there is an answer. */
  readonly grace: number;
}

/** A guess for each deal of each trial, or for as many as there is time for. */
export function estimateTrials(searcher: Searcher, task: EstimateTask): Guess[][] {
  const graceEnd = Date.now() + task.grace;
  const dealt = new Map<readonly Deal[], World[]>();
  const guesses: Guess[][] = task.trials.map(() => []);
  try {
    for (const [index, { rated, deals }] of task.trials.entries()) {
      if (!dealt.has(deals)) dealt.set(deals, dealWorlds(task.position, deals));
      generatorOf(searcher.ground.engine).pin(after(dealt.get(deals)![0], rated).state.board);
      for (const world of dealt.get(deals)!) {
        if (Date.now() >= graceEnd) searcher.checkStop();
        guesses[index].push(estimate(searcher, after(world, rated), task));
      }
    }
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  }
  return guesses;
}

/**
 * While tiles are in the bag both sides play static moves, which see nothing hidden. The worst case
 * is the lower of that and a search in which both sides see everything.
 */
export function estimate(
  searcher: Searcher,
  start: World,
  task: Fidelity & { readonly opponent: Opponent },
): Guess {
  if (!hidesTiles(start)) return searched(searcher, start, task);
  const { engine } = searcher.ground;
  const replied = after(start, staticMove(engine, start));
  let played = replied;
  while (hidesTiles(played)) played = after(played, staticMove(engine, played));
  if (task.opponent === "rational" && !hidesTiles(replied)) return searched(searcher, played, task);
  const ends = task.opponent === "rational" || task.depth === 0
    ? [played]
    : hidesTiles(replied)
    ? [start, played]
    : [start];
  const [{ lead, doubt }] = ends.map((world) => searched(searcher, world, task))
    .sort((a, b) => a.lead - b.lead);
  return { lead, doubt: Math.hypot(doubt, HIDDEN_DOUBT) };
}

function searched(searcher: Searcher, world: World, { depth, margin = Infinity }: Fidelity): Guess {
  if (isOver(world)) return { lead: leadOf(world.state), doubt: 0 };
  if (depth === 0) return playedOut(searcher, world);
  let [found, reached] = [guessOpen(searcher, world, FIRST_DEPTH), FIRST_DEPTH];
  while (reached < depth && !found.proven && Math.abs(found.value) <= margin) {
    found = guessOpen(searcher, world, ++reached);
  }
  return { lead: found.value, doubt: found.proven ? 0 : DOUBTS[reached] ?? DOUBTS.at(-1) };
}

function playedOut({ ground: { engine } }: Searcher, start: World): Guess {
  let world = after(start, staticMove(engine, start));
  if (isOver(world)) return { lead: leadOf(world.state), doubt: DOUBTS.at(-1)! };
  while (!isOver(world)) world = after(world, staticMove(engine, world));
  const initiative = start.state.onTurn === 0 ? INITIATIVE : -INITIATIVE;
  return { lead: leadOf(world.state) + initiative, doubt: DOUBTS[0] };
}
