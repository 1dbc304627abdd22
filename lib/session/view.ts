// What one seat may know of a session. It holds neither the other rack nor the bag's order.
import { formatAction } from "../formats/action.ts";
import { formatCgp } from "../formats/cgp.ts";
import { formatGcg } from "../formats/gcg/write.ts";
import { exchangeCount, type GameEvent } from "../game/transcript.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { spelledOut } from "../rules/notation.ts";
import { mayExchange, unseenCounts } from "../rules/position.ts";
import { formatRack } from "../rules/rack.ts";
import { boardView } from "./board_view.ts";
import type { Session } from "./session.ts";
import type { SessionView, SheetLine } from "./view_types.ts";

/** With no seat, a spectator's. */
export function viewOf(session: Session, seat: Seat | undefined): SessionView {
  const { referee, sitters, engine, version, notice, isThinking: thinking } = session;
  const { rules, board, bag, racks, scores, onTurn, end, scorelessTurns } = referee.game;
  const transcript = session.transcript();
  const rack = seat === undefined ? [] : racks[seat];
  const lineOf = ({ player, rack, action, score, total }: GameEvent, index: number): SheetLine => {
    const isOpen = player === seat || end !== "unfinished";
    const shown = action.kind === "exchange" && !isOpen
      ? { ...action, tiles: [], count: exchangeCount(action) }
      : action;
    const move = formatAction(rules.tiles, shown);
    const stands = transcript.events[index + 1]?.action.kind !== "withdrawn";
    const label = action.kind === "play"
      ? (stands ? spelledOut(rules.tiles, board, action) : move)
      : labelOf(shown.kind, move);
    return {
      player,
      kind: action.kind,
      move,
      label,
      score,
      total,
      rack: isOpen ? formatRack(rules.tiles, rack) : undefined,
    };
  };
  const last = referee.game.position().history.at(-1);
  const own = seat ?? onTurn;
  const isToMove = seat === onTurn && end === "unfinished";
  return {
    type: "state",
    version,
    lexicon: engine.lexicon.name,
    challenge: referee.rule,
    board: boardView(rules.tiles, board, last?.kind === "play" ? last.play : undefined),
    cgp: formatCgp({
      rules,
      board,
      rack,
      opponentRack: [],
      scores: [scores[own], scores[otherSeat(own)]],
      scorelessTurns,
      history: [],
    }),
    seat,
    onTurn,
    rack: rack.map((tile) => rules.tiles.letters[tile]),
    players: sitters.map(({ name, bot }, at) => ({
      name,
      score: scores[at],
      tiles: racks[at].length,
      human: !bot,
    })),
    bag: bag.length,
    unseen: unseenCounts({ rules, board, rack }).map((count, tile) => ({
      letter: rules.tiles.letters[tile],
      count,
    }))
      .filter(({ count }) => count > 0),
    turns: transcript.events.map(lineOf),
    end,
    thinking,
    notice,
    can: {
      move: isToMove,
      exchange: isToMove && mayExchange(referee.game),
      challenge: seat === onTurn && referee.challengeable !== undefined,
      undo: seat !== undefined && referee.canUndo(session.humanSeats),
    },
    gcg: end === "unfinished" ? undefined : formatGcg(transcript),
  };
}

function labelOf(kind: string, move: string): string {
  return {
    pass: "pass",
    withdrawn: "challenged off",
    exchange: `exchange ${move.slice(1)}`,
  }[kind] ?? move;
}
