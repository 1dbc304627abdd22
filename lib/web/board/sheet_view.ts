// Each line of a study as the rows of a score sheet.
import { phoniesIn } from "../../analysis/played.ts";
import { plainLine } from "../../base/text.ts";
import { concessionOf, tellConceded } from "../../formats/concession.ts";
import { isLostChallenge, LOST_CHALLENGE_LABEL } from "../../game/lost_challenge.ts";
import { exchangeCount, type GameEvent } from "../../game/transcript.ts";
import type { Board } from "../../rules/board.ts";
import { otherSeat } from "../../rules/ending.ts";
import { moveLabel } from "../../rules/notation.ts";
import { formatRack } from "../../rules/rack.ts";
import type { TileSet } from "../../rules/tiles.ts";
import type { Course } from "../../study/course.ts";
import type { Spot } from "../../study/reading.ts";
import type { Line } from "../../study/study.ts";
import type { Row, SheetLine } from "./view_schema.ts";

export function actionLabel(set: TileSet, board: Board, action: GameEvent["action"]): string {
  switch (action.kind) {
    case "exchange":
      return `exchange ${formatRack(set, action.tiles) || exchangeCount(action)}`;
    case "withdrawn":
      return "challenged off";
    case "challenge":
      return "challenge";
    case "time":
      return "time penalty";
    case "end-bonus":
      return `out, for ${formatRack(set, action.tiles) || "the tiles left"}`;
    case "end-penalty":
      return `left with ${formatRack(set, action.tiles) || "tiles"}`;
    default:
      return moveLabel(set, board, action as Parameters<typeof moveLabel>[2]);
  }
}

function resultOf(
  { transcript: { end, header }, steps, fault }: Course,
  isGame: boolean,
): string | undefined {
  const { players } = header;
  const { totals: [first, second], turn } = steps.at(-1)!;
  const conceded = isGame && !fault && concessionOf({ ...header, end });
  if (conceded) {
    const winner = players[otherSeat(conceded.seat)].name;
    return `${winner} wins: ${tellConceded(header, conceded)}`;
  }
  if (fault || (end === "unfinished" && turn)) return undefined;
  const score = `${Math.max(first, second)} to ${Math.min(first, second)}`;
  if (end === "unfinished") {
    return `The record stops at ${score}, before leftover tiles are counted`;
  }
  return first === second
    ? `A draw, ${score}`
    : `${players[first > second ? 0 : 1].name} wins, ${score}`;
}

export function sheetLineOf(
  { reading, engine }: Spot,
  { id, parent, from, entries }: Line,
): SheetLine {
  const course = reading.course(id);
  const { steps, fault, transcript: { events, warnings, rules: { tiles } } } = course;
  const rows = entries.map(({ player, kind, rack, move, note }, index): Row => {
    const at = from + index;
    const written = { player, kind, rack, move, note, label: move, warnings: [] };
    if (at >= steps.length - 1) return written;
    const { action, score, total } = events[at];
    const { board, turn } = steps[at];
    return {
      ...written,
      rack: formatRack(tiles, events[at].rack),
      label: isLostChallenge(events[at]) ? LOST_CHALLENGE_LABEL : actionLabel(tiles, board, action),
      turn: turn?.turn,
      score,
      total,
      isWithdrawn: turn?.isWithdrawn || undefined,
      phonies: engine && turn && action.kind === "play"
        ? phoniesIn(engine, turn.position, action)
        : undefined,
      warnings: warnings.filter(({ line }) => line === at).map(({ message }) => plainLine(message)),
    };
  });
  return { id, parent, from, rows, result: resultOf(course, parent === undefined), fault };
}
