// A review as rows of text, for the terminal and for pages alike.
import type { PlayerSummary, ReviewedTurn } from "./game.ts";

export interface TextTable {
  readonly headings: string[];
  readonly rows: string[][];
}

const points = (share: number): string => `${(100 * share).toFixed(1)}%`;
const spoken = (move: string): string => move === "-" ? "pass" : move;

export function remarksOf(turn: ReviewedTurn): string {
  const remarks = "skipped" in turn ? [`skipped: ${turn.skipped.toLowerCase()}`] : [
    turn.mistake && `${turn.mistake} mistake`,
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
          : [spoken(turn.best.move), points(turn.winLoss), turn.equityLoss.toFixed(1)],
      ];
      return [
        `${turn.turn}`,
        names[turn.player],
        turn.rack,
        spoken(turn.move),
        ...figures,
        remarksOf(turn),
      ];
    }),
  };
}

export function playersTable(players: readonly PlayerSummary[]): TextTable {
  return {
    headings: ["Player", "Games", "Turns", "Best", "Win lost a turn", "Equity lost a turn"]
      .concat(["Small", "Medium", "Large", "Missed bingos", "Phonies"]),
    rows: players.map((player) => [
      player.name,
      ...[player.games, player.turns, player.bestMoves].map(String),
      points(player.winLoss / (player.turns || 1)),
      (player.equityLoss / (player.turns || 1)).toFixed(1),
      ...[...Object.values(player.mistakes), player.missedBingos, player.phonies].map(String),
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
