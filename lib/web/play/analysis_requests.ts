// The requests that the analysis service answers.

import { analyse } from "../../analysis/analyse.ts";
import type { Analysis } from "../../analysis/analysis.ts";
import { playedMoveOf, rankingFault } from "../../analysis/played.ts";
import { reviewGame } from "../../analysis/review/game.ts";
import { playersTable, remarksOf, winCurve } from "../../analysis/review/tables.ts";
import { InputError } from "../../base/errors.ts";
import { oneOf, wholeNumber } from "../../base/options.ts";
import { type ChosenGame, readGamesToJudge } from "../../formats/read_games.ts";
import { type GamePosition, positionsOfGame } from "../../game/game_positions.ts";
import { lexiconCaveat, type LexiconChoice, lexiconFields } from "../../game/lexicon_choice.ts";
import { namedMoves } from "../../game/named_move.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Move } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import { adviceOf, CANDIDATES, HINT, listedMove, QUICK_REVIEW } from "../../session/advice.ts";
import type { Client, Handlers } from "./client.ts";
import type { Reply, Request } from "./message_schema.ts";

const MOST_LISTED = 1000;
const USUALLY_LISTED = 100;
const USUAL_ANALYSIS = { time: 3, top: 5 };
/** Between early answers. */
const STREAM_MILLISECONDS = 200;

interface Subject {
  readonly engine: Engine;
  readonly position: Position;
  /** If the position is a turn of a game. */
  readonly turn?: GamePosition;
  readonly choice?: LexiconChoice;
}

/** The first game of the text. */
export async function gameOf({ chooser }: Client, text: string): Promise<ChosenGame> {
  return (await readGamesToJudge(text, chooser))[0];
}

/** A turn of the message's GCG, else the client's own position. */
async function subjectOf(client: Client, message: Request<"sim">): Promise<Subject> {
  const { session } = client;
  if (message.gcg === undefined) {
    session.checkTurn(client.seat);
    return { engine: session.engine, position: session.referee.game.position() };
  }
  const chosen = await gameOf(client, message.gcg);
  const turns = positionsOfGame(chosen.game);
  const turn = turns[wholeNumber(1, turns.length)(`${message.turn}`) - 1];
  if (turn.position.rack.length === 0) throw new InputError("The rack at this turn is unknown");
  return {
    engine: await client.engineOf(chosen),
    choice: chosen.choice,
    position: turn.position,
    turn,
  };
}

function caveatsOf(choice: LexiconChoice | undefined): string[] {
  const caveat = choice && lexiconCaveat(choice);
  return caveat ? [caveat] : [];
}

export const ANALYSIS_REQUESTS: Handlers<"hint" | "moves" | "sim" | "analyse" | "review"> = {
  async hint(client, message): Promise<Reply> {
    const { engine, position, choice } = await subjectOf(client, message);
    const [analysis, { total }] = await client.service.consult(
      engine,
      (analyst) =>
        Promise.all([
          analyse(analyst, position, { ...HINT, signal: client.signal }),
          analyst.list(position, 1, "equity"),
        ]),
    );
    return {
      type: "moves",
      ...adviceOf(position, analysis, { caveats: caveatsOf(choice) }),
      total,
    };
  },
  async moves(client, message): Promise<Reply> {
    const sort = oneOf("equity", "score")(message.sort ?? "equity");
    const top = wholeNumber(1, MOST_LISTED)(`${message.top ?? USUALLY_LISTED}`);
    const { engine, position } = await subjectOf(client, message);
    const { moves, total } = await client.service.consult(
      engine,
      (analyst) => analyst.list(position, top, sort),
    );
    return { type: "moves", moves: moves.map((rated) => listedMove(position, rated)), total };
  },
  async sim(client, message): Promise<Reply> {
    const { engine, position, choice } = await subjectOf(client, message);
    const analysis = await client.service.analyse(engine, position, {
      ...CANDIDATES,
      signal: client.signal,
    });
    return {
      type: "moves",
      ...adviceOf(position, analysis, { caveats: caveatsOf(choice) }),
      total: analysis.moves.length,
    };
  },
  async analyse(client, message): Promise<Reply> {
    const { time: seconds = USUAL_ANALYSIS.time, top = USUAL_ANALYSIS.top, moves = [] } = message;
    const { engine, position, turn, choice } = await subjectOf(client, message);
    const made = turn?.event?.action as Move | undefined;
    const played = made && !rankingFault(position, made)
      ? playedMoveOf(engine, position, made, turn!.isWithdrawn)
      : undefined;
    const named = [...namedMoves(engine, position, moves), ...played ? [played.rated] : []];
    const about = { played, caveats: caveatsOf(choice) };
    let sentAt = -Infinity;
    const onAnswer = (early: Analysis): void => {
      if (performance.now() - sentAt < STREAM_MILLISECONDS) return;
      sentAt = performance.now();
      client.tell({ type: "analysis", ...adviceOf(position, early, about), done: false });
    };
    const request = { seconds, top, named, explains: true, signal: client.signal, onAnswer };
    const analysis = await client.service.analyse(engine, position, request);
    return { type: "analysis", ...adviceOf(position, analysis, about), done: true };
  },
  async review(client, message): Promise<Reply> {
    const chosen = await gameOf(client, message.gcg);
    const settings = { ...QUICK_REVIEW, signal: client.signal };
    const { turns, players } = await client.service.consult(
      await client.engineOf(chosen),
      (analyst) => reviewGame(analyst, chosen.game, settings),
    );
    return {
      type: "review",
      ...lexiconFields(chosen.choice),
      turns: turns.map((turn) => ({ ...turn, remarks: remarksOf(turn) })),
      summary: playersTable(players),
      curve: winCurve(turns),
    };
  },
};
