// Writes a list of moves as JSON.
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
  FRACTIONS,
  HELD_TILES,
  LANE_BYTES,
  LANES,
  LEAVES,
  LIST,
  LONG_SLOT,
  PLAYED_TILES,
  RACK,
  SQUARES,
  TILE_CODES,
  WEIGHTS,
} from "../kernel_layout.ts";
import { LONGEST_WORD, spellWord, weightOf } from "./capitals.as";
import { putLong, putPhrase, putShort, putWhole } from "./texts.as";

const MINUS = 45;

/** A tile weighs as much as there are parts of the lower tiles. Returns the whole rack's weight. */
function spellLeaves(rackSize: i32): i32 {
  memory.fill(WEIGHTS, 0, TILE_CODES);
  let parts = 1;
  for (let place = 0; place < rackSize; place++) {
    const tile = load<u8>(RACK + place);
    if (load<u8>(WEIGHTS + tile) == 0) store<u8>(WEIGHTS + tile, parts);
    const weight = <i32> load<u8>(WEIGHTS + tile);
    for (let left = weight; left > 0; left--, parts++) {
      const slot = LEAVES + parts * LONG_SLOT;
      const end = putShort(putLong(slot, slot - weight * LONG_SLOT), HELD_TILES, tile);
      store<u8>(slot, end - slot, LONG_SLOT - 1);
    }
  }
  memory.fill(WEIGHTS + BLANKED, load<u8>(WEIGHTS + BLANK), MAX_LETTERS + 1);
  return parts - 1;
}

function squareAt(row: i32, column: i32, isDown: i32): i32 {
  const inColumns = (LANE_BYTES + column) * LANE_BYTES + row;
  return LANES + select<i32>(inColumns, row * LANE_BYTES + column, isDown);
}

function layLanes(boardSize: i32): void {
  for (let row = 0; row < boardSize; row++) {
    for (let column = 0; column < boardSize; column++) {
      const tile = load<u8>(row * boardSize + column, SQUARES);
      store<u8>(inline.always(squareAt(row, column, 0)), tile);
      store<u8>(inline.always(squareAt(row, column, 1)), tile);
    }
  }
}

/** Each of the list's `count` moves, with a comma after it. Returns the end of the text. */
export function putMoves(
  end: i32,
  count: i32,
  rackSize: i32,
  boardSize: i32,
  hasCapitals: bool,
): i32 {
  const rackWeight = spellLeaves(rackSize);
  layLanes(boardSize);
  for (let move = LIST; move < LIST + count * MOVE_BYTES; move += MOVE_BYTES) {
    const place = load<i32>(move, MOVE_PLACE * 4);
    const length = place & PLACE_MASK;
    // The first is the highest, and they are taken from the top.
    let tiles = load<u64>(move, MOVE_TILES * 4) <<
      64 - 8 * (place >> TILE_COUNT_SHIFT & PLACE_MASK);
    let kept = rackWeight;
    end = inline.always(putPhrase(end, BEFORE_MOVE));
    if (place >= EXCHANGE_PLACE) {
      store<u8>(end++, MINUS);
      for (let left = length; left > 0; left--, tiles <<= 8) {
        const tile = <i32> (tiles >> 56);
        kept -= load<u8>(tile, WEIGHTS);
        end = inline.always(putShort(end, HELD_TILES, tile));
      }
      end = inline.always(putLong(end, AFTER_EXCHANGE));
    } else {
      end = inline.always(putShort(end, COORDINATES, place >> DOWN_SHIFT));
      const row = place >> ROW_SHIFT & PLACE_MASK;
      const column = place >> COLUMN_SHIFT & PLACE_MASK;
      const start = inline.always(squareAt(row, column, place >> DOWN_SHIFT & 1));
      if (hasCapitals && length <= LONGEST_WORD) {
        inline.always(spellWord(end, tiles, start));
        kept -= inline.always(weightOf(tiles));
        end += length;
      } else {
        for (let square = start; square < start + length; square++) {
          const isPlaced = <i32> (load<u8>(square) == EMPTY);
          const tile = <i32> (tiles >> 56);
          kept -= <i32> load<u8>(tile, WEIGHTS) & -isPlaced;
          tiles <<= 8 * isPlaced;
          end = inline.always(
            putShort(end, PLAYED_TILES, select<i32>(tile, PLAYED_THROUGH, isPlaced)),
          );
        }
      }
      end = inline.always(putLong(end, BEFORE_SCORE));
    }
    end = inline.always(putWhole(end, load<i32>(move, MOVE_SCORE * 4)));
    end = inline.always(putPhrase(end, BEFORE_LEAVE));
    end = inline.always(putLong(end, LEAVES + kept * LONG_SLOT));
    end = inline.always(putPhrase(end, BEFORE_EQUITY));
    const equity = load<i32>(move, MOVE_EQUITY * 4);
    const size = <u32> abs(equity);
    store<u8>(end, MINUS);
    end = inline.always(putWhole(end + <i32> (equity < 0), size / POINT));
    end = inline.always(putShort(end, FRACTIONS, size % POINT));
  }
  return end;
}
