// Moves as the page lists them, with the tiles to draw for each.
import type { AnalysedMove, Analysis } from "../../analysis/analysis.ts";
import type { PlayedMove } from "../../analysis/played.ts";
import { type AnalysedRecord, analysisFields, type RecordOptions } from "../../analysis/record.ts";
import { rounded, sum } from "../../base/numbers.ts";
import { moveRecord } from "../../formats/move_record.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { type Move, sameMove } from "../../rules/move.ts";
import { formatMove, moveLabel, parseMove } from "../../rules/notation.ts";
import { type Position, unseenCounts, unseenTiles } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import { leadOf, stateOf, takeTurn } from "../../rules/turn.ts";
import { placementsOf } from "../../session/board_view.ts";
import { rackTexts } from "../../study/entries.ts";
import type { Reply } from "./message_schema.ts";
import { tileCounts } from "./study_view.ts";
import type { Candidate } from "./view_schema.ts";

function tilesOf({ rules, board }: Position, move: Move): Candidate["placements"] {
  return move.kind === "play" ? placementsOf(rules.tiles, board, move) : [];
}

export function tilesOfText(position: Position, move: string): Candidate["placements"] {
  return move[0] === "-" ? [] : tilesOf(position, parseMove(position.rules.tiles, move));
}

/** By its equity alone. */
export function plainCandidate(
  position: Position,
  rated: RatedMove,
  played?: PlayedMove,
): Candidate {
  const { rules: { tiles }, board } = position;
  const made = played && sameMove(played.rated.move, rated.move) ? played : undefined;
  const move = made?.move ?? rated.move;
  return {
    ...moveRecord(position, rated),
    move: formatMove(tiles, move),
    label: moveLabel(tiles, board, move),
    placements: tilesOf(position, move),
    played: made && true,
    phonies: made?.phonies,
    withdrawn: made?.isWithdrawn || undefined,
  };
}

export function analysedCandidates(
  position: Position,
  found: Analysis,
  options: RecordOptions,
): Pick<Reply<"analysis">, "moves" | "analysis"> {
  const { moves: records, analysis } = analysisFields(position, found, options);
  const moves = found.moves.map((move, at): Candidate => ({
    ...plainCandidate(position, move.rated, options.played),
    ...records[at],
    steps: stepsOf(position, move, records[at]),
    replies: repliesOf(position, records[at]),
    draws: drawsOf(position, move),
  }));
  return { moves, analysis };
}

function stepsOf(
  position: Position,
  { solved }: AnalysedMove,
  { lineLabels }: AnalysedRecord,
): Candidate["steps"] {
  if (!lineLabels) return undefined;
  const { rules, rack: own } = position;
  const state = stateOf(position, [own, unseenTiles(position)], []);
  return lineLabels.map((label, ply) => {
    const { move, score } = solved!.line![ply];
    const rack = state.racks[state.onTurn];
    const unseen = tileCounts(rules.tiles, unseenCounts({ rules, board: state.board, rack }));
    takeTurn(state, move, score);
    return {
      label,
      placements: tilesOf(position, move),
      rack: rack.map((tile) => rules.tiles.letters[tile]),
      unseen,
      totals: [...state.scores],
      left: rackTexts(rules.tiles, state.racks),
    };
  });
}

function repliesOf(position: Position, { why }: AnalysedRecord): Candidate["replies"] {
  return why &&
    Object.fromEntries(
      [...why.likeliest, ...why.dangerous].map(({ move }) => [move, tilesOfText(position, move)]),
    );
}

function drawsOf(position: Position, { solved }: AnalysedMove): Candidate["draws"] {
  if (!solved?.deals) return undefined;
  const { tiles } = position.rules;
  const byDraw = Map.groupBy(solved.deals, ({ drawn }) => formatRack(tiles, drawn));
  const draws = [...byDraw].map(([tiles, deals]) => {
    const chance = sum(deals.map(({ chance }) => chance));
    const meanOf = (field: "points" | "value"): number =>
      sum(deals.map((deal) => deal.chance * deal[field])) / chance;
    return {
      tiles,
      chance: rounded(chance, 5),
      win: rounded(meanOf("points") / 2, 5),
      spread: rounded(leadOf(position) + meanOf("value"), 1),
    };
  });
  return draws.sort((a, b) => b.win - a.win || b.spread - a.spread);
}
