// For the GADDAG walk: every distinct part of the rack, with the value of what playing it would leave.
// Invariant: a part's index counts its tiles in mixed radix, one digit for each kind of tile. So
// taking a tile adds that tile's stride, and the leave of part `i` is part `count - 1 - i`.
import { leaveValue } from "./leaves.as";
import { rankStep } from "./multisets.as";
import { shownRack } from "./parts.as";
import { ANY_LETTER, BLANK, letterBit, pointsOf, TILE_KINDS } from "./rules.as";
import { reserve } from "./scratch.as";

@unmanaged
export class SubRack {
  rank: u32;
  /** The letters that it can supply. */
  letters: u32;
  leaveValue: i32;
  totalPoints: i16;
  tileCount: i16;
}

const SUB_RACK_BYTES = 16;

const subRacks = reserve(128 * SUB_RACK_BYTES);
const strides = reserve(TILE_KINDS);

export let subRackCount = 0;

export function subRackAt(index: i32): SubRack {
  return changetype<SubRack>(subRacks + index * SUB_RACK_BYTES);
}

export function strideOf(tile: i32): i32 {
  return load<u8>(strides + tile);
}

export function listSubRacks(rackSize: i32): void {
  let count = 1;
  let stride = 1;
  for (let held = 0; held < rackSize; held++) {
    const tile: i32 = load<u8>(shownRack + held);
    if (held == 0 || tile != <i32> load<u8>(shownRack + held - 1)) stride = count;
    store<u8>(strides + tile, stride);
    addTile(tile, subRackAt(count - stride), subRackAt(count));
    count += stride;
  }
  subRackCount = count;
  // The whole rack is no leave: a pass has an equity of its own.
  for (let index = 1; index < count; index++) {
    const leave = subRackAt(count - 1 - index);
    subRackAt(index).leaveValue = leaveValue(leave.rank, leave.totalPoints);
  }
}

/** Copies the parts from `first` up to `end`, each with one more tile, to `end` onwards. */
function addTile(tile: i32, first: SubRack, end: SubRack): void {
  const isBlank = tile == BLANK;
  const points = pointsOf(tile);
  const letters = isBlank ? ANY_LETTER : letterBit(tile);
  const distance = changetype<usize>(end) - changetype<usize>(first);
  for (let at = changetype<usize>(first); at < changetype<usize>(end); at += SUB_RACK_BYTES) {
    const parent = changetype<SubRack>(at);
    const part = changetype<SubRack>(at + distance);
    part.rank = parent.rank + rankStep(parent.tileCount, tile);
    part.letters = parent.letters | letters;
    part.totalPoints = parent.totalPoints + <i16> points;
    part.tileCount = parent.tileCount + 1;
  }
}
