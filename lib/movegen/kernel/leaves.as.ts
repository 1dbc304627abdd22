// What keeping some tiles is worth: a leave's value, or with the bag empty its cost at the end.
import { IN_SHARED } from "../kernel_layout.ts";
import { STAYING_IN_PENALTY } from "../rate_move.ts";
import { accepts, firstChild, isLastSibling, tileOfNode } from "./graph.as";
import { rankStep } from "./multisets.as";
import { POINT } from "./rules.as";

/** Thousandths by rank; 0 for no table, as when the bag is empty. */
export let leaveTable: usize = 0;
let bagIsEmpty = false;
let opponentPoints = 0;

export function valueLeavesBy(table: usize, isBagEmpty: bool, opponentRackPoints: i32): void {
  leaveTable = table;
  bagIsEmpty = isBagEmpty;
  opponentPoints = opponentRackPoints;
}

export function leaveValue(rank: u32, points: i32): i32 {
  if (!bagIsEmpty) return leaveTable == 0 ? 0 : load<i32>(leaveTable + (rank << 2), IN_SHARED);
  return rank == 0 ? 2 * opponentPoints * POINT : -(2 * points + STAYING_IN_PENALTY) * POINT;
}

let klvGraph: usize = 0;
let klvValue: usize = 0;

/** Copies a KLV's values, which are in dictionary order, to their ranks in `table`. */
export function fillLeaveTable(table: usize, graph: usize, values: usize): void {
  klvGraph = graph;
  klvValue = values;
  fillBelow(table, load<u32>(graph, IN_SHARED), 0, 0);
}

function fillBelow(table: usize, parent: u32, held: i32, parentRank: u32): void {
  let index = firstChild(parent);
  while (index != 0) {
    const node = load<u32>(klvGraph + (index << 2), IN_SHARED);
    index = isLastSibling(node) ? 0 : index + 1;
    const rank = parentRank + rankStep(held, tileOfNode(node));
    if (accepts(node)) {
      const value = <f64> load<f32>(klvValue, IN_SHARED) * POINT;
      store<i32>(table + (rank << 2), <i32> (value + copysign<f64>(0.5, value)), IN_SHARED);
      klvValue += 4;
    }
    if (firstChild(node) != 0) fillBelow(table, node, held + 1, rank);
  }
}
