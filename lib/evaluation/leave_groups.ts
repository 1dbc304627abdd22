// Sorts a rack's moves by the tiles that they keep.
import { leaveAfter, type Move, PLAYED_THROUGH } from "../rules/move.ts";
import type { Rack } from "../rules/rack.ts";
import { rackTileOf } from "../rules/tiles.ts";

export interface LeaveGroup {
  readonly leave: Rack;
  /** Its moves, by their places in the list. */
  readonly members: number[];
}

export function groupByLeave(rack: Rack, moves: readonly { move: Move }[]): LeaveGroup[] {
  const groups: LeaveGroup[] = [];
  const keys: number[] = [];
  for (let index = 0; index < moves.length; index++) {
    const { move } = moves[index];
    const key = placesUsed(rack, move);
    const known = keys.indexOf(key);
    if (known >= 0) groups[known].members.push(index);
    else {
      keys.push(key);
      groups.push({ leave: leaveAfter(rack, move), members: [index] });
    }
  }
  return groups;
}

/** A bit for each place on the rack. Of like tiles, the first are used. */
function placesUsed(rack: Rack, move: Move): number {
  let used = 0;
  if (move.kind === "pass") return used;
  for (const each of move.tiles) {
    if (move.kind === "play" && each === PLAYED_THROUGH) continue;
    const tile = rackTileOf(each);
    let free = 0;
    for (let place = 0; place < rack.length; place++) free |= Number(rack[place] === tile) << place;
    free &= ~used;
    used |= free & -free;
  }
  return used;
}
