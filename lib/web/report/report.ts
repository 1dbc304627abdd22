// A review as one page that needs no script and nothing from the network.
import { html } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";
import {
  type GameReview,
  playedPositions,
  type PlayerSummary,
  type ReviewedTurn,
} from "../../analysis/review/game.ts";
import {
  playersTable,
  remarksOf,
  type TextTable,
  turnsTable,
  winCurve,
} from "../../analysis/review/tables.ts";
import type { GamePosition } from "../../game/game_positions.ts";
import type { Transcript } from "../../game/transcript.ts";
import { copyBoard, placePlay } from "../../rules/board.ts";
import { parseMove } from "../../rules/notation.ts";
import { BLANKED, letterOf } from "../../rules/tiles.ts";

/** The `html` tag escapes whatever is put into it. */
type Html = HtmlEscapedString | Promise<HtmlEscapedString>;

const GRAPH = { width: 720, height: 200, margin: 36 };

function table({ headings, rows }: TextTable): Html {
  const cells = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const head = headings.map((heading) => html`<th>${heading}</th>`);
  return html`
    <div class="wide">
      <table><tr>${head}</tr>${cells}</table>
    </div>
  `;
}

function graph({ turns }: GameReview, name: string): Html {
  const { width, height, margin } = GRAPH;
  const x = (turn: number): number =>
    Math.round(margin + (width - 2 * margin) * turn / (turns.length || 1));
  const y = (win: number): number => Math.round(10 + (height - 20) * (1 - win));
  const curve = winCurve(turns);
  const rules = [0, 0.5, 1].map((win) =>
    html`
      <path class="rule" d="M${margin} ${y(win)}H${width}" />
      <text y="${y(win) + 4}">${100 * win}%</text>
    `
  );
  const dots = curve.map(({ turn, win }) =>
    html`
      <circle cx="${x(turn)}" cy="${y(win)}" r="3">
        <title>Turn ${turn}</title>
      </circle>
    `
  );
  const line = html`
    <polyline points="${curve.map(({ turn, win }) => `${x(turn)},${y(win)}`).join(" ")}" />
  `;
  const label = `The chance that ${name} wins, after each turn`;
  return html`
    <p>${label}</p>
    <svg viewBox="0 0 ${width} ${height}" role="img"
      aria-label="${label}">${rules}${line}${dots}</svg>
  `;
}

function board({ position }: GamePosition, written: string, caption: string): Html {
  const { rules: { tiles }, board: before } = position;
  const { size, letterMultipliers, wordMultipliers } = before.layout;
  const after = copyBoard(before);
  const move = /^-/.test(written) ? undefined : parseMove(tiles, written);
  if (move?.kind === "play") placePlay(after, move);
  const squares = [...after.squares].map((tile, square) => {
    if (tile === 0) {
      return html`<i class="w${wordMultipliers[square]} l${letterMultipliers[square]}"></i>`;
    }
    const letter = tiles.letters[letterOf(tile)];
    const shown = tile & BLANKED ? letter.toLowerCase() : letter;
    return before.squares[square] ? html`<b>${shown}</b>` : html`<b class="new">${shown}</b>`;
  });
  const grid = html`<div class="board" style="--size:${size}">${squares}</div>`;
  return html`<figure>${grid}<figcaption>${caption} ${
    written === "-" ? "pass" : written
  }</figcaption></figure>`;
}

function turnDetails(found: GamePosition, turn: ReviewedTurn, name: string): Html {
  const analysis = "skipped" in turn ? undefined : turn;
  const better = analysis && analysis.best.move !== turn.move
    ? board(found, analysis.best.move, "Best:")
    : "";
  const isGrave = analysis?.mistake === "medium" || analysis?.mistake === "large";
  const summary = html`<summary>${turn.turn}. ${name}, ${turn.rack}: ${turn.move} <em>${
    remarksOf(turn)
  }</em></summary>`;
  const boards = html`<div class="boards">${board(found, turn.move, "Played:")}${better}</div>`;
  return html`<details ${isGrave ? "open" : ""}>${summary}${boards}</details>`;
}

export async function reportSection(transcript: Transcript, review: GameReview): Promise<string> {
  const { header: { id, players }, scores } = transcript;
  const names = players.map(({ name }) => name);
  const details = playedPositions(transcript)
    .map((found, index) => turnDetails(found, review.turns[index], names[found.player]));
  const title = html`<h2>${names[0]} ${scores[0]}, ${names[1]} ${
    scores[1]
  } <small>${id}</small></h2>`;
  const turns = table(turnsTable(review.turns, names));
  return `${await html`<section>${title}${graph(review, names[0])}${turns}${details}</section>`}\n`;
}

export async function reportPage(
  players: readonly PlayerSummary[],
  sections: readonly string[],
): Promise<string> {
  const style = await Deno.readTextFile(new URL("./report.css", import.meta.url));
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>Game review</title><style>${style}</style><h1>Game review</h1>`,
    await table(playersTable(players)),
    ...sections,
    "</html>\n",
  ].join("\n");
}
