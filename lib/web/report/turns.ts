// A game's score sheet. Each turn unfolds into its boards and candidates.
import { playedPositions, type ReviewedTurn } from "../../analysis/review/game.ts";
import { labelOf, remarksOf, verdictOf } from "../../analysis/review/tables.ts";
import type { TurnAnalysis } from "../../analysis/review/turn.ts";
import type { GamePosition } from "../../game/game_positions.ts";
import type { GameEvent, Transcript } from "../../game/transcript.ts";
import { otherSeat, type Seat } from "../../rules/ending.ts";
import { parseMove } from "../../rules/notation.ts";
import { formatRack } from "../../rules/rack.ts";
import type { TileSet } from "../../rules/tiles.ts";
import { boardPicture } from "./board.ts";
import { isolated, type Markup, markup } from "./markup.ts";

export interface Sheet {
  readonly transcript: Transcript;
  readonly turns: readonly ReviewedTurn[];
  /** The one player who was reviewed. */
  readonly seat?: Seat;
  readonly emptyBoardId: string;
  /** These turns start unfolded. */
  readonly open: ReadonlySet<number>;
  anchorOf(turn: number): string;
}

const METHODS = { sim: "Simulation", "pre-endgame": "Pre-endgame", endgame: "Endgame" };
const HEADINGS = ["#", "Player", "Rack", "Move", "Score", "Total", "Win", ""];

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const signed = (points: number, places: number = 0): string =>
  `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(places)}`;

function row(cells: readonly (string | Markup)[]): Markup[] {
  return cells.map((cell) => markup`<span>${cell}</span>`);
}

function eventLabel(tiles: TileSet, { action }: GameEvent): string {
  switch (action.kind) {
    case "withdrawn":
      return "challenged off";
    case "challenge":
      return "challenge bonus";
    case "time":
      return "time penalty";
    case "end-bonus":
      return `for the opponent's tiles ${formatRack(tiles, action.tiles)}`;
    case "end-penalty":
      return `for the unplayed tiles ${formatRack(tiles, action.tiles)}`;
    default:
      return action.kind;
  }
}

function candidatesTable({ candidates = [], method, exact }: TurnAnalysis): Markup {
  const rows = candidates.map((candidate, index) => {
    const { score, leave, win, winError, spread, played } = candidate;
    const error = !!winError && markup` <small>±${(100 * winError).toFixed(1)}</small>`;
    return markup`<tr class="${played ? "played" : ""}"><td>${index + 1}</td><td>${
      labelOf(candidate)
    }${played && markup` <small>played</small>`}</td><td>${score}</td><td>${leave}</td><td>${
      percent(win)
    }${error}</td><td>${spread !== undefined && signed(spread, exact ? 0 : 1)}</td></tr>`;
  });
  const head = ["#", "Move", "Score", "Leave", "Win", "Spread"].map((text) =>
    markup`<th>${text}</th>`
  );
  return markup`<table class="candidates"><caption>${METHODS[method]}, ${
    exact ? "exact" : "estimated"
  }</caption><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`;
}

function findings(sheet: Sheet, { position, event }: GamePosition, turn: ReviewedTurn): Markup {
  const { rules: { tiles }, board } = position;
  const figure = (action: GameEvent["action"], caption: string): Markup => {
    const play = action.kind === "play" ? action : undefined;
    const picture = boardPicture(tiles, board, play, sheet.emptyBoardId, caption);
    return markup`<figure>${picture}<figcaption>${caption}</figcaption></figure>`;
  };
  const played = figure(event!.action, `Played: ${labelOf(turn)}`);
  if ("skipped" in turn) {
    return markup`<div class="findings"><p>${
      verdictOf(turn)
    } Not analysed: ${turn.skipped.toLowerCase()}.</p>${played}</div>`;
  }
  const best = turn.best.move !== turn.played.move &&
    figure(parseMove(tiles, turn.best.move), `Best: ${labelOf(turn.best)}`);
  return markup`<div class="findings"><p>${verdictOf(turn)}</p>${played}${best}${
    candidatesTable(turn)
  }</div>`;
}

export function scoreSheet(sheet: Sheet): Markup {
  const { transcript, turns, seat } = sheet;
  const { header: { players, startingScores = [0, 0] }, rules: { tiles }, events } = transcript;
  const positions = new Map(playedPositions(transcript).map((found) => [found.event, found]));
  const totals = [...startingScores];
  const items = events.map((event) => {
    const { player, score, total, note } = event;
    totals[player] = total;
    const name = isolated(players[player].name);
    const scores = [signed(score), markup`<b>${total}</b> – ${totals[otherSeat(player)]}`];
    const noted = !!note && markup`<p class="note" dir="auto">${note}</p>`;
    const found = positions.get(event);
    if (!found) {
      const cells = row(["", name, "", eventLabel(tiles, event), ...scores]);
      return markup`<li><div class="line event">${cells}</div>${noted}</li>\n`;
    }
    const turn = turns[found.turn - 1];
    const analysis = "skipped" in turn ? undefined : turn;
    const cells = row([
      `${turn.turn}`,
      name,
      turn.rack,
      found.isWithdrawn ? markup`<s>${labelOf(turn)}</s>` : labelOf(turn),
      ...scores,
      analysis ? percent(analysis.played.win) : "",
      player === (seat ?? player) ? remarksOf(turn) : "",
    ]);
    return markup`<li id="${sheet.anchorOf(turn.turn)}"><details${
      sheet.open.has(turn.turn) && " open"
    }><summary class="line ${analysis?.mistake}">${cells}</summary>${
      findings(sheet, found, turn)
    }</details>${noted}</li>\n`;
  });
  return markup`<div class="line head" aria-hidden="true">${
    row(HEADINGS)
  }</div><ol class="sheet">${items}</ol>`;
}
