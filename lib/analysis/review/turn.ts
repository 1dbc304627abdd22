// One turn of a game against the best that a search finds.
import { rounded } from "../../base/numbers.ts";
import type { Infer } from "../../base/schema.ts";
import type { GamePosition } from "../../game/game_positions.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { isBingo, type Move, sameMove } from "../../rules/move.ts";
import { formatMove, moveLabel } from "../../rules/notation.ts";
import { bagSize, type Position, unseenCounts } from "../../rules/position.ts";
import { deadlineIn, secondsUntil } from "../../search/limit.ts";
import { SATURATION } from "../../search/sim/tally.ts";
import { solverSuits } from "../../search/solve/reach.ts";
import { analyse } from "../analyse.ts";
import type { AnalysedMove, Analysis, AnalysisRequest } from "../analysis.ts";
import type { Analyst } from "../analyst.ts";
import { phoniesIn, playedMoveOf, rankingFault } from "../played.ts";
import { analysedRecord } from "../record.ts";
import type { MoveWorthSchema, TurnAnalysisSchema, TurnReviewSchema } from "./record_schema.ts";

export const MISTAKE_SIZES = ["small", "medium", "large"] as const;

/** The most that each size of mistake but the last can lose. */
const WIN_LOSSES = [0.0025, 0.03, 0.07];
const SPREAD_LOSSES = [1, 10, 25];

export interface ReviewSettings
  extends Pick<AnalysisRequest, "plies" | "infers" | "signal" | "sharesThreads"> {
  /** Candidates at each turn that is simulated. */
  readonly top: number;
  readonly iterations: number;
  /** For each turn that is solved. */
  readonly solverSeconds: number;
  /** With tiles in the bag, if that is less, since few such turns are ever proved. */
  readonly preEndgameSeconds?: number;
  /** From then on, such a turn ends once the game seems decided after the best and the played move. */
  readonly decidedSeconds?: number;
  readonly seed: number;
}

export const REVIEW_DEFAULTS: ReviewSettings = {
  top: 12,
  iterations: 300,
  solverSeconds: 4,
  preEndgameSeconds: 1,
  decidedSeconds: 0.3,
  seed: 0,
};

/** A time that the user chose holds for every turn that is solved. */
export function defaultsWithTime(seconds: number | undefined): ReviewSettings {
  return seconds === undefined ? REVIEW_DEFAULTS : {
    ...REVIEW_DEFAULTS,
    solverSeconds: seconds,
    preEndgameSeconds: seconds,
    decidedSeconds: undefined,
  };
}

/** Fewer rollouts may agree by chance. */
const FEWEST_FOR_AN_ERROR = 10;

/** Each further move that a solver ranks costs about as much as the first. */
const MOST_SOLVED = 3;

export type MoveWorth = Infer<typeof MoveWorthSchema>;

export type TurnAnalysis = Infer<typeof TurnAnalysisSchema>;

export type TurnReview = Infer<typeof TurnReviewSchema>;

/** `objection` is a reason of the caller's to skip it. */
export async function reviewTurn(
  analyst: Analyst,
  found: GamePosition,
  settings: ReviewSettings,
  objection?: string,
): Promise<TurnReview> {
  const { engine } = analyst;
  const { turn, position, event, isWithdrawn } = found;
  const move = event!.action as Move;
  const phonies = phoniesIn(engine, position, move);
  const skipped = objection ?? obstacle(found, move);
  if (skipped) return { turn, phonies, skipped };
  const { rated } = playedMoveOf(engine, position, move, isWithdrawn);
  const most = bagSize(position) > 0 ? settings.preEndgameSeconds : undefined;
  const solverSeconds = Math.min(settings.solverSeconds, most ?? Infinity);
  const isSolved = solverSuits(position, solverSeconds);
  const top = isSolved ? Math.min(settings.top, MOST_SOLVED) : settings.top;
  const mayEndEarly = isSolved && bagSize(position) > 0 && settings.decidedSeconds !== undefined;
  const analysis = await analyse(analyst, position, {
    ...{ ...settings, solverSeconds, top, named: [rated], findsTraps: false },
    isBrisk: settings.iterations <= REVIEW_DEFAULTS.iterations,
    ...mayEndEarly && endingOnceDecided(rated, settings),
  });
  return { turn, phonies, ...judge(position, analysis, rated) };
}

function endingOnceDecided(
  made: RatedMove,
  { decidedSeconds, signal }: ReviewSettings,
): Pick<AnalysisRequest, "signal" | "onAnswer"> {
  const [earliest, enough] = [deadlineIn(decidedSeconds), new AbortController()];
  return {
    signal: signal ? AbortSignal.any([signal, enough.signal]) : enough.signal,
    onAnswer({ moves }): void {
      const played = moves.find(({ rated }) => sameMove(rated.move, made.move));
      if (!played?.solved?.deals || secondsUntil(earliest) > 0) return;
      if (isDecided(moves[0], played)) enough.abort();
    },
  };
}

function obstacle({ position, isRackWhole }: GamePosition, move: Move): string | undefined {
  if (position.rack.length === 0) return "The rack is unknown";
  if (!isRackWhole) return "The rack is only partly known";
  if (unseenCounts(position).some((count) => count < 0)) return "The position has too many tiles";
  if (bagSize(position) === 0 && position.opponentRack.length === 0) return "The game is over";
  return rankingFault(position, move);
}

function judge(
  position: Position,
  { method, exact, winProved, moves }: Analysis,
  made: RatedMove,
): TurnAnalysis {
  const played = moves.find(({ rated }) => sameMove(rated.move, made.move))!;
  const best = played.win === moves[0].win && played.gain === moves[0].gain ? played : moves[0];
  const worthOf = ({ rated, win, gain }: AnalysedMove): MoveWorth => ({
    move: formatMove(position.rules.tiles, rated.move),
    label: moveLabel(position.rules.tiles, position.board, rated.move),
    score: rated.score,
    win: rounded(win, 4),
    equity: rounded(gain, 2),
  });
  const candidateOf = (move: AnalysedMove): NonNullable<TurnAnalysis["candidates"]>[number] => {
    const { label, leave, winError, spread } = analysedRecord(position, move);
    return {
      ...worthOf(move),
      label,
      leave,
      winError,
      spread,
      played: move === played || undefined,
    };
  };
  const missesBingo = isBingo(best.rated.move) && !isBingo(made.move);
  const mistake = mistakeSize({ win: best.win, equity: best.gain }, {
    win: played.win,
    equity: played.gain,
  });
  const isSure = exact ||
    (method === "endgame" ? winProved && best.win > played.win : isClear(best, played));
  return {
    // The played move is named, so even a turn with no choice gets rollouts.
    method: method as TurnAnalysis["method"],
    exact,
    best: worthOf(best),
    played: worthOf(played),
    candidates: moves.map(candidateOf),
    winLoss: rounded(Math.max(0, best.win - played.win), 4),
    equityLoss: rounded(Math.max(0, best.gain - played.gain), 2),
    mistake,
    uncertain: mistake && !isSure || undefined,
    missedBingo: missesBingo ? worthOf(best).move : undefined,
  };
}

/** Whether the better move's lead, in what decides a mistake, is over two standard errors. */
function isClear(best: AnalysedMove, played: AnalysedMove): boolean {
  const inPoints = isDecided(best, played);
  const loss = inPoints ? best.gain - played.gain : best.win - played.win;
  const errorOf = ({ solved }: AnalysedMove): number =>
    (inPoints ? solved?.valueError : solved?.winError) ?? 0;
  if (!best.tally || !played.tally || best.solved) {
    return loss > 2 * Math.hypot(errorOf(best), errorOf(played));
  }
  const { error, count } = best.tally.leadOver(played.tally, inPoints ? "equity" : "win");
  return count >= FEWEST_FOR_AN_ERROR && loss > 2 * error;
}

/** Whether both moves all but win, or both all but lose. */
export function isDecided(best: { win: number }, played: { win: number }): boolean {
  return Math.max(best.win, played.win) <= SATURATION ||
    Math.min(best.win, played.win) >= 1 - SATURATION;
}

/** By the chance of winning, unless the game is as good as decided after both moves. */
export function mistakeSize(
  best: Pick<MoveWorth, "win" | "equity">,
  played: Pick<MoveWorth, "win" | "equity">,
): TurnAnalysis["mistake"] {
  const [loss, limits] = isDecided(best, played)
    ? [best.equity - played.equity, SPREAD_LOSSES]
    : [best.win - played.win, WIN_LOSSES];
  return MISTAKE_SIZES[limits.findLastIndex((limit) => loss > limit)];
}
