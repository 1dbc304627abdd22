// What one seat may know of a session. It holds neither the other rack nor the bag's order.
import { plainLine } from "../base/text.ts";
import { formatAction } from "../formats/action.ts";
import { formatCgp } from "../formats/cgp.ts";
import { formatGcg } from "../formats/gcg/write.ts";
import { exchangeCount, type Transcript } from "../game/transcript.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { spelledOut } from "../rules/notation.ts";
import { mayExchange, unseenCounts } from "../rules/position.ts";
import { formatRack } from "../rules/rack.ts";
import { boardView } from "./board_view.ts";
import { tellEvent, tellResult, tellTerms } from "./narration.ts";
import type { Session } from "./session.ts";
import type { Table } from "./table.ts";
import type { SessionView, SheetLine } from "./view_types.ts";
import { mayLookUp } from "./word_tools.ts";

function sheetOf(
  { referee }: Session,
  { events }: Transcript,
  seat: Seat | undefined,
): SheetLine[] {
  const { rules, board } = referee.game;
  return events.map((event) => {
    const { player, rack, action, score, total } = event;
    const isOpen = player === seat || referee.isOver;
    const shown = action.kind === "exchange" && !isOpen
      ? { ...action, tiles: [], count: exchangeCount(action) }
      : action;
    return {
      player,
      kind: action.kind,
      move: formatAction(rules.tiles, shown),
      label: action.kind === "play"
        ? spelledOut(rules.tiles, board, action)
        : tellEvent(rules, { ...event, action: shown }),
      score,
      total,
      rack: isOpen ? formatRack(rules.tiles, rack) : undefined,
    };
  });
}

/** With no seat, a spectator's. */
export function viewOf(table: Table, seat: Seat | undefined): SessionView {
  const { session, version, proposal, people } = table;
  const { referee, sitters, engine, plan, clock, isPaused, isThinking: thinking } = session;
  const { isOver, concession, game } = referee;
  const { rules, board, bag, racks, onTurn, scorelessTurns } = game;
  const transcript = session.transcript();
  const { scores } = transcript;
  const rack = seat === undefined ? [] : racks[seat];
  const last = game.position().history.at(-1);
  const own = seat ?? onTurn;
  const isToAct = seat === onTurn && !isPaused;
  return {
    type: "state",
    version,
    lexicon: engine.lexicon.name,
    lexiconSource: plan.lexicon.source,
    terms: plainLine(tellTerms(plan)),
    file: table.path,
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
      linked: people.isLinked(session, at as Seat),
    })),
    bag: bag.length,
    unseen: unseenCounts({ rules, board, rack })
      .map((count, tile) => ({ letter: rules.tiles.letters[tile], count }))
      .filter(({ count }) => count > 0),
    turns: sheetOf(session, transcript, seat),
    end: concession ? "conceded" : game.end,
    result: isOver ? tellResult(sitters, transcript, concession) : undefined,
    clock: clock &&
      { ...clock.control, left: clock.secondsLeft, running: clock.running, paused: isPaused },
    proposal: proposal && { by: proposal.by, text: plainLine(proposal.text) },
    atStake: referee.wordsAtStake(),
    thinking,
    notice: plainLine(session.notice),
    can: {
      move: isToAct && !isOver,
      exchange: isToAct && !isOver && mayExchange(game),
      challenge: isToAct && referee.challengeable !== undefined,
      undo: seat !== undefined && referee.canUndo(table.undoneSeats(seat)),
      resign: seat !== undefined && !isOver,
      lookUp: mayLookUp(session),
    },
    noExchange: mayExchange(game)
      ? undefined
      : `An exchange needs ${rules.exchangeMinimum} in the bag, which has ${bag.length}`,
    gcg: isOver ? formatGcg(transcript) : undefined,
  };
}
