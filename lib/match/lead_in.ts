// The turns that lead to a start position. A game's record begins on an empty board, so that any
// program can read it; a position that does not say how it arose is given turns that lay it out.
import { Scorekeeper } from "../game/scorekeeper.ts";
import type { Action, GameEvent } from "../game/transcript.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import type { WordJudge } from "../rules/legality.ts";
import { PASS, placedCount } from "../rules/move.ts";
import { bagSize, mayExchange, type PastTurn, type Position } from "../rules/position.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { Layer } from "./layer.ts";

const MADE_UP = "The turns up to the start position only lay out its tiles; they were never played";

export interface LeadIn {
  readonly events: readonly GameEvent[];
  readonly turns: number;
  /** The seat of the position's mover. */
  readonly mover: Seat;
  /** By seat: what the position's scores have beyond those of these turns. */
  readonly startingScores: [number, number];
}

/** With the bag empty, the position must have both racks. */
export function leadInOf(position: Position, isWord: WordJudge): LeadIn {
  const isTold = tellsAll(position);
  const history = isTold ? position.history : madeUpHistory(position, isWord);
  const mover = history.length % 2 as Seat;
  const keeper = new Scorekeeper(position.rules);
  for (const [index, turn] of history.entries()) {
    for (const action of actionsOf(turn)) {
      keeper.add({ player: index % 2 as Seat, rack: [], action }, index);
    }
  }
  const [first, second] = [0, 1].map((seat) =>
    position.scores[seat ^ mover] -
    (keeper.events.findLast(({ player }) => player === seat)?.total ?? 0)
  );
  const events = keeper.events.map((event) => (
    { ...event, total: event.total + (event.player === 0 ? first : second) }
  ));
  if (!isTold && events.length > 0) events[0].note = MADE_UP;
  return { events, turns: history.length, mover, startingScores: [first, second] };
}

function actionsOf(turn: PastTurn): Action[] {
  if (turn.kind === "exchange") return [{ ...turn, tiles: [] }];
  if (turn.kind === "withdrawn") return [turn.play, { kind: "withdrawn" }];
  return [turn.kind === "play" ? turn.play : PASS];
}

/** Whether the history accounts for the board, the mover's tiles and the turns without a play. */
function tellsAll(position: Position): boolean {
  const { history, board, rules, scorelessTurns } = position;
  let [laid, unreplaced] = [0, 0];
  for (const [index, turn] of history.entries()) {
    const count = turn.kind === "play" ? placedCount(turn.play) : 0;
    const bag = Math.max(0, rules.tiles.total - 2 * RACK_SIZE - laid);
    if ((history.length - index) % 2 === 0) unreplaced += Math.max(0, count - bag);
    laid += count;
  }
  const lull = history.length - 1 - history.findLastIndex(({ kind }) => kind === "play");
  return laid === board.tileCount && unreplaced === shortfalls(position)[0] &&
    lull === scorelessTurns;
}

/** How many tiles the mover and the opponent have played and could not replace. */
function shortfalls(position: Position): number[] {
  const racks = [position.rack, position.opponentRack];
  return racks.map(({ length }) => bagSize(position) > 0 ? 0 : RACK_SIZE - length);
}

function madeUpHistory(position: Position, isWord: WordJudge): PastTurn[] {
  const { board: target, scorelessTurns } = position;
  // The position's mover is 0 here. The last tiles are laid by those who are short of them.
  const last = scorelessTurns % 2 === 0 ? 1 : 0;
  const owed = shortfalls(position);
  const stages: { upTo: number; owner?: Seat }[] = [
    { upTo: target.tileCount - owed[0] - owed[1] },
    { upTo: target.tileCount - owed[last], owner: otherSeat(last) },
    { upTo: target.tileCount, owner: last },
  ];
  const layer = new Layer(target, isWord);
  const plays = stages.flatMap(({ upTo, owner }) =>
    layer.upTo(upTo).map((play) => ({ play, owner }))
  );
  const idle: PastTurn = mayExchange(position) ? { kind: "exchange", count: 1 } : PASS;
  const history = new Array<PastTurn>(scorelessTurns).fill(idle);
  for (const { play, owner } of plays.reverse()) {
    if (owner === history.length % 2) history.unshift(PASS);
    history.unshift({ kind: "play", play, score: 0 });
  }
  return history;
}
