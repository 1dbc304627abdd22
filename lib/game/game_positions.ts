// The positions of a game: one before each turn, and one after the last if the game goes on.
import { copyBoard } from "../rules/board.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { bagSize, type Position, unseenTiles } from "../rules/position.ts";
import { type Rack, RACK_SIZE, rackWithout } from "../rules/rack.ts";
import { Replay } from "./replay.ts";
import { type GameEvent, isTurn, type Transcript } from "./transcript.ts";

/** A position, and where it stands in its game. */
export interface GamePosition {
  /** From 1, counting plays, exchanges and passes. */
  readonly turn: number;
  /** Who is to move. */
  readonly player: Seat;
  /** As that player sees it. */
  readonly position: Position;
  /** Whether the mover's rack is known in full. */
  readonly isRackWhole: boolean;
  /** What was done there, unless the game stops here. */
  readonly event?: GameEvent;
  /** The play was challenged off. */
  readonly isWithdrawn: boolean;
}

/** The mover sees only what the opponent has shown, unless the bag is empty or racks are open. */
export function positionsOfGame(
  transcript: Transcript,
  openRacks: boolean = false,
): GamePosition[] {
  const { rules, header, events, end, racks } = transcript;
  const replay = new Replay(rules, header.startingScores);
  const positions: GamePosition[] = [];
  const add = (player: Seat, rack: Rack, index: number): void => {
    const opponent = otherSeat(player);
    const seen = { rules, board: copyBoard(replay.board), rack };
    const unseen = unseenTiles(seen);
    const isRackWhole = rack.length >= replay.rackSizes[player];
    const recorded = (): Rack =>
      events.find((event, at) => at > index && event.player === opponent && isTurn(event.action))
        ?.rack ?? racks[opponent];
    const known = bagSize(seen) === 0 && isRackWhole && unseen.length <= RACK_SIZE
      ? unseen
      : openRacks && recorded().length > 0
      ? recorded()
      : replay.revealed[opponent];
    const position: Position = {
      ...seen,
      // A record that contradicts itself may show tiles that cannot be there.
      opponentRack: rackWithout(known, rackWithout(known, unseen)),
      scores: [replay.totals[player], replay.totals[opponent]],
      scorelessTurns: replay.scorelessTurns,
      history: [...replay.history],
    };
    const isWithdrawn = events[index + 1]?.action.kind === "withdrawn";
    const turn = positions.length + 1;
    positions.push({ turn, player, position, isRackWhole, event: events[index], isWithdrawn });
  };
  for (const [index, event] of events.entries()) {
    if (isTurn(event.action) && !(replay.isAnyoneOut && event.action.kind === "pass")) {
      add(event.player, event.rack, index);
    }
    replay.apply(event);
  }
  if (end === "unfinished" && !replay.isAnyoneOut) {
    add(replay.onTurn, racks[replay.onTurn], events.length);
  }
  return positions;
}
