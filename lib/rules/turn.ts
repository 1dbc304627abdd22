// The one step that takes a turn and ends a game. Games, rollouts, solvers and features all take
// it. A record may not know the racks, so its replay uses only the count of turns without a play.
import type { Random } from "../base/random.ts";
import { type Bag, refill, returnToBag } from "./bag.ts";
import { type Board, boardAfter, copyBoard, placePlay } from "./board.ts";
import {
  type EndAdjustment,
  endAdjustments,
  type GameEnd,
  otherSeat,
  type Seat,
} from "./ending.ts";
import { countTurn, isStalemate, type Lull, lullOf } from "./lull.ts";
import { leaveAfter, type Move, PASS } from "./move.ts";
import type { PastTurn, Position } from "./position.ts";
import type { Rack } from "./rack.ts";
import type { Rules } from "./rules.ts";
import type { Tile } from "./tiles.ts";

/**
 * A game with nothing hidden. Arrays are by seat.
 * @internal
 */
export interface GameState extends Lull {
  readonly rules: Rules;
  readonly board: Board;
  readonly bag: Bag;
  readonly racks: [Rack, Rack];
  readonly scores: [number, number];
  onTurn: Seat;
  end: GameEnd;
}

const NO_ADJUSTMENTS: readonly EndAdjustment[] = [];

/**
 * Makes a legal move that scores `score`, and draws, in place. If that ends the game, it adds the
 * final count to the scores and returns it. `random` places exchanged tiles in the bag.
 */
export function takeTurn(
  state: GameState,
  move: Move,
  score: number,
  random?: Random,
  draw: (rack: Tile[], bag: Bag) => Rack = refill,
): readonly EndAdjustment[] {
  const { rules, racks, bag, scores, onTurn: player } = state;
  racks[player] = draw(leaveAfter(racks[player], move), bag);
  if (move.kind === "play") placePlay(state.board, move);
  else if (move.kind === "exchange") returnToBag(bag, move.tiles, random!);
  scores[player] += score;
  countTurn(state, move.kind);
  state.onTurn = otherSeat(player);
  if (racks[player].length === 0) state.end = "out";
  else if (isStalemate(rules, state)) state.end = "stalemate";
  else return NO_ADJUSTMENTS;
  const adjustments = endAdjustments(rules, racks, player);
  for (const { player, score } of adjustments) scores[player] += score;
  return adjustments;
}

/**
 * The position with its hidden tiles given, on a board of its own, for which `spare` is used if
 * there is one. The mover has seat 0.
 */
export function stateOf(
  position: Position,
  racks: readonly [Rack, Rack],
  bag: Bag,
  spare?: Board,
): GameState {
  const { scorelessTurns, passes } = lullOf(position);
  return {
    rules: position.rules,
    board: spare ? boardAfter(position.board, PASS, spare) : copyBoard(position.board),
    bag,
    racks: [racks[0], racks[1]],
    scores: [position.scores[0], position.scores[1]],
    scorelessTurns,
    passes,
    onTurn: 0,
    end: "unfinished",
  };
}

/** A state that goes its own way from here. */
export function copyState(state: GameState): GameState {
  const { rules, board, bag, racks, scores, scorelessTurns, passes, onTurn, end } = state;
  return {
    rules,
    board: copyBoard(board),
    bag: [...bag],
    racks: [racks[0], racks[1]],
    scores: [scores[0], scores[1]],
    scorelessTurns,
    passes,
    onTurn,
    end,
  };
}

/** The lead of seat 0, or of a position's mover. */
export function leadOf({ scores }: { readonly scores: readonly number[] }): number {
  return scores[0] - scores[1];
}

/** What the player on turn sees. It shares the state's board, so it lasts until the next turn. */
export function seenBy(state: GameState, history: readonly PastTurn[]): Position {
  const { rules, board, racks, scores, onTurn, scorelessTurns } = state;
  const opponent = otherSeat(onTurn);
  return {
    rules,
    board,
    rack: racks[onTurn],
    opponentRack: state.bag.length === 0 ? racks[opponent] : [],
    scores: [scores[onTurn], scores[opponent]],
    scorelessTurns,
    history,
  };
}

/** A move as the other player sees it. */
export function pastTurnOf(move: Move, score: number): PastTurn {
  if (move.kind === "play") return { kind: "play", play: move, score };
  return move.kind === "exchange" ? { kind: "exchange", count: move.tiles.length } : move;
}
