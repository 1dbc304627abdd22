// One seat's view of a game, in 80 columns and 24 rows on the standard board.
import type { Seat } from "../rules/ending.ts";
import type { Session } from "../session/session.ts";
import { viewOf } from "../session/view.ts";
import type { SessionView } from "../session/view_types.ts";
import { drawBoard } from "./board.ts";
import { printable, signed, styled } from "./style.ts";

const SCREEN_WIDTH = 80;
const PANEL_WIDTH = 43;
const NAME_WIDTH = 10;
const UNSEEN_ROWS = 4;

function fitted(text: string, width: number): string {
  return printable(text).slice(0, width).padEnd(width);
}

function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, "g")) ?? [];
}

function drawPanel(
  { players, turns, onTurn, end, unseen, bag }: SessionView,
  rows: number,
): string[] {
  const scores = players.map(({ name, score }, seat) =>
    styled(
      "bold",
      `${seat === onTurn && end === "unfinished" ? ">" : " "} ${fitted(name, 30)} ${
        `${score}`.padStart(4)
      }`,
    )
  );
  const tiles = wrapped(
    unseen.map(({ letter, count }) => letter.repeat(count)).join(" "),
    PANEL_WIDTH,
  );
  const room = rows - scores.length - UNSEEN_ROWS - 3;
  const sheet = turns.slice(-room).map(({ player, label, score, total }) =>
    `${fitted(players[player].name, NAME_WIDTH)} ${fitted(label, 20)} ${
      signed(score).padStart(4)
    } ${`${total}`.padStart(4)}`
  );
  return [
    ...scores,
    "",
    ...sheet,
    ...Array(room - sheet.length + 1).fill(""),
    styled("dim", `Unseen, ${bag} in the bag:`),
    ...tiles,
  ];
}

function statusOf({ end, players, thinking, onTurn, rack, seat }: SessionView): string {
  if (end !== "unfinished") {
    const [winner, loser] = players.toSorted((a, b) => b.score - a.score);
    const result = winner.score === loser.score
      ? "A draw"
      : `Winner: ${printable(winner.name).slice(0, 30)}`;
    return styled("bold", `Game over. ${result}, ${winner.score} to ${loser.score}.`);
  }
  const own = seat === undefined ? "" : `Rack: ${styled("bold", rack.join(" "))}   `;
  return thinking ? `${own}${players[onTurn].name} is thinking...` : own.trimEnd();
}

export function drawPlayScreen(
  session: Session,
  seat: Seat | undefined,
  messages: readonly string[],
): string[] {
  const view = viewOf(session, seat);
  const { rules, board } = session.referee.game;
  const left = drawBoard(rules.tiles, board, view.board.marked);
  const panel = drawPanel(view, Math.max(left.length, 16));
  const rows = Array.from(
    { length: Math.max(left.length, panel.length) },
    (_, row) =>
      `${left[row] ?? " ".repeat(3 + 2 * board.layout.size)}  ${panel[row] ?? ""}`.trimEnd(),
  );
  const said = (messages.length > 0 ? messages : [view.notice]).flatMap((text) =>
    wrapped(printable(text), SCREEN_WIDTH)
  );
  return [...rows, "", statusOf(view), ...said];
}
