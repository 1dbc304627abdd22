// What a client may ask over the WebSocket. docs/protocol.md describes each message.
import { InputError, quote } from "../../base/errors.ts";
import { checked } from "../../base/schema.ts";
import { suggestion } from "../../base/suggest.ts";
import { formatAction } from "../../formats/action.ts";
import { positionsOfGame } from "../../game/game_positions.ts";
import { lexiconFields } from "../../game/lexicon_choice.ts";
import type { Transcript } from "../../game/transcript.ts";
import { playOfPlacements, readTypedPlay } from "../../game/typed_play.ts";
import { fitFault } from "../../rules/legality.ts";
import { type Move, PASS } from "../../rules/move.ts";
import { parseMove, parsePlayTiles, spelledOut } from "../../rules/notation.ts";
import { parseRack } from "../../rules/rack.ts";
import { scorePlay } from "../../rules/scoring.ts";
import { joinLetters, type Tile } from "../../rules/tiles.ts";
import { boardView, placementsOf } from "../../session/board_view.ts";
import type { StudyStep } from "../../session/view_types.ts";
import { ANALYSIS_REQUESTS, gameOf } from "./analysis_requests.ts";
import type { Answer, Client, Handlers } from "./client.ts";
import { type Reply, type Request, REQUEST_SCHEMAS, type RequestType } from "./message_schema.ts";
import { TABLE_REQUESTS } from "./table_requests.ts";

export type Message = Record<string, unknown>;

function moveOf(
  { session: { referee: { game, isWord } } }: Client,
  message: Request<"play">,
): Move {
  const { tiles } = game.rules;
  const { placements } = message;
  if (placements === undefined) {
    const text = message.move?.trim();
    if (text === undefined) throw new InputError('The message needs a string "move"');
    return text.startsWith("-")
      ? parseMove(tiles, text, game.position().rack)
      : readTypedPlay(game.position(), text, isWord);
  }
  const placed = new Map<number, Tile>();
  for (const { square, letter } of [placements].flat()) {
    const [tile, ...more] = letter.length < 8
      ? parsePlayTiles(tiles, joinLetters(tiles, letter))
      : [];
    if (
      !tile || more.length > 0 || !(square in game.board.squares) ||
      placed.has(square)
    ) {
      throw new InputError('Each of "placements" has a "square" of its own and one "letter"');
    }
    placed.set(square, tile);
  }
  return playOfPlacements(game.board, placed);
}

function stepsOf(game: Transcript): StudyStep[] {
  const { tiles } = game.rules;
  return positionsOfGame(game).map((
    { turn, player, position: { rack, scores, board }, event },
  ) => ({
    turn,
    player,
    rack: rack.map((tile) => tiles.letters[tile]),
    scores: player === 0 ? [...scores] : scores.toReversed(),
    board: boardView(tiles, board),
    played: event &&
      (event.action.kind === "play"
        ? spelledOut(tiles, board, event.action)
        : formatAction(tiles, event.action)),
    placements: event?.action.kind === "play" ? placementsOf(tiles, board, event.action) : [],
  }));
}

const REQUESTS: Handlers<RequestType> = {
  ...ANALYSIS_REQUESTS,
  ...TABLE_REQUESTS,
  cancel: (client, { request }) => client.cancel(request),
  play(client, message): void {
    client.session.checkTurn(client.seat);
    client.session.move(client.seat, moveOf(client, message));
  },
  exchange({ session, seat }, message): void {
    session.move(seat, {
      kind: "exchange",
      tiles: parseRack(
        session.engine.rules.tiles,
        message.tiles,
        session.referee.game.position().rack,
      ),
    });
  },
  pass: ({ session, seat }) => session.move(seat, PASS),
  challenge: ({ session, seat }) => session.challenge(seat),
  check(client, message): Reply {
    const { referee } = client.session;
    client.session.checkTurn(client.seat);
    const move = moveOf(client, message);
    const { rules, board } = referee.game;
    const reason = referee.faultOf(move);
    const score = move.kind === "play" && !fitFault(board, move)
      ? scorePlay(rules, board, move)
      : 0;
    return { type: "check", legal: !reason, reason, score };
  },
  async open(client, message): Promise<Reply> {
    const { game, choice } = await gameOf(client, message.gcg);
    const names = game.header.players.map(({ name }) => name);
    return {
      type: "study",
      ...lexiconFields(choice),
      names,
      scores: game.scores,
      steps: stepsOf(game),
      warnings: [...game.warnings],
    };
  },
};

function answerAs<Type extends RequestType>(type: Type, client: Client, message: Message): Answer {
  const request = checked(REQUEST_SCHEMAS[type], message, "The message");
  if ("version" in REQUEST_SCHEMAS[type].entries) {
    client.table.checkVersion(message.version as number | undefined);
  }
  return REQUESTS[type](client, request as Request<Type>);
}

export function answer(client: Client, message: Message): Answer {
  const { type } = message;
  if (typeof type !== "string") throw new InputError('The message needs a string "type"');
  if (Object.hasOwn(REQUESTS, type)) return answerAs(type as RequestType, client, message);
  throw new InputError(`Unknown message ${quote(type)}${suggestion(type, Object.keys(REQUESTS))}`);
}
