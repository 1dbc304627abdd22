import type { ReviewSummary } from "../analysis/review/archive.ts";
import type { GameReview, PlayerSummary } from "../analysis/review/game.ts";
import {
  careerTables,
  playersTable,
  type TextTable,
  turnsTable,
} from "../analysis/review/tables.ts";
import type { GameRecord } from "../formats/game_record.ts";
import { describeLexicon, type LexiconChoice } from "../game/lexicon_choice.ts";
import type { Seat } from "../rules/ending.ts";
import { drawResult } from "./game.ts";
import { paragraph, signed } from "./style.ts";
import { drawFittedTable, fitsScreen } from "./table.ts";

export function drawTextTables(tables: readonly TextTable[]): string[] {
  return tables.flatMap(({ headings, rows }) => {
    const slack = { names: headings[0] === "#" ? 1 : 0, hasRemarks: headings.at(-1) === "Remarks" };
    return [...drawFittedTable(headings, rows, slack), ""];
  });
}

/** In two halves, if the whole is too wide. */
function playersTables(players: readonly PlayerSummary[]): TextTable[] {
  const { headings, rows } = playersTable(players);
  if (fitsScreen(headings, rows)) return [{ headings, rows }];
  const middle = headings.length / 2;
  return [[1, middle], [middle]].map((bounds) => {
    const half = (row: string[]): string[] => [row[0], ...row.slice(...bounds)];
    return { headings: half(headings), rows: rows.map(half) };
  });
}

/** With a seat, only that player's turns. */
export function drawReview(
  game: GameRecord,
  review: GameReview,
  { lexicon, source }: LexiconChoice,
  seat?: Seat,
): string[] {
  const turns = review.turns.filter(({ player }) => player === (seat ?? player));
  const players = seat === undefined ? review.players : [review.players[seat]];
  return [
    ...paragraph(drawResult(game), "bold"),
    ...paragraph(
      `Lexicon ${describeLexicon(lexicon, source)}. Figures are estimates unless marked exact.`,
    ),
    "",
    ...drawTextTables([
      turnsTable(turns, review.players.map(({ name }) => name)),
      ...playersTables(players),
    ]),
  ];
}

/** After the review of the only game, which gave the same, the players' figures are left out. */
export function drawReviewSummary(
  { games, players, lexica, player }: ReviewSummary,
  followsGames: boolean,
): string[] {
  const results = player &&
    `${player.name}: won ${player.wins}, drew ${player.draws}, lost ${player.losses}, spread ${
      signed(player.spread)
    }`;
  return [
    ...paragraph(results ?? "", "bold"),
    ...lexica.flatMap(({ lexicon, lexiconSource, games }) =>
      paragraph(
        `${games} ${games === 1 ? "game" : "games"} by ${describeLexicon(lexicon, lexiconSource)}`,
      )
    ),
    "",
    ...drawTextTables([
      ...followsGames && games === 1 ? [] : playersTables(players),
      ...player ? careerTables(player) : [],
    ]),
  ];
}
