// The requests that start and watch a review, and that judge an answer in practice.
import type { AnalysedMove } from "../../analysis/analysis.ts";
import {
  costOf,
  costWords,
  labelOf,
  mistakesOf,
  playersTable,
  verdictOf,
  winCurve,
} from "../../analysis/review/tables.ts";
import { mistakeSize } from "../../analysis/review/turn.ts";
import { InputError } from "../../base/errors.ts";
import { namedMoves } from "../../game/named_move.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { sameMove } from "../../rules/move.ts";
import { isAmong } from "../../search/sim/candidates.ts";
import { turnAt } from "../../study/read_move.ts";
import type { Spot } from "../../study/reading.ts";
import type { ReviewState } from "../../study/reviewer.ts";
import { MAIN_LINE } from "../../study/study.ts";
import { subjectOf } from "./analysis_requests.ts";
import { tilesOfText } from "./candidates.ts";
import type { Handlers } from "./client.ts";
import type { Reply } from "./message_schema.ts";
import type { ReviewRow } from "./view_schema.ts";

function reviewReply({ reading, study }: Spot, state: ReviewState): Reply<"review"> {
  const { turns, total, players, isRunning, fault } = state;
  const { steps } = reading.course(MAIN_LINE);
  const mistakes = mistakesOf(turns);
  const rows = turns.map((review): ReviewRow => {
    const { turn, player } = review;
    const at = steps.findIndex((step) => step.turn?.turn === turn);
    const row = { turn, at, player, label: labelOf(review), verdict: verdictOf(review) };
    if ("skipped" in review) return { ...row, skipped: review.skipped };
    const { best, mistake, uncertain } = review;
    return {
      ...row,
      win: winCurve([review])[0].win,
      best: { label: labelOf(best), placements: tilesOfText(steps[at].turn!.position, best.move) },
      mistake,
      uncertain,
      cost: mistake && { rank: mistakes.indexOf(review) + 1, words: costWords(costOf(review)) },
    };
  });
  const named = players?.map((player, seat) => ({
    ...player,
    name: study.header.players[seat].name,
  }));
  return { type: "review", rows, total, isRunning, summary: named && playersTable(named), fault };
}

export const REVIEW_REQUESTS: Handlers<"watchReview" | "startReview" | "stopReview" | "attempt"> = {
  async watchReview({ desk, signal, tell }, { study }): Promise<Reply<"review">> {
    const { open, reviewer } = await desk.study(study);
    const { promise: end, reject } = Promise.withResolvers<never>();
    const send = async (): Promise<void> => {
      const spot = await open.spot();
      if (!signal.aborted) tell({ ...reviewReply(spot, reviewer.state(spot)), more: true });
    };
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    reviewer.watch(() => send().catch(reject), signal);
    return await end;
  },

  async startReview({ desk }, { study }): Promise<Reply<"done">> {
    await (await desk.study(study)).reviewer.start();
    return { type: "done" };
  },

  async stopReview({ desk }, { study }): Promise<Reply<"done">> {
    (await desk.study(study)).reviewer.stop();
    return { type: "done" };
  },

  /** The verdict never names the best move. */
  async attempt({ desk, signal }, { study, place, text }): Promise<Reply<"attempt">> {
    const { open, reviewer } = await desk.study(study);
    const spot = await open.spot(place);
    const { engine, position, played } = subjectOf(spot);
    const review = reviewer.state(spot).turns[turnAt(spot.course.steps[spot.place.at]).turn - 1];
    if (spot.place.line !== MAIN_LINE || !review || "skipped" in review || !played) {
      throw new InputError("This turn has not been reviewed");
    }
    const reply = (isSolved: boolean, verdict: string): Reply<"attempt"> => (
      { type: "attempt", isSolved, verdict }
    );
    const [tried] = namedMoves(engine, position, [text]);
    if (sameMove(tried.move, played.rated.move)) {
      return reply(false, "That is the move of the game");
    }
    const [best] = namedMoves(engine, position, [review.best.move]);
    if (sameMove(tried.move, best.move)) return reply(true, "That is the best move");
    const named = [tried, best, played.rated].filter((rated, at, all) =>
      !isAmong(all.slice(0, at), rated)
    );
    const { moves } = await desk.service.analyse(engine, position, {
      ...desk.review,
      top: 1,
      named,
      signal,
    });
    signal.throwIfAborted();
    const worthOf = ({ move }: RatedMove): { win: number; equity: number } => {
      const { win, gain }: AnalysedMove = moves.find(({ rated }) => sameMove(rated.move, move))!;
      return { win, equity: gain };
    };
    if (!mistakeSize(worthOf(best), worthOf(tried))) {
      return reply(true, "That is as good as the best");
    }
    return mistakeSize(worthOf(tried), worthOf(played.rated))
      ? reply(false, "Better than the game's move, but there is a better one still")
      : reply(false, "No better than the game's move");
  },
};
