// The requests about one position that the analysis service answers.
import type { Analysis } from "../../analysis/analysis.ts";
import { phoniesIn, type PlayedMove, playedMoveOf, rankingFault } from "../../analysis/played.ts";
import { beliefsFor } from "../../analysis/simulating.ts";
import { InputError } from "../../base/errors.ts";
import { readNamedMove } from "../../game/named_move.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { rateMove } from "../../movegen/rate_move.ts";
import { ANY_WORD } from "../../rules/legality.ts";
import type { Move } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import { inferenceRecord } from "../../search/infer/record.ts";
import { candidatesOf, isAmong } from "../../search/sim/candidates.ts";
import { solverSuits } from "../../search/solve/reach.ts";
import { searchMoves } from "../../study/move_search.ts";
import { turnAt } from "../../study/read_move.ts";
import { engineOf, type Spot } from "../../study/reading.ts";
import { analysedCandidates, plainCandidate } from "./candidates.ts";
import { type Handlers, spotOf } from "./client.ts";
import type { Reply } from "./message_schema.ts";
import { obstacleAt } from "./study_view.ts";
import { throttled } from "./throttle.ts";
import type { Candidate } from "./view_schema.ts";

/** Each further move that a solver ranks costs about as much as the first. */
const [SIMULATED, SOLVED] = [10, 5];
/** Before a search takes every core: the page draws the first list, and a skimmed turn is left. */
const SETTLING_MILLISECONDS = 150;
const INFERENCE_SECONDS = 20;
const LEAVES_LISTED = 12;

interface Subject {
  readonly engine: Engine;
  readonly position: Position;
  readonly played?: PlayedMove;
}

export function subjectOf(spot: Spot): Subject {
  const obstacle = obstacleAt(spot);
  if (obstacle) throw new InputError(obstacle);
  const { position, event, isWithdrawn } = turnAt(spot.course.steps[spot.place.at]);
  const engine = engineOf(spot);
  const made = event?.action as Move | undefined;
  const played = made && !rankingFault(position, made)
    ? playedMoveOf(engine, position, made, isWithdrawn)
    : undefined;
  return { engine, position, played };
}

export const ANALYSIS_REQUESTS: Handlers<"analyse" | "moves" | "infer"> = {
  async analyse(client, request): Promise<Reply<"analysis">> {
    const { desk: { service }, signal, tell } = client;
    const { seconds, infers, opponent, moves: texts = [] } = request;
    const { engine, position, played } = subjectOf(await spotOf(client, request));
    signal.throwIfAborted();
    const laid = texts.map((text) =>
      rateMove(engine, position, readNamedMove(position, text, ANY_WORD))
    );
    const named = [...played ? [played.rated] : [], ...laid]
      .filter((rated, at, all) => !isAmong(all.slice(0, at), rated));
    const solves = solverSuits(position, seconds);
    const top = solves ? SOLVED : SIMULATED;
    const replyOf = (
      rated: readonly RatedMove[],
      { moves, analysis }: Pick<Reply<"analysis">, "moves" | "analysis">,
    ): Reply<"analysis"> => {
      const ranked = moves.map((move, at): Candidate => ({
        ...move,
        phonies: move.phonies ?? phoniesIn(engine, position, rated[at].move),
        rank: at < top ? at + 1 : undefined,
      }));
      return { type: "analysis", moves: ranked, top, analysis, solves };
    };
    const answerOf = (found: Analysis, isEarly?: boolean): Reply<"analysis"> =>
      replyOf(
        found.moves.map(({ rated }) => rated),
        analysedCandidates(position, found, { played, isEarly }),
      );

    // On this thread, so that it waits for no model, word map or solver.
    const first = candidatesOf(engine, position, top, named).sort((a, b) => b.equity - a.equity);
    const moves = first.map((rated) => plainCandidate(position, rated, played));
    tell({ ...replyOf(first, { moves }), more: true });

    await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
    signal.throwIfAborted();

    const onAnswer = throttled(
      signal,
      (early: Analysis) => tell({ ...answerOf(early, true), more: true }),
    );
    const asked = { seconds, top, named, infers, opponent, explains: true, signal, onAnswer };
    return answerOf(await service.analyse(engine, position, asked));
  },

  async moves(client, request): Promise<Reply<"moves">> {
    const { engine, position, played } = subjectOf(await spotOf(client, request));
    const { moves: all, total } = await client.desk.service.consult(
      engine,
      (analyst) => analyst.list(position, Infinity, "equity"),
    );
    client.signal.throwIfAborted();
    const found = searchMoves(position, all, request.filter ?? {});
    const moves = found.slice(0, request.top).map(({ rated, rank }) => (
      { ...plainCandidate(position, rated, played?.isWithdrawn ? undefined : played), rank }
    ));
    return { type: "moves", moves, found: found.length, total };
  },

  async infer(client, request): Promise<Reply<"inference">> {
    const { engine, position } = subjectOf(await spotOf(client, request));
    const beliefs = await client.desk.service.consult(
      engine,
      (analyst) =>
        beliefsFor(analyst, position, { seconds: INFERENCE_SECONDS, signal: client.signal }),
    );
    if (!beliefs) return { type: "inference" };
    const leaves = [...Map.groupBy(beliefs, String).values()].sort((a, b) => b.length - a.length)
      .map((alike) => ({ leave: alike[0], chance: alike.length / beliefs.length }));
    const posterior = { kept: beliefs[0].length, turns: 0, leaves, chanceOf: () => 0 };
    const { turns: _, ...inference } = inferenceRecord(position, posterior, LEAVES_LISTED);
    return { type: "inference", inference };
  },
};
