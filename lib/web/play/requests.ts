// What a client may ask over the WebSocket. docs/protocol.md describes each message.
import { playersTable, remarksOf, winCurve } from "../../analysis/review/tables.ts";
import { InputError, quote } from "../../base/errors.ts";
import { oneOf, wholeNumber } from "../../base/options.ts";
import { checked } from "../../base/schema.ts";
import { suggestion } from "../../base/suggest.ts";
import { formatAction } from "../../formats/action.ts";
import { readGcg } from "../../formats/gcg/parse.ts";
import { GcgError } from "../../formats/gcg/split.ts";
import { positionsOfGame } from "../../game/game_positions.ts";
import type { Overrides } from "../../game/setting.ts";
import type { Transcript } from "../../game/transcript.ts";
import { playOfPlacements, readTypedPlay } from "../../game/typed_play.ts";
import type { Seat } from "../../rules/ending.ts";
import { fitFault } from "../../rules/legality.ts";
import { type Move, PASS } from "../../rules/move.ts";
import { parseMove, parsePlayTiles, spelledOut } from "../../rules/notation.ts";
import type { Position } from "../../rules/position.ts";
import { parseRack } from "../../rules/rack.ts";
import { scorePlay } from "../../rules/scoring.ts";
import { joinLetters, type Tile } from "../../rules/tiles.ts";
import { boardView, placementsOf } from "../../session/board_view.ts";
import type { Session } from "../../session/session.ts";
import type { StudyStep } from "../../session/view_types.ts";
import type { Adviser } from "./adviser.ts";
import { type Reply, type Request, REQUEST_SCHEMAS, type RequestType } from "./message_schema.ts";

const MOST_LISTED = 1000;
const USUALLY_LISTED = 100;

export type Message = Record<string, unknown>;

export interface Client {
  readonly session: Session;
  readonly adviser: Adviser;
  readonly overrides: Overrides;
  /** Absent for a spectator. */
  readonly seat?: Seat;
}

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

/** The first game of the text. */
async function gameOf({ overrides }: Client, gcg: string): Promise<Transcript> {
  try {
    return (await readGcg(gcg, overrides))[0];
  } catch (error) {
    throw error instanceof GcgError
      ? new InputError(`Line ${error.line}: ${error.message}`)
      : error;
  }
}

/** A turn of the message's GCG, else the client's own position. */
async function positionOf(
  client: Client,
  message: Request<"sim">,
): Promise<{ position: Position; game?: Transcript }> {
  if (message.gcg === undefined) {
    client.session.checkTurn(client.seat);
    return { position: client.session.referee.game.position() };
  }
  const game = await gameOf(client, message.gcg);
  const positions = positionsOfGame(game);
  const { position } = positions[wholeNumber(1, positions.length)(`${message.turn}`) - 1];
  if (position.rack.length === 0) throw new InputError("The rack at this turn is unknown");
  return { position, game };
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

function seated({ session, seat }: Client): Session {
  if (seat === undefined && session.humanSeats.length > 0) throw new InputError("You have no seat");
  return session;
}

type Answer = void | Reply | Promise<Reply>;

/** A request that returns nothing changes the game, and its answer is the new state. */
const REQUESTS: { [Type in RequestType]: (client: Client, message: Request<Type>) => Answer } = {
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
  undo: (client) => seated(client).undo(client.session.humanSeats),
  new: (client) => seated(client).newGame(),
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
  hint: (client, message) => REQUESTS.moves(client, { ...message, sort: "equity", top: 1 }),
  async moves(client, message): Promise<Reply> {
    const sort = oneOf("equity", "score")(message.sort ?? "equity");
    const top = wholeNumber(1, MOST_LISTED)(`${message.top ?? USUALLY_LISTED}`);
    const { position, game } = await positionOf(client, message);
    const advice = await client.adviser.advise({ kind: "moves", position, sort, top }, game);
    return { type: "moves", ...advice } as Reply<"moves">;
  },
  async sim(client, message): Promise<Reply> {
    const { position, game } = await positionOf(client, message);
    const advice = await client.adviser.advise({ kind: "sim", position }, game);
    return { type: "moves", ...advice } as Reply<"moves">;
  },
  async open(client, message): Promise<Reply> {
    const game = await gameOf(client, message.gcg);
    const names = game.header.players.map(({ name }) => name);
    return {
      type: "study",
      names,
      scores: game.scores,
      steps: stepsOf(game),
      warnings: [...game.warnings],
    };
  },
  async review(client, message): Promise<Reply> {
    const transcript = await gameOf(client, message.gcg);
    const advice = await client.adviser.advise({ kind: "review", transcript }, transcript);
    const { turns, players } = (advice as Extract<typeof advice, { review: unknown }>).review;
    const remarked = turns.map((turn) => ({ ...turn, remarks: remarksOf(turn) }));
    return {
      type: "review",
      turns: remarked,
      summary: playersTable(players),
      curve: winCurve(turns),
    };
  },
};

function answerAs<Type extends RequestType>(type: Type, client: Client, message: Message): Answer {
  const request = checked(REQUEST_SCHEMAS[type], message, "The message");
  return REQUESTS[type](client, request as Request<Type>);
}

export function answer(client: Client, message: Message): Answer {
  const { type } = message;
  if (typeof type !== "string") throw new InputError('The message needs a string "type"');
  if (Object.hasOwn(REQUESTS, type)) return answerAs(type as RequestType, client, message);
  throw new InputError(`Unknown message ${quote(type)}${suggestion(type, Object.keys(REQUESTS))}`);
}
