// What stands before the games: one person's record or everyone's figures, and the index.
import type { ReviewSummary } from "../../analysis/review/archive.ts";
import {
  byCost,
  careerTables,
  costOf,
  mistakesOf,
  playersTable,
} from "../../analysis/review/tables.ts";
import { describeLexicon } from "../../game/lexicon_choice.ts";
import { anchorOf, mistakeItem, resultOf, type ReviewedGame } from "./game.ts";
import { counted, foldedList, isolated, type Markup, markup, table } from "./markup.ts";

const WORST_LISTED = 10;
const LEFT_OUT_SHOWN = 5;

function panel(id: string, title: string | Markup, content: Markup): Markup {
  return markup`<section class="panel" id="${id}"><h2>${title}</h2>${content}</section>\n`;
}

export function careerSection(
  { players, player }: ReviewSummary,
  games: readonly ReviewedGame[],
): Markup | undefined {
  if (!player) return undefined;
  const { name, names, wins, draws, losses, spread } = player;
  // The rack tells apart games that share an id.
  const linked = ([id, turn, rack, ...rest]: string[]): (string | Markup)[] => {
    const index = games.findIndex(({ transcript, review }) =>
      `${transcript.header.id}` === id && review.turns[+turn - 1]?.rack === rack
    );
    return [markup`<a href="#${anchorOf(index, +turn)}">${id}</a>`, turn, rack, ...rest];
  };
  const tables = careerTables(player).map(({ headings, rows }) => {
    const [title, ...rest] = headings;
    if (rest[0] !== "Turn") return markup`<h3>By phase</h3>${table({ headings, rows })}`;
    const places = table({ headings: ["Game", ...rest], rows: rows.map(linked) });
    return rows.length > WORST_LISTED
      ? markup`<h3>${title}</h3><details><summary>${
        counted(rows.length, "turn")
      }</summary>${places}</details>`
      : markup`<h3>${title}</h3>${places}`;
  });
  const others = names.length > 1 &&
    markup`<p class="muted">Also written as ${names.slice(1).join(", ")}.</p>`;
  return panel(
    "record",
    markup`The record of ${isolated(name)}`,
    markup`<p>Won ${wins}, drew ${draws}, lost ${losses}, spread ${
      spread > 0 && "+"
    }${spread}.</p>${others}${table(playersTable(players))}${tables}`,
  );
}

export function indexSection(games: readonly ReviewedGame[]): Markup {
  const rows = games.map(({ transcript, review, choice }, index) => [
    markup`<a href="#${anchorOf(index)}">${index + 1}. ${resultOf(transcript)}</a>`,
    isolated(`${transcript.header.id}`),
    describeLexicon(choice.lexicon, choice.source),
    `${mistakesOf(review.turns).length}`,
  ]);
  const headings = ["Game", "From", "Lexicon", "Mistakes"];
  return panel("games", counted(games.length, "game"), table({ headings, rows }));
}

export function everyoneSections(
  { players }: ReviewSummary,
  games: readonly ReviewedGame[],
): Markup {
  const worst = games
    .flatMap(({ review }, index) => mistakesOf(review.turns).map((turn) => ({ turn, index })))
    .sort((a, b) => byCost(costOf(a.turn), costOf(b.turn)))
    .slice(0, WORST_LISTED)
    .map(({ turn, index }) =>
      mistakeItem(games[index].transcript, index, turn, `Game ${index + 1}, turn`)
    );
  const list = markup`<div class="mistakes"><ul>${worst}</ul></div>`;
  return markup`${worst.length > 0 && panel("worst", "The worst mistakes of all", list)}${
    panel("players", "Players", table(playersTable(players)))
  }`;
}

export function leftOutSection(reasons: readonly string[]): Markup | false {
  const items = reasons.map((reason) => markup`<li>${reason}</li>`);
  return items.length > 0 && panel("left-out", "Left out", foldedList(items, LEFT_OUT_SHOWN));
}
