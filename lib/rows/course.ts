// What rows are made from, and the one form that all of it is brought to: a course of turns.
import { Random } from "../base/random.ts";
import { replayGame } from "../formats/slog/decode.ts";
import type { SlogGame } from "../formats/slog/encode.ts";
import { positionsOfGame } from "../game/game_positions.ts";
import type { Transcript } from "../game/transcript.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { copyBoard } from "../rules/board.ts";
import type { Seat } from "../rules/ending.ts";
import { leaveAfter, type Move, PASS, tilesUsed } from "../rules/move.ts";
import { bagSize, type Position, unseenCounts } from "../rules/position.ts";
import { type Rack, RACK_SIZE, rackWithout, tilesOfCounts } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import type { Luck } from "./luck.ts";

/** Plain data, without its rules, which are the engine's. */
export type Source =
  & {
    /** Becomes its rows' `game`, and names its streams of chance. */
    readonly number: number;
    /** For a message. */
    readonly place?: string;
  }
  & (
    | { readonly slog: SlogGame }
    /** A finished game. */
    | { readonly transcript: Omit<Transcript, "rules"> }
    | LonePosition
  );

interface LonePosition {
  readonly position: Omit<Position, "rules">;
  readonly played?: Move;
  /** In place of the best static moves. */
  readonly candidates?: readonly RatedMove[];
  readonly turn?: number;
  readonly player?: Seat;
}

export interface Step {
  readonly position: Position;
  readonly turn: number;
  readonly player: Seat;
  /** What was done, as far as it stood: a withdrawn play is a pass. */
  readonly move?: Move;
  readonly candidates?: readonly RatedMove[];
  /** Whether the mover's rack and choice are known, and the turn is not of a random opening. */
  readonly isFit: boolean;
}

export interface Course {
  readonly steps: readonly Step[];
  /** By seat. Absent for a lone position. */
  readonly finalScores?: readonly number[];
  /** How many steps are unfit for want of a rack or a move. */
  readonly unknownTurns?: number;
}

export function courseOf(source: Source, rules: Rules): Course {
  if ("slog" in source) return courseOfSlog(source.slog, rules);
  if ("transcript" in source) return courseOfTranscript({ ...source.transcript, rules });
  const { position, played: move, candidates, turn = 0, player = 0 } = source;
  const step = { position: { ...position, rules }, turn, player, move, candidates, isFit: true };
  return { steps: [step] };
}

function courseOfSlog(stored: SlogGame, rules: Rules): Course {
  const steps: Step[] = [];
  replayGame(stored, rules, (game, move) => {
    const seen = game.position();
    const position = { ...seen, board: copyBoard(seen.board), history: seen.history.slice() };
    const isFit = steps.length >= stored.eligibleStart;
    steps.push({ position, turn: steps.length + 1, player: game.onTurn, move, isFit });
  });
  return { steps, finalScores: stored.scores };
}

function courseOfTranscript(transcript: Transcript): Course {
  const { randomPlies = 0 } = transcript.header;
  let unknownTurns = 0;
  const steps = positionsOfGame(transcript).map((found) => {
    const { position, turn, player, isRackWhole, isWithdrawn } = found;
    const move = isWithdrawn ? PASS : found.event!.action as Move;
    const isKnown = isRackWhole && !isWithdrawn && isPossible(position, move);
    if (!isKnown) unknownTurns++;
    return { position, turn, player, move, isFit: isKnown && turn >= randomPlies };
  });
  return { steps, finalScores: transcript.scores, unknownTurns };
}

/** A record may hide an exchange's tiles, or hold a rack that the move or the set cannot have. */
function isPossible(position: Position, move: Move): boolean {
  const used = tilesUsed(move);
  return position.rack.length <= RACK_SIZE && (move.kind === "pass" || used.length > 0) &&
    rackWithout(used, position.rack).length === 0 &&
    unseenCounts(position).every((count) => count >= 0);
}

/**
 * In points, of the draw after a step; 0 unless the next racks show it. It follows from the tiles
 * alone, so a game has the same luck in every format.
 */
export function luckOfStep(luck: Luck, steps: readonly Step[], index: number): number {
  const [{ position, move, player, turn }, reply, next] = steps.slice(index, index + 3);
  if (!next || reply.player === player || next.player !== player) return 0;
  const leave = leaveAfter(position.rack, move!);
  const drawn = rackWithout(next.position.rack, leave);
  const theirs = reply.position.rack;
  if (leave.length + drawn.length !== RACK_SIZE || drawn.length >= bagSize(position)) return 0;
  const counts = unseenCounts(position);
  const areThere = (tiles: Rack): boolean => tiles.every((tile) => --counts[tile] >= 0);
  if (position.rack.length + theirs.length !== 2 * RACK_SIZE) return 0;
  if (!areThere(theirs) || !areThere(drawn)) return 0;
  const bag = tilesOfCounts(counts);
  bag.push(...drawn);
  return luck.of(leave, bag, new Random(turn, keyOf(position.rack), keyOf(theirs)));
}

function keyOf(rack: Rack): number {
  return rack.reduce((key, tile) => key * 64 + tile, 0);
}
