// What the searches add to records.
import { rounded } from "../base/numbers.ts";
import { type MoveRecord, moveRecord } from "../formats/move_record.ts";
import { formatMove } from "../rules/notation.ts";
import { type Position, unseenTiles } from "../rules/position.ts";
import { formatRack } from "../rules/rack.ts";
import { formatTiles } from "../rules/tiles.ts";
import { holdingChance } from "./draw_chance.ts";
import type { Posterior } from "./inference.ts";
import type { SimTally } from "./sim_tally.ts";
import { outcomeChances, type Solution, type SolvedMove } from "./solver.ts";

export interface SimRecord {
  win: number;
  winError: number;
  equity: number;
  equityError: number;
  iterations: number;
  /** By ply after the candidate, the opponent's first. */
  plyScores: number[];
  plyBingos: number[];
  pruned?: true;
  /** If every rollout reached the end of the game. */
  outcomes?: { win: number; draw: number; loss: number };
}

export function simRecord({ win, equity, plies, ended, draws, isPruned }: SimTally): SimRecord {
  const record: SimRecord = {
    win: rounded(win.value, 5),
    winError: rounded(win.error, 5),
    equity: rounded(equity.value, 3),
    equityError: rounded(equity.error, 3),
    iterations: win.count,
    plyScores: plies.map(({ moves, score }) => rounded(score / moves, 2)),
    plyBingos: plies.map(({ moves, bingos }) => rounded(bingos / moves, 4)),
  };
  if (isPruned) record.pruned = true;
  if (ended === win.count) {
    const draw = draws / ended;
    const [won, lost] = [win.value, 1 - win.value].map((share) => rounded(share - draw / 2, 5));
    record.outcomes = { win: won, draw: rounded(draw, 5), loss: lost };
  }
  return record;
}

export interface DrawRecord {
  /** What the mover draws, then what stays in the bag, in order. */
  tiles: string;
  left: string;
  opponentRack: string;
  chance: number;
  value: number;
  outcome: "win" | "draw" | "loss";
}

export interface SolvedRecord extends MoveRecord {
  value: number;
  line: string[];
  /** Chances. `win` has a draw as half, as in `sim`. */
  win: number;
  outcomes: { win: number; draw: number; loss: number };
  draws?: DrawRecord[];
}

export interface SolutionRecord
  extends Pick<SolvedRecord, "value" | "line" | "win" | "outcomes" | "draws"> {
  move: string;
  exact: boolean;
  /** Best first. */
  moves: SolvedRecord[];
}

const OUTCOMES = ["loss", "draw", "win"] as const;

function solvedRecord(position: Position, solved: SolvedMove): SolvedRecord {
  const { tiles } = position.rules;
  const [loss, draw, win] = outcomeChances(position, solved);
  return {
    ...moveRecord(position, solved.rated),
    value: rounded(solved.value, 4),
    line: (solved.line ?? [solved.rated]).map(({ move }) => formatMove(tiles, move)),
    win: rounded(win + draw / 2, 6),
    outcomes: { win: rounded(win, 6), draw: rounded(draw, 6), loss: rounded(loss, 6) },
    draws: solved.deals?.map(({ drawn, left, opponentRack, chance, value, points }) => ({
      tiles: formatRack(tiles, drawn),
      left: formatTiles(tiles, left),
      opponentRack: formatRack(tiles, opponentRack),
      chance: rounded(chance, 6),
      value,
      outcome: OUTCOMES[points],
    })),
  };
}

export function solutionRecord(position: Position, solution: Solution): SolutionRecord {
  const moves = solution.moves.map((solved) => solvedRecord(position, solved));
  const [{ move, value, line, win, outcomes, draws }] = moves;
  return { move, value, line, exact: solution.exact, win, outcomes, draws, moves };
}

export interface InferenceRecord {
  kept: number;
  turns: number;
  /** The chance that the leave holds at least one. */
  tiles: { tile: string; prior: number; posterior: number }[];
  leaves: { leave: string; probability: number }[];
}

export function inferenceRecord(
  position: Position,
  posterior: Posterior,
  top: number,
): InferenceRecord {
  const { tiles: set } = position.rules;
  const { kept, turns, leaves } = posterior;
  const unseen = unseenTiles(position);
  const held = set.letters.map(() => 0);
  for (const { leave, chance } of leaves) for (const tile of new Set(leave)) held[tile] += chance;
  return {
    kept,
    turns,
    tiles: [...new Set(unseen)].map((tile) => ({
      tile: set.letters[tile],
      prior: rounded(holdingChance(unseen, tile, kept), 5),
      posterior: rounded(held[tile], 5),
    })),
    leaves: leaves.slice(0, top).map(({ leave, chance }) => (
      { leave: formatRack(set, leave), probability: Number(chance.toPrecision(4)) }
    )),
  };
}
