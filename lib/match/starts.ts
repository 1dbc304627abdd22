// Games that go on from given positions.
import type { Outset } from "../analysis/luck/draws.ts";
import { InputError } from "../base/errors.ts";
import { type GameHeader, type Transcript, transcriptOfGame } from "../game/transcript.ts";
import { wordJudge } from "../lexicon/judge.ts";
import type { Engine } from "../movegen/engine.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import type { Game } from "../rules/game.ts";
import { isStalemate, lullOf } from "../rules/lull.ts";
import { bagSize, type Position, unseenTiles } from "../rules/position.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { type LeadIn, leadInOf } from "./lead_in.ts";

/** Every thread holds them all. */
export const MOST_STARTS = 100_000;

/** The position under the engine's rules, if a game can go on from it. */
export function startOf(engine: Engine, given: Position): Position {
  const position = { ...given, rules: engine.rules };
  const unseen = unseenTiles(position);
  if (isStalemate(position.rules, lullOf(position))) {
    throw new InputError("The game is over: it has had its last scoreless turn");
  }
  if (bagSize(position) === 0) {
    if (unseen.length === 0) throw new InputError("The game is over: the opponent has no tiles");
    if (position.rack.length === 0 || unseen.length > RACK_SIZE) {
      throw new InputError("With the bag empty, the whole rack of the player to move is needed");
    }
    position.opponentRack = unseen;
  }
  leadInFor(engine, position);
  return position;
}

function leadInFor({ lexicon, rules }: Engine, start: Position): LeadIn {
  return leadInOf(start, wordJudge(lexicon.graph, rules.variant));
}

/**
 * The whole game, from the empty board. `headerFor` is told which seat in it the start's mover has,
 * who had seat 0 in `game`.
 */
export function transcriptFrom(
  engine: Engine,
  start: Position,
  game: Game,
  headerFor: (mover: Seat) => GameHeader,
): Transcript {
  const { events: given, turns, mover, startingScores } = leadInFor(engine, start);
  const header = { ...headerFor(mover), givenTurns: turns };
  if (startingScores.some(Boolean)) header.startingScores = startingScores;
  const played = transcriptOfGame(game, header);
  const events = played.events.map((event) => (
    { ...event, player: mover === 0 ? event.player : otherSeat(event.player) }
  ));
  const [scores, racks] = [bySeat(played.scores, mover), bySeat(played.racks, mover)];
  return { ...played, events: [...given, ...events], scores, racks };
}

export function outsetOf({ header: { givenTurns = 0 } }: Transcript, start?: Position): Outset {
  return bySeat([start?.rack ?? [], start?.opponentRack ?? []], givenTurns % 2 as Seat);
}

function bySeat<Item>(moverFirst: readonly [Item, Item], mover: Seat): [Item, Item] {
  return [moverFirst[mover], moverFirst[1 - mover]];
}
