// A position carried forward by moves that a person names, with no knowledge of what was drawn.
import { InputError, quote } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { wordsFormed } from "../rules/board.ts";
import { moveFault } from "../rules/legality.ts";
import { leaveAfter, tilesUsed } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position, unseenTiles } from "../rules/position.ts";
import { formatRack, RACK_SIZE, rackOf, rackWithout } from "../rules/rack.ts";
import { scorePlay } from "../rules/scoring.ts";
import { BLANK, type Tile } from "../rules/tiles.ts";
import { pastTurnOf, seenBy, stateOf, takeTurn } from "../rules/turn.ts";
import { countExchanged, readUnseenMove } from "./named_move.ts";

export interface Continued {
  readonly position: Position;
  /** All that the moves formed, for a caller that has a lexicon to check them in. */
  readonly words: readonly Tile[][];
}

/** The player then to move knows their own tiles that are left, and what was known of the other's. */
export function positionAfter(start: Position, moves: readonly string[]): Continued {
  const { rules } = start;
  const theirs = bagSize(start) === 0 ? endgameOpponentRack(start) : start.opponentRack;
  // The racks hold only the tiles that are known, so the bag gives none.
  const state = stateOf(start, [start.rack, theirs], []);
  const sizes = [RACK_SIZE, RACK_SIZE];
  if (bagSize(start) === 0 && theirs.length > 0) {
    sizes.splice(0, 2, start.rack.length, theirs.length);
  }
  const history = [...start.history];
  const words: Tile[][] = [];
  for (const text of moves) {
    const seat = state.onTurn;
    const position = seenBy(state, history);
    const hidden = position.rack.length < sizes[seat]
      ? rackWithout(unseenTiles(position), position.opponentRack)
      : [];
    const count = countExchanged(text);
    const move = count
      ? { kind: "exchange", tiles: rackOf([...position.rack, ...hidden]).slice(0, count) } as const
      : readUnseenMove(position, text, hidden);
    const used = tilesUsed(move);
    const fault = moveFault({ ...position, rack: used }, move) ??
      (position.rack.length + rackWithout(used, position.rack).length > sizes[seat] && !count
        ? `The rack holds ${formatRack(rules.tiles, position.rack)}, and has no room for the rest`
        : undefined);
    if (fault) throw new InputError(`The move ${quote(text)}: ${fault}`);
    const score = move.kind === "play" ? scorePlay(rules, state.board, move) : 0;
    if (move.kind === "play") {
      words.push(...wordsFormed(state.board, move));
      sizes[seat] -= Math.max(0, used.length - bagSize(state));
    }
    const kept = count ? [] : leaveAfter(position.rack, move);
    // A stand-in for the unknown tiles keeps the player from going out.
    takeTurn(state, move, score, new Random(0), () => sizes[seat] > 0 ? [BLANK] : []);
    if (state.end !== "unfinished") throw new InputError(`The game is over after ${quote(text)}`);
    state.racks[seat] = kept;
    state.bag.length = 0;
    history.push(pastTurnOf(move, score));
  }
  const position = seenBy(state, history);
  const isSeen = state.onTurn === 0 || (bagSize(state) === 0 && position.rack.length === sizes[1]);
  const isWhole = bagSize(state) > 0 || position.opponentRack.length === sizes[1 - state.onTurn];
  return { position: isSeen && isWhole ? position : { ...position, opponentRack: [] }, words };
}
