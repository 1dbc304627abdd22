// One turn of a game against the best that a search finds.
import { rounded } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { Infer } from "../../base/schema.ts";
import type { GamePosition } from "../../game/game_positions.ts";
import { wordJudge } from "../../lexicon/judge.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { rateMove } from "../../movegen/rate_move.ts";
import { moveFault, phoniesOf } from "../../rules/legality.ts";
import { isBingo, type Move, PASS, sameMove } from "../../rules/move.ts";
import { formatMove } from "../../rules/notation.ts";
import { bagSize, type Position, unseenCounts } from "../../rules/position.ts";
import { formatWord } from "../../rules/tiles.ts";
import { beliefsOf, inferLeave } from "../../search/infer/inference.ts";
import { candidatesOf, type Simulator } from "../../search/sim/simulator.ts";
import { SATURATION } from "../../search/sim/tally.ts";
import { MAX_BAG_WITHOUT_LIMIT, outcomeChances, type Solver } from "../../search/solve/solver.ts";
import type { MoveWorthSchema, TurnAnalysisSchema, TurnReviewSchema } from "./record_schema.ts";

export const MISTAKE_SIZES = ["small", "medium", "large"] as const;

/** The most that each size of mistake but the last can lose. */
const WIN_LOSSES = [0.0025, 0.03, 0.07];
const SPREAD_LOSSES = [1, 10, 25];

const INFERENCE_PARTICLES = 500;

export const REVIEW_DEFAULTS = {
  top: 12,
  plies: 2,
  iterations: 2000,
  seconds: 4,
  infers: false,
  seed: 0,
};

export interface Analyst {
  readonly engine: Engine;
  readonly simulator: Simulator;
  readonly solver: Solver;
  readonly top: number;
  readonly plies: number;
  readonly iterations: number;
  /** For each turn that is solved. */
  readonly seconds: number;
  readonly infers: boolean;
  readonly seed: number;
}

export type MoveWorth = Infer<typeof MoveWorthSchema>;

export type TurnAnalysis = Infer<typeof TurnAnalysisSchema>;

export type TurnReview = Infer<typeof TurnReviewSchema>;

interface Worth {
  readonly rated: RatedMove;
  readonly win: number;
  readonly equity: number;
}

interface Findings extends Pick<TurnAnalysis, "method" | "exact"> {
  /** Best first. */
  readonly moves: readonly Worth[];
}

export async function reviewTurn(analyst: Analyst, found: GamePosition): Promise<TurnReview> {
  const { engine } = analyst;
  const { turn, position, event, isWithdrawn } = found;
  const { rules, board } = position;
  const move = event!.action as Move;
  const words = move.kind === "play"
    ? phoniesOf(board, move, wordJudge(engine.lexicon.graph, rules.variant))
    : [];
  const phonies = words.length > 0 ? words.map((word) => formatWord(rules.tiles, word)) : undefined;
  const skipped = obstacle(found, move);
  if (skipped) return { turn, phonies, skipped };
  const played = rateMove(engine, position, isWithdrawn ? PASS : move);
  const findings = await solve(analyst, position, played) ?? await simulate(analyst, found, played);
  return { turn, phonies, ...judge(position, findings, played) };
}

function obstacle({ position, isRackWhole }: GamePosition, move: Move): string | undefined {
  if (position.rack.length === 0) return "The rack is unknown";
  if (!isRackWhole) return "The rack is only partly known";
  if (move.kind === "exchange" && move.tiles.length === 0) return "The tiles exchanged are unknown";
  if (unseenCounts(position).some((count) => count < 0)) return "The position has too many tiles";
  if (bagSize(position) === 0 && position.opponentRack.length === 0) return "The game is over";
  return moveFault(position, move);
}

async function solve(
  { solver, seconds }: Analyst,
  position: Position,
  played: RatedMove,
): Promise<Findings | undefined> {
  if (bagSize(position) > MAX_BAG_WITHOUT_LIMIT || played.move.kind === "exchange") {
    return undefined;
  }
  const solution = await solver.solve(position, { named: [played], seconds, withoutLines: true });
  const isEndgame = bagSize(position) === 0;
  const hasPlayed = solution.moves.some(({ rated, deals }) =>
    deals && sameMove(rated.move, played.move)
  );
  if (!isEndgame && !hasPlayed) return undefined;
  const moves = solution.moves.map((solved) => {
    const [, draw, win] = outcomeChances(position, solved);
    return { rated: solved.rated, win: win + draw / 2, equity: solved.value };
  });
  return { method: isEndgame ? "endgame" : "pre-endgame", exact: solution.exact, moves };
}

async function simulate(
  { engine, simulator, top, plies, iterations, infers, seed }: Analyst,
  { position, turn }: GamePosition,
  played: RatedMove,
): Promise<Findings> {
  const random = new Random(seed, turn);
  const beliefs = infers
    ? beliefsOf(inferLeave(engine, position, { random, particles: INFERENCE_PARTICLES }), random)
    : undefined;
  const candidates = candidatesOf(engine, position, top, [played]);
  const options = { plies, iterations, beliefs, kept: [played], seed: random.uint32() };
  const tallies = await simulator.simulate(position, candidates, { ...options, stop: "99" });
  const moves = tallies.map(({ candidate, win, equity }) => (
    { rated: candidate, win: win.value, equity: equity.value }
  ));
  return { method: "sim", exact: false, moves };
}

function judge(
  position: Position,
  { method, exact, moves }: Findings,
  made: RatedMove,
): TurnAnalysis {
  const played = moves.find(({ rated }) => sameMove(rated.move, made.move))!;
  const isAsGood = played.win === moves[0].win && played.equity === moves[0].equity;
  const best = isAsGood ? played : moves[0];
  const worthOf = ({ rated, win, equity }: Worth): MoveWorth => ({
    move: formatMove(position.rules.tiles, rated.move),
    score: rated.score,
    win: rounded(win, 4),
    equity: rounded(equity, 2),
  });
  const missesBingo = isBingo(best.rated.move) && !isBingo(made.move);
  return {
    method,
    exact,
    best: worthOf(best),
    played: worthOf(played),
    winLoss: rounded(Math.max(0, best.win - played.win), 4),
    equityLoss: rounded(Math.max(0, best.equity - played.equity), 2),
    mistake: mistakeSize(best, played),
    missedBingo: missesBingo ? worthOf(best).move : undefined,
  };
}

/** By the chance of winning, unless the game is as good as decided after both moves. */
export function mistakeSize(
  best: Omit<Worth, "rated">,
  played: Omit<Worth, "rated">,
): TurnAnalysis["mistake"] {
  const isDecided = Math.max(best.win, played.win) <= SATURATION ||
    Math.min(best.win, played.win) >= 1 - SATURATION;
  const [loss, limits] = isDecided
    ? [best.equity - played.equity, SPREAD_LOSSES]
    : [best.win - played.win, WIN_LOSSES];
  return MISTAKE_SIZES[limits.findLastIndex((limit) => loss > limit)];
}
