// What a client may ask over the WebSocket. docs/protocol.md describes each message.
import { playersTable, remarksOf, winCurve } from "../../analysis/review/tables.ts";
import { InputError, quote } from "../../base/errors.ts";
import { oneOf, wholeNumber } from "../../base/options.ts";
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
import type { Tile } from "../../rules/tiles.ts";
import { boardView, placementsOf } from "../../session/board_view.ts";
import type { Session } from "../../session/session.ts";
import type { StudyStep } from "../../session/view_types.ts";
import type { Adviser } from "./adviser.ts";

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

function textOf(message: Message, field: string): string {
  const value = message[field];
  if (typeof value !== "string") throw new InputError(`The message needs a string "${field}"`);
  return value;
}

function moveOf({ session: { referee: { game, isWord } } }: Client, message: Message): Move {
  const { tiles } = game.rules;
  const { placements } = message;
  if (placements === undefined) {
    const text = textOf(message, "move").trim();
    return text.startsWith("-")
      ? parseMove(tiles, text)
      : readTypedPlay(game.position(), text, isWord);
  }
  const placed = new Map<number, Tile>();
  for (const placement of [placements].flat()) {
    const { square, letter } = Object(placement);
    const [tile, ...more] = typeof letter === "string" && letter.length < 8
      ? parsePlayTiles(tiles, letter)
      : [];
    if (
      !tile || more.length > 0 || !Number.isInteger(square) || !(square in game.board.squares) ||
      placed.has(square)
    ) {
      throw new InputError('Each of "placements" has a "square" of its own and one "letter"');
    }
    placed.set(square, tile);
  }
  return playOfPlacements(game.board, placed);
}

/** The first game of the message's GCG. */
async function gameOf({ overrides }: Client, message: Message): Promise<Transcript> {
  try {
    return (await readGcg(textOf(message, "gcg"), overrides))[0];
  } catch (error) {
    throw error instanceof GcgError
      ? new InputError(`Line ${error.line}: ${error.message}`)
      : error;
  }
}

/** A turn of the message's GCG, else the client's own position. */
async function positionOf(
  client: Client,
  message: Message,
): Promise<{ position: Position; game?: Transcript }> {
  if (message.gcg === undefined) {
    client.session.checkTurn(client.seat);
    return { position: client.session.referee.game.position() };
  }
  const game = await gameOf(client, message);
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

/** A request that returns nothing changes the game, and its answer is the new state. */
const REQUESTS: Record<
  string,
  (client: Client, message: Message) => void | object | Promise<object>
> = {
  play(client, message): void {
    client.session.checkTurn(client.seat);
    client.session.move(client.seat, moveOf(client, message));
  },
  exchange({ session, seat }, message): void {
    session.move(seat, {
      kind: "exchange",
      tiles: parseRack(session.engine.rules.tiles, textOf(message, "tiles")),
    });
  },
  pass: ({ session, seat }) => session.move(seat, PASS),
  challenge: ({ session, seat }) => session.challenge(seat),
  undo: (client) => seated(client).undo(client.session.humanSeats),
  new: (client) => seated(client).newGame(),
  check(client, message): object {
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
  async moves(client, message): Promise<object> {
    const sort = oneOf("equity", "score")(`${message.sort ?? "equity"}`);
    const top = wholeNumber(1, MOST_LISTED)(`${message.top ?? USUALLY_LISTED}`);
    const { position, game } = await positionOf(client, message);
    return {
      type: "moves",
      ...await client.adviser.advise({ kind: "moves", position, sort, top }, game),
    };
  },
  async sim(client, message): Promise<object> {
    const { position, game } = await positionOf(client, message);
    return { type: "moves", ...await client.adviser.advise({ kind: "sim", position }, game) };
  },
  async open(client, message): Promise<object> {
    const game = await gameOf(client, message);
    const names = game.header.players.map(({ name }) => name);
    return {
      type: "study",
      names,
      scores: game.scores,
      steps: stepsOf(game),
      warnings: game.warnings,
    };
  },
  async review(client, message): Promise<object> {
    const transcript = await gameOf(client, message);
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

export function answer(client: Client, message: Message): void | object | Promise<object> {
  const type = textOf(message, "type");
  if (Object.hasOwn(REQUESTS, type)) return REQUESTS[type](client, message);
  throw new InputError(`Unknown message ${quote(type)}${suggestion(type, Object.keys(REQUESTS))}`);
}
