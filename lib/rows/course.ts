// What rows are made from, and the one form that all of it is brought to: a course of turns.
import { Random } from "../base/random.ts";
import { replayGame } from "../formats/slog/decode.ts";
import type { SlogGame } from "../formats/slog/encode.ts";
import { positionsOfGame } from "../game/game_positions.ts";
import type { Transcript } from "../game/transcript.ts";
import type { RatedMove } from "../movegen/generator.ts";
import type { Seat } from "../rules/ending.ts";
import { type Move, PASS, tilesUsed } from "../rules/move.ts";
import { type Position, unseenCounts } from "../rules/position.ts";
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
  // One block for all the boards, as each typed array of its own is a call to the allocator.
  const area = rules.layout.size ** 2;
  const boards = new ArrayBuffer(stored.turns * area);
  replayGame(stored, rules, (game, move) => {
    const { board: now, rack, opponentRack, scores, scorelessTurns, history } = game.position();
    const squares = new Uint8Array(boards, steps.length * area, area);
    squares.set(now.squares);
    const board = { layout: now.layout, squares, tileCount: now.tileCount };
    const position = {
      rules,
      board,
      rack,
      opponentRack,
      scores,
      scorelessTurns,
      history: history.slice(),
    };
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
 * In points, of the draw after each step; 0 unless the next racks show it. It follows from the tiles
 * alone, so a game has the same luck in every format.
 */
export function lucksOf(luck: Luck, steps: readonly Step[]): number[] {
  const { counts } = steps[0].position.rules.tiles;
  const offBoard = counts.slice();
  const bag = tilesOfCounts(counts);
  return steps.map(({ position, move, player, turn }, index) => {
    const used = tilesUsed(move!);
    const unseen = offBoard.slice();
    if (move!.kind === "play") { for (const tile of used) offBoard[tile]--; }
    if (index + 2 >= steps.length) return 0;
    const reply = steps[index + 1];
    const next = steps[index + 2];
    const leave = rackWithout(position.rack, used);
    const drawn = rackWithout(next.position.rack, leave);
    const theirs = reply.position.rack;
    const isShown = reply.player !== player && next.player === player &&
      leave.length + drawn.length === RACK_SIZE && position.rack.length === RACK_SIZE &&
      theirs.length === RACK_SIZE &&
      takeOut(unseen, position.rack) && takeOut(unseen, theirs) && takeOut(unseen, drawn);
    if (!isShown) return 0;
    let size = 0;
    for (let tile = 0; tile < unseen.length; tile++) {
      for (let copies = unseen[tile]; copies > 0; copies--) bag[size++] = tile;
    }
    for (const tile of drawn) bag[size++] = tile;
    return luck.ofOwnBag(leave, bag, size, new Random(turn, keyOf(position.rack), keyOf(theirs)));
  });
}

/** Whether they were all there. */
function takeOut(counts: number[], tiles: Rack): boolean {
  for (const tile of tiles) if (--counts[tile] < 0) return false;
  return true;
}

function keyOf(rack: Rack): number {
  let key = 0;
  for (const tile of rack) key = key * 64 + tile;
  return key;
}
