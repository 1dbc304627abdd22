// One game's part of the report.
import type { GameReview } from "../../analysis/review/game.ts";
import {
  costOf,
  costWords,
  labelOf,
  type Mistake,
  mistakesOf,
  playersTable,
  verdictOf,
} from "../../analysis/review/tables.ts";
import { concessionOf, tellConceded } from "../../formats/concession.ts";
import {
  describeLexicon,
  type LexiconChoice,
  STAND_IN_WARNING,
} from "../../game/lexicon_choice.ts";
import type { Transcript } from "../../game/transcript.ts";
import type { Seat } from "../../rules/ending.ts";
import { emptyBoard } from "./board.ts";
import { gradeOf, winGraph } from "./graph.ts";
import { foldedList, isolated, type Markup, markup, table } from "./markup.ts";
import { scoreSheet } from "./turns.ts";

export interface ReviewedGame {
  readonly transcript: Transcript;
  readonly review: GameReview;
  readonly choice: LexiconChoice;
  /** The one player who was reviewed. */
  readonly seat?: Seat;
}

const MISTAKES_SHOWN = 5;
const WARNINGS_SHOWN = 3;
const ENDINGS = { out: "", stalemate: "ended by scoreless turns", unfinished: "unfinished" };

/** The id of a game, counted from 0, or of one of its turns. */
export function anchorOf(game: number, turn?: number): string {
  return `game-${game + 1}${turn === undefined ? "" : `-turn-${turn}`}`;
}

export function mistakeItem(
  { header }: Transcript,
  game: number,
  turn: Mistake,
  place: string = "Turn",
): Markup {
  return markup`<li class="${gradeOf(turn)}"><a href="#${
    anchorOf(game, turn.turn)
  }">${place} ${turn.turn}, ${isolated(header.players[turn.player].name)}: ${
    labelOf(turn)
  }</a> <b class="cost">${turn.uncertain && "perhaps "}${costWords(costOf(turn))}</b> <span>${
    verdictOf(turn)
  }</span></li>`;
}

export function resultOf({ header, scores, end }: Transcript): Markup {
  const conceded = concessionOf({ ...header, end });
  const ending = conceded ? isolated(tellConceded(header, conceded)) : ENDINGS[end];
  const [first, second] = header.players.map(({ name }, seat) =>
    markup`${isolated(name)}&nbsp;${scores[seat]}`
  );
  return markup`${first}, ${second}${!!ending && markup` <small>${ending}</small>`}`;
}

export function gameSection(game: ReviewedGame, index: number, hasIndex: boolean): Markup {
  const { transcript, review, choice, seat } = game;
  const { header: { id, title, description, players }, rules, warnings } = transcript;
  const anchor = (turn?: number): string => anchorOf(index, turn);
  const mistakes = mistakesOf(review.turns);
  const isAnalysed = review.turns.some((turn) => !("skipped" in turn));
  const worst = mistakes.length === 0
    ? markup`<p class="muted">${isAnalysed ? "None was found." : "No turn could be analysed."}</p>`
    : foldedList(mistakes.map((turn) => mistakeItem(transcript, index, turn)), MISTAKES_SHOWN);
  const faults = warnings.length > 0 &&
    markup`<div class="warning">The record contradicts itself:${
      foldedList(warnings.map(({ message }) => markup`<li>${message}</li>`), WARNINGS_SHOWN)
    }</div>`;
  const sheet = scoreSheet({
    transcript,
    turns: review.turns,
    seat,
    emptyBoardId: `${anchor()}-board`,
    open: new Set(mistakes.slice(0, MISTAKES_SHOWN).map(({ turn }) => turn)),
    anchorOf: anchor,
  });
  return markup`<section class="panel game" id="${anchor()}">
<header><h2>${resultOf(transcript)}</h2>${
    hasIndex && markup`<a href="#games">All games</a>`
  }</header>
${[title, description].map((text) => !!text && markup`<p class="told" dir="auto">${text}</p>`)}
<p class="muted">${isolated(`${id}`)} · Lexicon ${
    describeLexicon(choice.lexicon, choice.source)
  }</p>
${choice.isStandIn && markup`<p class="warning">${STAND_IN_WARNING}.</p>`}${faults}
<div class="overview">${winGraph(review.turns, seat ?? 0, players[seat ?? 0].name, anchor)}
<div class="mistakes"><h3>Worst mistakes</h3>${worst}</div></div>
${table(playersTable(seat === undefined ? review.players : [review.players[seat]]))}
<h3>Turn by turn</h3>${emptyBoard(rules.layout, `${anchor()}-board`)}${sheet}
</section>\n`;
}
