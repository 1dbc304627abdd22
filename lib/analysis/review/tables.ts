// A review as rows of text, for the terminal and for pages alike.
import { counted } from "../../base/text.ts";
import type { CareerRecord, PlayerSummary, ReviewedTurn } from "./game.ts";
import { isDecided, type TurnAnalysis } from "./turn.ts";

export interface TextTable {
  readonly headings: string[];
  readonly rows: string[][];
}

export type Mistake = ReviewedTurn & TurnAnalysis;

type Cost = Pick<CareerRecord["worstTurns"][number], "winLoss" | "equityLoss" | "inPoints">;

const points = (share: number): string => `${(100 * share).toFixed(1)}%`;
/** A review that was stored by an earlier version has no labels. */
export function labelOf({ move, label }: { move: string; label?: string }): string {
  return label ?? (move === "-" ? "pass" : move);
}

export function costOf({ best, played, winLoss, equityLoss }: TurnAnalysis): Cost {
  return { winLoss, equityLoss, inPoints: isDecided(best, played) || undefined };
}

/** Costliest first, by the loss that is shown: all those in chances, then those in points. */
export function byCost(a: Cost, b: Cost): number {
  const chanceOf = ({ winLoss, inPoints }: Cost): number => inPoints ? 0 : winLoss;
  return chanceOf(b) - chanceOf(a) || b.equityLoss - a.equityLoss;
}

export function costWords({ winLoss, equityLoss, inPoints }: Cost): string {
  return `−${inPoints ? counted(Math.round(equityLoss), "point") : points(winLoss)}`;
}

/** Costliest first. */
export function mistakesOf(turns: readonly ReviewedTurn[]): Mistake[] {
  return turns.filter((turn): turn is Mistake => "mistake" in turn && !!turn.mistake)
    .sort((a, b) => byCost(costOf(a), costOf(b)));
}

function mistakeWords({ mistake, uncertain }: TurnAnalysis): string | undefined {
  return mistake && `${uncertain ? "perhaps a " : ""}${mistake} mistake`;
}

/** A turn's findings in a sentence or two; nothing for a turn with no more to say than that it was skipped. */
export function verdictOf(turn: ReviewedTurn): string {
  const phony = turn.phonies ? `Not in the lexicon: ${turn.phonies.join(", ")}. ` : "";
  if ("skipped" in turn) return phony.trim();
  const { best, played, missedBingo, exact } = turn;
  const about = exact ? "" : "about ";
  if (best.move === played.move) return `${phony}Best move; wins ${about}${points(played.win)}.`;
  const gain = isDecided(best, played) || best.win === played.win
    ? `gains ${about}${counted(Math.round(turn.equityLoss), "more point")}`
    : `wins ${about}${points(best.win)} against ${points(played.win)}`;
  const size = mistakeWords(turn)?.replace(/./, (initial) => initial.toUpperCase()) ??
    "Nearly the best";
  return `${phony}${size}${missedBingo ? ", a missed bingo" : ""}: ${
    labelOf(best)
  } for ${best.score} ${gain}.`;
}

export function careerTables(
  { phases, worstTurns, missedBingos, phonies }: CareerRecord,
): TextTable[] {
  const placeOf = (
    { game, turn, rack, played }: Omit<CareerRecord["phonies"][number], "words">,
  ): string[] => [game, `${turn}`, rack, played];
  const place = ["Turn", "Rack", "Played"];
  return [{
    headings: ["Phase", "Turns", "Win lost a turn", "Equity lost a turn", "Mistakes"],
    rows: phases.map((
      sums,
    ) => [
      sums.phase,
      `${sums.turns}`,
      points(sums.winLoss),
      sums.equityLoss.toFixed(1),
      `${sums.mistakes}`,
    ]),
  }, {
    headings: ["Worst turns", ...place, "Best", "Win lost", "Equity lost", ""],
    rows: worstTurns.map((
      turn,
    ) => [
      ...placeOf(turn),
      turn.best,
      turn.inPoints ? "" : points(turn.winLoss),
      turn.equityLoss.toFixed(1),
      turn.uncertain ? "perhaps" : "",
    ]),
  }, {
    headings: ["Missed bingos", ...place, "Bingo"],
    rows: missedBingos.map((turn) => [...placeOf(turn), turn.bingo]),
  }, {
    headings: ["Phonies", ...place, "Words"],
    rows: phonies.map((turn) => [...placeOf(turn), turn.words.join(", ")]),
  }].filter(({ rows }) => rows.length > 0);
}

export function remarksOf(turn: ReviewedTurn): string {
  const remarks = "skipped" in turn ? [`skipped: ${turn.skipped.toLowerCase()}`] : [
    mistakeWords(turn),
    turn.missedBingo && "missed bingo",
    turn.method !== "sim" && `${turn.method}, ${turn.exact ? "exact" : "estimated"}`,
  ];
  return [turn.phonies && `phony ${turn.phonies.join(", ")}`, ...remarks].filter(Boolean).join(
    "; ",
  );
}

export function turnsTable(turns: readonly ReviewedTurn[], names: readonly string[]): TextTable {
  return {
    headings: [
      "#",
      "Player",
      "Rack",
      "Played",
      "Win",
      "Best",
      "Win lost",
      "Equity lost",
      "Remarks",
    ],
    rows: turns.map((turn) => {
      const figures = "skipped" in turn ? ["", "", "", ""] : [
        points(turn.played.win),
        ...turn.best.move === turn.played.move
          ? ["", "", ""]
          : [labelOf(turn.best), points(turn.winLoss), turn.equityLoss.toFixed(1)],
      ];
      return [
        `${turn.turn}`,
        names[turn.player],
        turn.rack,
        labelOf(turn),
        ...figures,
        remarksOf(turn),
      ];
    }),
  };
}

function luckOf({ luck = 0, luckGames }: PlayerSummary): string {
  if (!luckGames) return "";
  const percent = Math.round(100 * luck / luckGames);
  return `${percent > 0 ? "+" : ""}${percent}%`;
}

export function playersTable(players: readonly PlayerSummary[]): TextTable {
  return {
    headings: ["Player", "Games", "Turns", "Best", "Win lost a turn", "Equity lost a turn"]
      .concat(["Small", "Medium", "Large", "Missed bingos", "Phonies", "Luck a game"]),
    rows: players.map((player) => [
      player.name,
      ...[player.games, player.turns, player.bestMoves].map(String),
      points(player.winLoss / (player.turns || 1)),
      (player.equityLoss / (player.turns || 1)).toFixed(1),
      ...[...Object.values(player.mistakes), player.missedBingos, player.phonies].map(String),
      luckOf(player),
    ]),
  };
}

/** The first player's chance after each turn that was analysed. */
export function winCurve(turns: readonly ReviewedTurn[]): { turn: number; win: number }[] {
  return turns.flatMap((review) => {
    if ("skipped" in review) return [];
    return [{
      turn: review.turn,
      win: review.player === 0 ? review.played.win : 1 - review.played.win,
    }];
  });
}
