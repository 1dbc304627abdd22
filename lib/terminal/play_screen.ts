// One seat's view of a game, in 80 columns and 24 rows on the standard board.
import { printable } from "../base/errors.ts";
import { formatSeconds } from "../game/clock.ts";
import type { Table } from "../session/table.ts";
import { viewOf } from "../session/view.ts";
import type { SessionView } from "../session/view_types.ts";
import { drawBoard } from "./board.ts";
import { signed, styled } from "./style.ts";
import { wrapped } from "./width.ts";

export const SCREEN_WIDTH = 80;
export const PANEL_WIDTH = 43;
/** The first rows of the screen, which hold the scores and the clocks. */
export const SCORE_ROWS = 2;
const NAME_WIDTH = 10;
const UNSEEN_ROWS = 4;

/** What a command has to show. */
export interface Shown {
  /** Under the board, in place of the table's own notice. */
  readonly said?: readonly string[];
  /** Beside the board, in place of the score sheet. */
  readonly panel?: readonly string[];
  /** In place of the board and all beside it. */
  readonly page?: readonly string[];
}

export function fitted(text: string, width: number): string {
  return printable(text).slice(0, width).padEnd(width);
}

function drawScores({ players, onTurn, result, clock }: SessionView): string[] {
  return players.map(({ name, score }, seat) => {
    const time = (clock ? formatSeconds(clock.left[seat]) : "").padStart(7);
    const mark = seat === onTurn && !result ? ">" : " ";
    return styled("bold", `${mark} ${fitted(name, 26)} `) +
      (clock && clock.left[seat] < 0 ? styled("red", time) : time) +
      styled("bold", `${score}`.padStart(5));
  });
}

function drawSheet({ players, turns, unseen, bag }: SessionView, rows: number): string[] {
  const tiles = wrapped(
    unseen.map(({ letter, count }) => letter.repeat(count)).join(" "),
    PANEL_WIDTH,
  );
  const room = rows - UNSEEN_ROWS - 2;
  const sheet = turns.slice(-room).map(({ player, label, score, total }) =>
    `${fitted(players[player].name, NAME_WIDTH)} ${fitted(label, 20)} ${
      signed(score).padStart(4)
    } ${`${total}`.padStart(4)}`
  );
  return [
    ...sheet,
    ...Array(room - sheet.length + 1).fill(""),
    styled("dim", `Unseen, ${bag} in the bag:`),
    ...tiles,
  ];
}

function drawStatus(view: SessionView, rack: readonly string[]): string[] {
  const { result, players, thinking, onTurn, seat } = view;
  if (result) {
    return [
      ...wrapped(`Game over. ${result.headline}.`, SCREEN_WIDTH).map((row) => styled("bold", row)),
      ...wrapped(result.detail, SCREEN_WIDTH),
    ];
  }
  const own = seat === undefined ? "" : `Rack: ${styled("bold", rack.join(" "))}   `;
  return [
    (thinking ? `${own}${players[onTurn].name.slice(0, 30)} is thinking...` : own).trimEnd(),
  ];
}

/** `arrange` puts the rack in the player's own order. */
export function drawPlayScreen(
  table: Table,
  { said, panel, page }: Shown,
  arrange: (rack: string[]) => readonly string[],
): string[] {
  const view = viewOf(table, table.session.activeSeat);
  const messages = (said ?? [view.notice]).flatMap((text) =>
    wrapped(printable(text), SCREEN_WIDTH)
  );
  if (page) return [...page, "", ...messages];
  const { rules, board } = table.session.referee.game;
  const left = drawBoard(rules.tiles, board, view.board.marked);
  const rows = Math.max(left.length, 16) - SCORE_ROWS - 1;
  const right = [...drawScores(view), "", ...panel ?? drawSheet(view, rows)];
  return [
    ...Array.from(
      { length: Math.max(left.length, right.length) },
      (_, row) =>
        `${left[row] ?? " ".repeat(3 + 2 * board.layout.size)}  ${right[row] ?? ""}`.trimEnd(),
    ),
    styled("dim", fitted(view.terms, SCREEN_WIDTH).trimEnd()),
    ...drawStatus(view, arrange(view.rack)),
    ...messages,
  ];
}
