// The structural check that lets everything else walk a graph without looking where it steps.
import { InputError } from "../base/errors.ts";
import { MAX_LETTERS } from "../rules/tiles.ts";
import { CHILDREN_MASK, LAST_SIBLING, TILE_SHIFT } from "./word_graph.ts";

// What is known of a checked list: its longest path in letters, and whether tile 0 is on any.
const HEIGHT_MASK = 0x1f;
const HAS_ZERO = 0x20;
const CHECKED = 0x40;
const ON_PATH = 0x80;

export function damaged(fault: string): InputError {
  return new InputError(`File is damaged or of another kind: ${fault}`);
}

export interface GraphShape {
  /** For each root, whether tile 0 occurs below it. */
  hasZero: boolean[];
  highestTile: number;
}

/**
 * Throws unless all that the roots reach is in range, in order, acyclic and no deeper than
 * `maxLength`. As a separator, tile 0 adds no length and comes at most once on a path.
 */
export function checkGraph(
  nodes: Uint32Array,
  roots: readonly number[],
  maxLength: number,
  zeroIs: "separator" | "blank",
): GraphShape {
  const graph = new Int32Array(nodes.buffer, nodes.byteOffset, nodes.length);
  const known = new Uint8Array(CHILDREN_MASK + 1);
  const separates = zeroIs === "separator";
  const tooLong = `a path is longer than ${maxLength} tiles`;
  let highestTile = 0;
  known[0] = CHECKED;

  // Start-up waits for this loop, so it spells out the node accessors.
  const check = (list: number, room: number): number => {
    if (room < 0) throw damaged(tooLong);
    known[list] = ON_PATH;
    let height = 0;
    let flags = CHECKED;
    let previous = -1;
    for (let index = list;; index++) {
      if (index >= graph.length) throw damaged(`it ends before node ${index}`);
      const node = graph[index];
      const tile = node >>> TILE_SHIFT;
      if (tile <= previous) throw damaged(`node ${index} is out of order`);
      previous = tile;
      let below = known[node & CHILDREN_MASK];
      if (below === 0) below = check(node & CHILDREN_MASK, room - 1);
      if (below === ON_PATH) throw damaged(`node ${index} closes a cycle`);
      let length = (below & HEIGHT_MASK) + 1;
      flags |= below & HAS_ZERO;
      if (tile === 0) {
        if (separates && flags & HAS_ZERO) throw damaged(`node ${index} leads to two separators`);
        if (separates) length--;
        flags |= HAS_ZERO;
      }
      if (length > height) height = length;
      if (node & LAST_SIBLING) break;
    }
    if (height > maxLength) throw damaged(tooLong);
    if (previous > highestTile) highestTile = previous;
    return known[list] = flags | height;
  };

  const hasZero = roots.map((root) => ((known[root] || check(root, maxLength)) & HAS_ZERO) !== 0);
  if (highestTile > MAX_LETTERS) throw damaged(`it holds tile number ${highestTile}`);
  return { hasZero, highestTile };
}
