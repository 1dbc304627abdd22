import type { GameEnd, Seat } from "../rules/ending.ts";
import type { Game } from "../rules/game.ts";
import { formatMove } from "../rules/notation.ts";
import { formatRack } from "../rules/rack.ts";
import type { Setting } from "./setting.ts";

/** The first three are turns proper. The others change a score between or after turns. */
export type TurnKind =
  | "play"
  | "exchange"
  | "pass"
  | "withdrawn"
  | "challenge"
  | "time"
  | "end-bonus"
  | "end-penalty";

export interface TurnRecord {
  player: Seat;
  /** Before the move, as far as it is known. */
  rack: string;
  /** As GCG writes the action: "8D WO.D", "-ABC", "-3", "-", "--", "(challenge)", "(time)", "(QI)". */
  move: string;
  kind: TurnKind;
  score: number;
  total: number;
}

export interface PlayerRecord {
  name: string;
}

export interface GameRecord extends Setting {
  type: "game";
  id: string;
  players: [PlayerRecord, PlayerRecord];
  turns: TurnRecord[];
  scores: [number, number];
  end: GameEnd;
  /** A handicap: the scores before the first turn, which totals include. */
  startingScores?: [number, number];
  /** Self-play: the seat that the first `--player` took. */
  firstPlayerSeat?: Seat;
  /** Self-play: the same for the two games that were dealt one bag. */
  pair?: string;
  /** Self-play: how many opening turns were random. */
  randomPlies?: number;
}

/** The game's turns, then its final count. */
export function turnRecords(game: Game): TurnRecord[] {
  const set = game.rules.tiles;
  const records: TurnRecord[] = game.turns.map(({ player, rack, move, score, total }) => (
    {
      player,
      rack: formatRack(set, rack),
      move: formatMove(set, move),
      kind: move.kind,
      score,
      total,
    }
  ));
  for (const { kind, player, tiles, score } of game.adjustments) {
    const rack = formatRack(set, game.racks[player]);
    const move = `(${formatRack(set, tiles)})`;
    records.push({ player, rack, move, kind, score, total: game.scores[player] });
  }
  return records;
}
