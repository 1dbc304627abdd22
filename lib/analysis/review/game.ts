// A whole game's review, and each player's figures over any number of games.
import { rounded } from "../../base/numbers.ts";
import { type Reporter, SILENT } from "../../base/reporter.ts";
import type { Infer } from "../../base/schema.ts";
import { formatAction } from "../../formats/action.ts";
import { type GamePosition, positionsOfGame } from "../../game/game_positions.ts";
import {
  isLostChallenge,
  LOST_CHALLENGE_LABEL,
  seemsLostChallenge,
} from "../../game/lost_challenge.ts";
import { isPlaceholder } from "../../game/placeholder.ts";
import type { Transcript } from "../../game/transcript.ts";
import { handledLater } from "../../host/pool.ts";
import type { Seat } from "../../rules/ending.ts";
import type { Move } from "../../rules/move.ts";
import { moveLabel } from "../../rules/notation.ts";
import { bagSize } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import { MAX_BAG } from "../../search/solve/solver.ts";
import type { Analyst } from "../analyst.ts";
import { luckOfGame } from "../luck/game.ts";
import type {
  CareerSchema,
  GameReviewSchema,
  PlayerSummarySchema,
  ReviewedTurnSchema,
} from "./record_schema.ts";
import { MISTAKE_SIZES, type ReviewSettings, reviewTurn, type TurnReview } from "./turn.ts";

export type ReviewedTurn = Infer<typeof ReviewedTurnSchema>;

export type PlayerSummary = Infer<typeof PlayerSummarySchema>;

/** @internal */
type Written = Infer<typeof GameReviewSchema>;

/** Each turn against the best move, and each player's sums. docs/records.md lists the fields. */
export type GameReview = Written;

export type CareerRecord = Infer<typeof CareerSchema>;

export interface GameReviewOptions extends ReviewSettings {
  /** Review only this player's turns. */
  readonly seat?: Seat;
  /** The turns that an earlier call got through, to go on from. */
  readonly done?: readonly ReviewedTurn[];
  /** Sees each further turn as it is finished. */
  onTurn?(turn: ReviewedTurn): void;
}

export const PHASES = ["opening", "middle", "pre-endgame", "endgame"] as const;
/** The fewest tiles in the bag in each phase. */
const PHASE_BAGS = [61, 8, 1, 0];

/** So that a thread has another turn's job to take while one's result is weighed. */
const TURNS_A_THREAD = 3;

/** The positions in which a move was made. */
export function playedPositions(transcript: Transcript): GamePosition[] {
  return positionsOfGame(transcript).filter(({ event }) => event !== undefined);
}

/** It throws the signal's reason if that ends it. */
export async function reviewGame(
  analyst: Analyst,
  transcript: Transcript,
  settings: GameReviewOptions,
  reporter: Reporter = SILENT,
): Promise<GameReview> {
  const positions = playedPositions(transcript);
  const players = transcript.header.players.map(({ name }) => ({
    ...emptySummary(name),
    games: 1,
  }));
  const turns = [...settings.done ?? []];
  for await (
    const turn of reviewEach(analyst, transcript, positions.slice(turns.length), settings)
  ) {
    settings.signal?.throwIfAborted();
    turns.push(turn);
    settings.onTurn?.(turn);
    reporter.progress(`Reviewing ${transcript.header.id}`, turns.length, positions.length);
  }
  for (const turn of turns) addTo(players[turn.player], summaryOfTurn(turn));
  const lucks = await luckOfGame(analyst, transcript, [settings.seed]);
  for (const [seat, { luck, draws }] of lucks.entries()) {
    if (draws > 0) addTo(players[seat], { ...emptySummary(""), luck, luckGames: 1 });
  }
  return { turns, players };
}

/** In order. A turn that is solved runs against the clock, so it has the threads to itself. */
async function* reviewEach(
  analyst: Analyst,
  transcript: Transcript,
  positions: readonly GamePosition[],
  settings: GameReviewOptions,
): AsyncGenerator<ReviewedTurn> {
  const most = settings.sharesThreads ? TURNS_A_THREAD * analyst.threads : 1;
  const underWay: Promise<ReviewedTurn>[] = [];
  try {
    for (const [at, { position }] of positions.entries()) {
      const room = bagSize(position) > MAX_BAG ? most : 1;
      while (underWay.length >= room) yield await underWay.shift()!;
      underWay.push(handledLater(reviewFirst(analyst, transcript, positions.slice(at), settings)));
    }
    while (underWay.length > 0) yield await underWay.shift()!;
  } finally {
    // The analyst may be dismissed only once no search is under way.
    await Promise.allSettled(underWay);
  }
}

async function reviewFirst(
  analyst: Analyst,
  transcript: Transcript,
  [found, ...later]: readonly GamePosition[],
  settings: GameReviewOptions,
): Promise<ReviewedTurn> {
  const { player, position, event } = found;
  const { rules: { tiles }, board } = position;
  const move = formatAction(tiles, event!.action);
  const skipped = (settings.seat ?? player) !== player
    ? "The other player's turn"
    : isLostChallenge(event!)
    ? "The turn was lost to a challenge"
    : found.isRackWhole && seemsLostChallenge(transcript, found)
    ? "The pass looks like a turn lost to a challenge"
    : isPlaceholder(found, later)
    ? "The rack looks like a placeholder"
    : undefined;
  return {
    player,
    rack: formatRack(tiles, position.rack),
    move,
    label: event!.action.kind === "exchange"
      ? `exchange ${move.slice(1)}`
      : isLostChallenge(event!)
      ? LOST_CHALLENGE_LABEL
      : moveLabel(tiles, board, event!.action as Move),
    phase: PHASES[PHASE_BAGS.findIndex((fewest) => bagSize(position) >= fewest)],
    ...await reviewTurn(analyst, found, settings, skipped),
  };
}

/** One summary for each name. */
export function mergeSummaries(
  into: Map<string, PlayerSummary>,
  more: readonly PlayerSummary[],
): void {
  for (const summary of more) {
    if (!into.has(summary.name)) into.set(summary.name, emptySummary(summary.name));
    addTo(into.get(summary.name)!, summary);
  }
}

function emptySummary(name: string): PlayerSummary {
  const counts = { games: 0, turns: 0, skipped: 0, bestMoves: 0, winLoss: 0, equityLoss: 0 };
  return {
    name,
    ...counts,
    mistakes: { small: 0, medium: 0, large: 0 },
    missedBingos: 0,
    phonies: 0,
  };
}

function summaryOfTurn(review: TurnReview): PlayerSummary {
  const summary = { ...emptySummary(""), phonies: review.phonies ? 1 : 0 };
  if ("skipped" in review) return { ...summary, skipped: 1 };
  const { best, played, winLoss, equityLoss, mistake, missedBingo } = review;
  if (mistake) summary.mistakes[mistake]++;
  const bestMoves = Number(best.move === played.move);
  return {
    ...summary,
    turns: 1,
    bestMoves,
    winLoss,
    equityLoss,
    missedBingos: missedBingo ? 1 : 0,
  };
}

function addTo(total: PlayerSummary, { name: _, mistakes, ...counts }: PlayerSummary): void {
  for (const size of MISTAKE_SIZES) total.mistakes[size] += mistakes[size];
  for (const field of Object.keys(counts) as (keyof typeof counts)[]) {
    total[field] = rounded((total[field] ?? 0) + (counts[field] ?? 0), 4);
  }
}
