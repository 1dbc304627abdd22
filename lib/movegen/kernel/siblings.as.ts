// Siblings are boards that each add one move to the pinned board. A rack is tabulated once for all
// of them, and the lanes that a move leaves alone are searched about once.
// Invariant: a finding's move is the best that the rack has in those lanes of the pinned board.
import {
  COLUMN_SHIFT,
  DOWN_SHIFT,
  MOST_SIBLINGS,
  PLACE_MASK,
  ROW_SHIFT,
} from "../kernel_layout.ts";
import { SEARCHES } from "../tuning.ts";
import { BOARD_BYTES, followBoard, heldSquares } from "./board.as";
import { copyVectors } from "./bytes.as";
import { offerExchanges, takeRack } from "./generate.as";
import { copyGrid, GRID_BYTES, updateGrid } from "./grid.as";
import { Lane, LANE_BYTES, laneAt } from "./lane.as";
import { listLength, moveAt, offerMove, threshold } from "./move_list.as";
import { isAsKept, pinnedLane, restoreLane, returnToPinIfNearer } from "./pin.as";
import { adjustOpening } from "./plays.as";
import { MAX_SIZE, size } from "./rules.as";
import { reserve } from "./scratch.as";
import { boundLane, searchBestFirst } from "./shadow.as";
import { tally } from "./tuning.as";

/** Its squares follow these fields. */
@unmanaged
export class Sibling {
  /** The lanes that differ from the pinned board's, a bit each. */
  changed: u64;
  /** Where their copies start, each followed by its grid. */
  copies: usize;
}

@unmanaged
export class Finding {
  lanes: u64;
  /** The one that has the move; none if there is no move. */
  home: u64;
  tiles: u64;
  equity: i32;
  score: i32;
  place: u32;
}

const SIBLING_BYTES = 16 + BOARD_BYTES;
const FINDING_BYTES: i32 = offsetof<Finding>() + 7 & ~7;
const COPY_BYTES = LANE_BYTES + GRID_BYTES;

const siblings = reserve(MOST_SIBLINGS * SIBLING_BYTES);
const findings = reserve(MOST_SIBLINGS * FINDING_BYTES);
const copies = reserve(MOST_SIBLINGS * 2 * MAX_SIZE * COPY_BYTES);

let copiesEnd = copies;
let findingsEnd = findings;

/** The shown board. Number 0 starts the family again, and comes straight after the pin. */
export function addSibling(number: i32): void {
  if (number == 0) copiesEnd = copies;
  returnToPinIfNearer();
  followBoard();
  const sibling = siblingAt(number);
  copyVectors(squaresOf(sibling), heldSquares, BOARD_BYTES);
  sibling.changed = 0;
  sibling.copies = copiesEnd;
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    if (isAsKept(lane, pinnedLane(index))) continue;
    sibling.changed |= <u64> 1 << index;
    updateGrid(lane);
    copyVectors(copiesEnd, changetype<usize>(lane), LANE_BYTES);
    copyGrid(changetype<Lane>(copiesEnd), copiesEnd + LANE_BYTES);
    copiesEnd += COPY_BYTES;
  }
}

export function returnToSibling(number: i32): void {
  const sibling = siblingAt(number);
  let copy = sibling.copies;
  for (let index = 0; index < 2 * size; index++) {
    const isChanged = <bool> (sibling.changed >> index & 1);
    restoreLane(laneAt(index), select<Lane>(changetype<Lane>(copy), pinnedLane(index), isChanged));
    copy += select<usize>(COPY_BYTES, 0, isChanged);
  }
  copyVectors(heldSquares, squaresOf(sibling), BOARD_BYTES);
}

/** The shown rack, for one search of each sibling. */
export function takeSiblingsRack(rackSize: i32, map: usize): void {
  adjustOpening(false);
  takeRack(rackSize, map);
  findingsEnd = findings;
}

/** As `generate` does, for a list of one move. It needs the word map, and a board with tiles. */
export function searchSibling(number: i32, mostExchanged: i32): i32 {
  tally(SEARCHES, 1);
  const sibling = siblingAt(number);
  searchPinned((<u64> 1 << 2 * size) - 1 ^ sibling.changed);
  const end = sibling.copies + <usize> popcnt(sibling.changed) * COPY_BYTES;
  for (let copy = sibling.copies; copy < end; copy += COPY_BYTES) boundLane(changetype<Lane>(copy));
  searchBestFirst();
  offerExchanges(mostExchanged);
  return listLength();
}

function searchPinned(lanes: u64): void {
  let unknown = lanes;
  for (let at = findingsEnd - FINDING_BYTES; at >= findings; at -= FINDING_BYTES) {
    const finding = changetype<Finding>(at);
    if (finding.home != 0 && finding.equity >= threshold) {
      if ((finding.home & lanes) == 0) continue;
      offerMove(finding.equity, finding.score, finding.place, finding.tiles);
    }
    unknown &= ~finding.lanes;
  }
  if (unknown == 0) return;
  for (; unknown != 0; unknown &= unknown - 1) boundLane(pinnedLane(<i32> ctz(unknown)));
  searchBestFirst();
  const finding = changetype<Finding>(findingsEnd);
  findingsEnd += FINDING_BYTES;
  finding.lanes = lanes;
  const move = moveAt(0);
  finding.home = listLength() == 0 ? 0 : <u64> 1 << laneOf(move.place);
  finding.tiles = move.tiles;
  finding.equity = move.equity;
  finding.score = move.score;
  finding.place = move.place;
}

function siblingAt(number: i32): Sibling {
  return changetype<Sibling>(siblings + number * SIBLING_BYTES);
}

function squaresOf(sibling: Sibling): usize {
  return changetype<usize>(sibling) + 16;
}

function laneOf(place: u32): i32 {
  const isDown = (place >> DOWN_SHIFT & 1) != 0;
  return isDown ? size + (place >> COLUMN_SHIFT & PLACE_MASK) : place >> ROW_SHIFT & PLACE_MASK;
}
