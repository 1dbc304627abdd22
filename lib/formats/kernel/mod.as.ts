// Writes a list of moves as JSON. Each `put` stores a whole slot at `end` and returns where its text
// ends, so that the next one covers the rest and no branch depends on a text's length.
import {
  COLUMN_SHIFT,
  DOWN_SHIFT,
  EXCHANGE_PLACE,
  MOVE_BYTES,
  MOVE_EQUITY,
  MOVE_PLACE,
  MOVE_SCORE,
  MOVE_TILES,
  PLACE_MASK,
  ROW_SHIFT,
  TILE_COUNT_SHIFT,
} from "../../movegen/kernel_layout.ts";
import { POINT } from "../../movegen/leave_table.ts";
import { EMPTY } from "../../rules/board.ts";
import { PLAYED_THROUGH } from "../../rules/move.ts";
import { BLANK, BLANKED, MAX_LETTERS } from "../../rules/tiles.ts";
import {
  AFTER_EXCHANGE,
  BEFORE_EQUITY,
  BEFORE_LEAVE,
  BEFORE_MOVE,
  BEFORE_SCORE,
  COORDINATES,
  FIRST_GROUPS,
  FRACTIONS,
  GROUP,
  HELD_TILES,
  LATER_GROUPS,
  LEAVES,
  LIST,
  LONG_SLOT,
  PLACES,
  PLAYED_TILES,
  RACK,
  SHORT_SLOT,
  SQUARES,
  TILE_CODES,
} from "../kernel_layout.ts";

const MINUS = 45;

function putShort(end: i32, table: i32, index: i32): i32 {
  const slot = load<u64>(table + index * SHORT_SLOT);
  store<u64>(end, slot);
  return end + <i32> (slot >> 56);
}

function putLong(end: i32, slot: i32): i32 {
  v128.store(end, v128.load(slot));
  v128.store(end, v128.load(slot, 16), 16);
  return end + load<u8>(slot, LONG_SLOT - 1);
}

function putLarge(end: i32, number: u32): i32 {
  return putShort(putWhole(end, number / GROUP), LATER_GROUPS, number % GROUP);
}

function putWhole(end: i32, number: u32): i32 {
  return number < <u32> GROUP
    ? inline.always(putShort(end, FIRST_GROUPS, number))
    : putLarge(end, number);
}

function spellLeaves(rackSize: i32): void {
  memory.fill(PLACES, 0, TILE_CODES);
  for (let place = 0; place < rackSize; place++) {
    const tile = load<u8>(RACK + place);
    store<u8>(PLACES + tile, <i32> load<u8>(PLACES + tile) | 1 << place);
    for (let earlier = 0; earlier < 1 << place; earlier++) {
      const slot = LEAVES + (earlier | 1 << place) * LONG_SLOT;
      const end = putShort(putLong(slot, LEAVES + earlier * LONG_SLOT), HELD_TILES, tile);
      store<u8>(slot, end - slot, LONG_SLOT - 1);
    }
  }
  memory.fill(PLACES + BLANKED, load<u8>(PLACES + BLANK), MAX_LETTERS + 1);
}

/** Each of the list's `count` moves, with a comma after it. Returns the end of the text. */
export function putMoves(end: i32, count: i32, rackSize: i32, boardSize: i32): i32 {
  spellLeaves(rackSize);
  for (let move = LIST; move < LIST + count * MOVE_BYTES; move += MOVE_BYTES) {
    const place = load<i32>(move, MOVE_PLACE * 4);
    // The first is the highest, and they are taken from the top.
    let tiles = load<u64>(move, MOVE_TILES * 4) <<
      64 - 8 * (place >> TILE_COUNT_SHIFT & PLACE_MASK);
    let kept = (1 << rackSize) - 1;
    end = inline.always(putLong(end, BEFORE_MOVE));
    if (place >= EXCHANGE_PLACE) {
      store<u8>(end++, MINUS);
      for (let left = place & PLACE_MASK; left > 0; left--, tiles <<= 8) {
        const tile = <i32> (tiles >> 56);
        const places = kept & load<u8>(tile, PLACES);
        kept ^= places & -places;
        end = inline.always(putShort(end, HELD_TILES, tile));
      }
      end = inline.always(putLong(end, AFTER_EXCHANGE));
    } else {
      end = inline.always(putShort(end, COORDINATES, place >> DOWN_SHIFT));
      const step = select<i32>(boardSize, 1, place >> DOWN_SHIFT & 1);
      let square = (place >> ROW_SHIFT & PLACE_MASK) * boardSize +
        (place >> COLUMN_SHIFT & PLACE_MASK);
      for (let left = place & PLACE_MASK; left > 0; left--, square += step) {
        const isPlaced = <i32> (load<u8>(square, SQUARES) == EMPTY);
        const tile = <i32> (tiles >> 56);
        const places = kept & load<u8>(tile, PLACES) & -isPlaced;
        kept ^= places & -places;
        tiles <<= 8 * isPlaced;
        end = inline.always(
          putShort(end, PLAYED_TILES, select<i32>(tile, PLAYED_THROUGH, isPlaced)),
        );
      }
      end = inline.always(putLong(end, BEFORE_SCORE));
    }
    end = inline.always(putWhole(end, load<i32>(move, MOVE_SCORE * 4)));
    end = inline.always(putLong(end, BEFORE_LEAVE));
    end = inline.always(putLong(end, LEAVES + kept * LONG_SLOT));
    end = inline.always(putLong(end, BEFORE_EQUITY));
    const equity = load<i32>(move, MOVE_EQUITY * 4);
    const size = <u32> abs(equity);
    store<u8>(end, MINUS);
    end = inline.always(putWhole(end + <i32> (equity < 0), size / POINT));
    end = inline.always(putShort(end, FRACTIONS, size % POINT));
  }
  return end;
}
