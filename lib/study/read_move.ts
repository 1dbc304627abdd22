// A typed move or rack at a turn of which only part may be known.
import { InputError } from "../base/errors.ts";
import type { GamePosition } from "../game/game_positions.ts";
import { countExchanged } from "../game/named_move.ts";
import type { Action } from "../game/transcript.ts";
import { moveFault } from "../rules/legality.ts";
import { type Move, tilesUsed } from "../rules/move.ts";
import { checkTileCounts, type Position, unseenTiles } from "../rules/position.ts";
import { formatRack, parseRack, type Rack, rackOf, rackWithout } from "../rules/rack.ts";
import { scorePlay } from "../rules/scoring.ts";
import { BLANK } from "../rules/tiles.ts";
import type { Step } from "./course.ts";

export interface ReadMove {
  readonly action: Move & Action;
  /** What was known of it, and what the move shows. */
  readonly rack: Rack;
  readonly score: number;
}

export function turnAt({ turn }: Step): GamePosition {
  if (!turn) throw new InputError("No move is made here");
  return turn;
}

/** Refuses tiles that the mover cannot hold. */
export function readRack(step: Step, text: string): Rack {
  const { position, player } = turnAt(step);
  const rack = parseRack(position.rules.tiles, text);
  if (rack.length > step.rackSizes[player]) {
    throw new InputError(`This player has only ${step.rackSizes[player]} tiles left`);
  }
  checkTileCounts({ ...position, rack, opponentRack: [] });
  return rack;
}

/** `read` gets a rack with every tile that the mover may hold. */
export function readMove(
  step: Step,
  known: Rack,
  text: string,
  read: (position: Position, text: string) => Move,
): ReadMove {
  const { position: seen, player } = turnAt(step);
  const size = step.rackSizes[player];
  const hidden = known.length < size ? unseenTiles({ ...seen, rack: known }) : [];
  const position = { ...seen, rack: rackOf([...known, ...hidden]) };
  const count = countExchanged(text);
  if (count) {
    const fault = moveFault(position, { kind: "exchange", tiles: position.rack.slice(0, count) });
    if (fault) throw new InputError(fault);
    return { action: { kind: "exchange", tiles: [], count }, rack: known, score: 0 };
  }
  const action = read(position, spellingOf(text, known));
  const rack = rackOf([...known, ...rackWithout(tilesUsed(action), known)]);
  if (rack.length > size) {
    const held = formatRack(seen.rules.tiles, known);
    throw new InputError(
      held ? `The rack holds ${held}, and has no room for the rest` : `The rack has ${size} tiles`,
    );
  }
  const score = action.kind === "play" ? scorePlay(seen.rules, seen.board, action) : 0;
  return { action, rack, score };
}

/** Lower case throughout is how people type, unless it is GCG's "8H .s", or "8H at" with two blanks. */
function spellingOf(text: string, known: Rack): string {
  const letters = text.replace(/(^|\s)(\d+[a-z]|[a-z]\d+)(?=\s|$)/i, "").trim();
  if (letters !== letters.toLowerCase()) return text;
  const mayBeBlanks = letters.includes(".") || known[letters.length - 1] === BLANK;
  return mayBeBlanks && text !== text.toLowerCase() ? text : text.toUpperCase();
}
