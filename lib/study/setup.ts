// A position being set up square by square, which need not be possible yet.
import { at, InputError } from "../base/errors.ts";
import { type Board, emptyBoard } from "../rules/board.ts";
import { otherSeat } from "../rules/ending.ts";
import { type Position, unseenCounts } from "../rules/position.ts";
import { parseRack, type Rack } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import { BLANKED } from "../rules/tiles.ts";
import type { Setup } from "./input_schema.ts";

export interface CheckedSetup {
  /** Without whatever could not be read. */
  readonly position: Position;
  /** By tile, how many are on neither the board nor a rack. Below 0 there are too many. */
  readonly spare: readonly number[];
  readonly faults: readonly string[];
}

export function checkSetup(rules: Rules, setup: Setup): CheckedSetup {
  const { tiles: set } = rules;
  const { scores, onTurn, scorelessTurns } = setup;
  const faults: string[] = [];
  const [rack, opponentRack] = [onTurn, otherSeat(onTurn)].map((seat): Rack => {
    try {
      return at(`Rack ${seat + 1}`, () => parseRack(set, setup.racks[seat].replaceAll(" ", "")));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  const position: Position = {
    rules,
    board: boardOf(rules, setup.tiles, faults),
    rack,
    opponentRack,
    scores: [scores[onTurn], scores[otherSeat(onTurn)]],
    scorelessTurns,
    history: [],
  };
  const spare = unseenCounts({ ...position, rack: [...rack, ...opponentRack] });
  for (const [tile, count] of spare.entries()) {
    if (count >= 0) continue;
    const name = tile === 0 ? "blanks" : set.letters[tile];
    faults.push(
      `Too many ${name}: ${set.counts[tile] - count}, and the set has ${set.counts[tile]}`,
    );
  }
  if (scorelessTurns >= rules.scorelessLimit) {
    faults.push(`${rules.scorelessLimit} scoreless turns end the game`);
  }
  return { position, spare, faults };
}

function boardOf({ tiles: set, layout }: Rules, letters: string[], faults: string[]): Board {
  const board = emptyBoard(layout);
  const strangers = new Set<string>();
  for (const [square, letter] of letters.entries()) {
    if (letter === "") continue;
    const tile = set.letters.indexOf(letter.toUpperCase());
    if (square >= board.squares.length) throw new InputError("A tile lies off the board");
    if (tile < 1) strangers.add(letter.toUpperCase());
    else {
      board.squares[square] = letter === set.letters[tile] ? tile : tile | BLANKED;
      board.tileCount++;
    }
  }
  if (strangers.size > 0) faults.push(`The ${set.name} tiles have no ${[...strangers].join(", ")}`);
  return board;
}
