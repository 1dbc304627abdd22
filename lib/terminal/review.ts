import type { ReviewSummary } from "../analysis/review/archive.ts";
import type { GameReview } from "../analysis/review/game.ts";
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
import { printable, signed, styled } from "./style.ts";
import { drawTable } from "./table.ts";

export function drawTextTables(tables: readonly TextTable[]): string[] {
  return tables.flatMap(({ headings, rows }) => [...drawTable(headings, rows), ""]);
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
    styled("bold", drawResult(game)),
    printable(
      `Lexicon ${describeLexicon(lexicon, source)}. Figures are estimates unless marked exact.`,
    ),
    "",
    ...drawTextTables([
      turnsTable(turns, review.players.map(({ name }) => name)),
      playersTable(players),
    ]),
  ];
}

export function drawReviewSummary({ players, lexica, player }: ReviewSummary): string[] {
  const results = player &&
    `${player.name}: won ${player.wins}, drew ${player.draws}, lost ${player.losses}, spread ${
      signed(player.spread)
    }`;
  return [
    ...results ? [styled("bold", printable(results))] : [],
    ...lexica.map(({ lexicon, lexiconSource, games }) =>
      printable(
        `${games} ${games === 1 ? "game" : "games"} by ${describeLexicon(lexicon, lexiconSource)}`,
      )
    ),
    "",
    ...drawTextTables([playersTable(players), ...player ? careerTables(player) : []]),
  ];
}
