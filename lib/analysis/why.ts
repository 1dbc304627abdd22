// Why a move is worth what it is: what the opponent does next, where, and for how much.
import { batches, mean, rounded, sum } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { type Board, copyBoard, placePlay, squareOf } from "../rules/board.ts";
import { type Play, PLAYED_THROUGH } from "../rules/move.ts";
import { formatMove, moveLabel } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { addMove, plyOf, type PlyTally } from "../search/sim/samples.ts";
import type { AnalysedMove } from "./analysis.ts";
import type { WhySchema } from "./record_schema.ts";

export type Why = Infer<typeof WhySchema>;

const REPLIES_LISTED = 5;

interface Reply {
  readonly rated: RatedMove;
  readonly win: number;
}

/** From its rollouts or, in an endgame, from its one best line. */
export function whyOf(
  position: Position,
  { rated, win, tally, solved }: AnalysedMove,
): Why | undefined {
  const board = copyBoard(position.board);
  if (rated.move.kind === "play") placePlay(board, rated.move);
  if (tally) return explain(position, board, tally.replies, tally.plies);
  if (!solved?.line) return undefined;
  const plies: PlyTally[] = [];
  solved.line.slice(1).forEach((move, ply) => addMove(plyOf(plies, ply), move));
  return explain(position, board, solved.line.slice(1, 2).map((rated) => ({ rated, win })), plies);
}

/** `board` is the one that the replies are made on. */
function explain(
  { rules: { tiles } }: Position,
  board: Board,
  replies: readonly Reply[],
  plies: readonly PlyTally[],
): Why {
  // Which tiles the opponent throws in is no different reply.
  const nameOf = ({ rated: { move } }: Reply): string =>
    move.kind === "exchange" ? `-${move.tiles.length}` : formatMove(tiles, move);
  const recordOf = (group: readonly Reply[]): Why["likeliest"][number] => {
    const highest = group.reduce((best, reply) =>
      reply.rated.score > best.rated.score ? reply : best
    );
    const { move, score } = highest.rated;
    return {
      move: nameOf(highest),
      label: move.kind === "exchange"
        ? `exchange ${move.tiles.length}`
        : moveLabel(tiles, board, move),
      score,
      chance: rounded(group.length / replies.length, 4),
      win: rounded(mean(group.map(({ win }) => win)), 4),
    };
  };
  const likeliest = [...Map.groupBy(replies, nameOf).values()]
    .sort((a, b) => b.length - a.length || b[0].rated.score - a[0].rated.score);
  return {
    deals: replies.length,
    likeliest: likeliest.slice(0, REPLIES_LISTED).map(recordOf),
    dangerous: threatsAmong(replies).slice(0, REPLIES_LISTED).map((group) => (
      { ...recordOf(group), meanScore: rounded(mean(scoresOf(group)), 1) }
    )),
    plies: plies.map(({ moves, score, squaredScore, bingos }) => ({
      meanScore: rounded(score / moves, 2),
      scoreDeviation: rounded(
        Math.sqrt(Math.max(0, squaredScore / moves - (score / moves) ** 2)),
        2,
      ),
      bingoRate: rounded(bingos / moves, 4),
    })),
    heat: heatOf(board, replies),
  };
}

function scoresOf(replies: readonly Reply[]): number[] {
  return replies.map(({ rated }) => rated.score);
}

/**
 * No one high reply is likely, but a place for them can be. These are the plays that score a
 * deviation above the mean, by the row or column that they lie in, the costliest first. A place
 * after which the mover wins more often than usual is no threat.
 */
function threatsAmong(replies: readonly Reply[]): Reply[][] {
  const scores = scoresOf(replies);
  const usual = mean(scores);
  const deviation = Math.sqrt(mean(scores.map((score) => (score - usual) ** 2)));
  const high = Math.min(usual + deviation, Math.max(...scores));
  const plays = replies.filter(({ rated }) => rated.move.kind === "play" && rated.score >= high);
  const byLane = Map.groupBy(plays, ({ rated }) => {
    const { down, row, column } = rated.move as Play;
    return down ? `column ${column}` : `row ${row}`;
  });
  const costOf = (group: readonly Reply[]): number => sum(scoresOf(group)) - usual * group.length;
  const winAfter = (group: readonly Reply[]): number => mean(group.map(({ win }) => win));
  const usualWin = winAfter(replies);
  return [...byLane.values()].filter((group) => winAfter(group) <= usualWin)
    .sort((a, b) => costOf(b) - costOf(a));
}

function heatOf({ layout }: Board, replies: readonly Reply[]): number[][] {
  const counts = new Array<number>(layout.size ** 2).fill(0);
  for (const { rated: { move } } of replies) {
    if (move.kind !== "play") continue;
    for (const [index, tile] of move.tiles.entries()) {
      if (tile !== PLAYED_THROUGH) counts[squareOf(layout, move, index)]++;
    }
  }
  const shares = counts.map((count) => rounded(count / (replies.length || 1), 3));
  return [...batches(0, shares.length, layout.size)].map(({ start, end }) =>
    shares.slice(start, end)
  );
}
