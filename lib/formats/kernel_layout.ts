// The memory of the kernel that writes moves as JSON, which is its own. It imports these numbers as
// it is compiled. A text has a slot of fixed size, and the slot's last byte is the text's length.
import { DOWN_SHIFT, EXCHANGE_PLACE, PLACE_MASK } from "../movegen/kernel_layout.ts";
import { POINT } from "../movegen/leave_table.ts";
import { MAX_BOARD_SIZE } from "../rules/layout.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { BLANKED } from "../rules/tiles.ts";

export const [SHORT_SLOT, PHRASE_SLOT, LONG_SLOT] = [8, 16, 32];

export const TILE_CODES = 2 * BLANKED;
/** A place's bits from `DOWN_SHIFT` up. */
export const COORDINATE_CODES = EXCHANGE_PLACE >> DOWN_SHIFT;
/** Numbers are written three digits at a time. */
export const GROUP = 1000;

let end = 0;

function reserve(bytes: number): number {
  const start = Math.ceil(end / LONG_SLOT) * LONG_SLOT;
  end = start + bytes;
  return start;
}

// Short texts. Tile 0 is the blank among the held, and a tile played through among the played.
export const PLAYED_TILES = reserve(TILE_CODES * SHORT_SLOT);
export const HELD_TILES = reserve(TILE_CODES * SHORT_SLOT);
export const COORDINATES = reserve(COORDINATE_CODES * SHORT_SLOT);
export const FIRST_GROUPS = reserve(GROUP * SHORT_SLOT);
export const LATER_GROUPS = reserve(GROUP * SHORT_SLOT);
/** With the brace that ends the record, and a comma. */
export const FRACTIONS = reserve(POINT * SHORT_SLOT);

// Phrases.
export const BEFORE_MOVE = reserve(PHRASE_SLOT);
export const BEFORE_LEAVE = reserve(PHRASE_SLOT);
export const BEFORE_EQUITY = reserve(PHRASE_SLOT);

// Long texts.
export const BEFORE_SCORE = reserve(LONG_SLOT);
export const AFTER_EXCHANGE = reserve(LONG_SLOT);
/** By the sum of the weights of the tiles that are kept. */
export const LEAVES = reserve(2 ** RACK_SIZE * LONG_SLOT);

/** A byte for each tile code, such that each part of the rack has a sum of its own. */
export const WEIGHTS = reserve(TILE_CODES);
/** A byte for each letter, if all are from A to Z. */
export const CAPITALS = reserve(TILE_CODES);
export const RACK = reserve(RACK_SIZE);
export const SQUARES = reserve(MAX_BOARD_SIZE ** 2);
export const LANE_BYTES = PLACE_MASK + 1;
/** The squares by row, and then by column. */
export const LANES = reserve(2 * LANE_BYTES ** 2);
/** The generator's list. The text follows it. */
export const LIST = reserve(0);

/** More than the record of a move takes, with what is written past its end. */
export const MOVE_ROOM = 256;
