// The .klv2 file: a DAWG of sorted leaves, and a value for each in the DAWG's order.
import { at, InputError } from "../base/errors.ts";
import { readMaybeGzipped, writeMaybeGzipped } from "../host/gzip.ts";
import { MAX_LEAVE_SIZE } from "../rules/rack.ts";
import type { Tile, TileSet } from "../rules/tiles.ts";
import { checkGraph, damaged } from "./graph_check.ts";
import { GraphWriter } from "./graph_writer.ts";
import { uint32sOf } from "./kwg.ts";
import { MAX_KLV_BYTES, OLDER_KLV } from "./leaves.ts";
import {
  childrenOf,
  countWords,
  dawgRoot,
  forEachWord,
  nextSibling,
  tileOf,
} from "./word_graph.ts";

/** Far past any real value, and small enough that sums of thousandths fit 32 bits. */
const MAX_VALUE = 10_000;

export interface Klv {
  /** Tile 0 is the blank. */
  graph: Uint32Array;
  values: Float32Array;
}

/** Leaves that are safe to walk and to rank. With `tiles`, they must fit that tile set. */
export function parseKlv(bytes: Uint8Array, tiles?: TileSet): Klv {
  const numbers = uint32sOf(bytes);
  const nodeCount = numbers[0];
  const valueCount = numbers[1 + nodeCount];
  if (valueCount > 0 && bytes.length === 4 * (2 + nodeCount) + 2 * valueCount) {
    throw new InputError(OLDER_KLV);
  }
  if (!(nodeCount > 0 && bytes.length === 4 * (2 + nodeCount + valueCount))) {
    throw damaged(`its ${bytes.length} bytes are not the length that its counts give`);
  }
  const graph = numbers.subarray(1, 1 + nodeCount);
  const { highestTile } = checkGraph(graph, [dawgRoot(graph)], MAX_LEAVE_SIZE, "blank");
  checkSorted(graph, dawgRoot(graph), new Uint8Array(nodeCount));
  const leaves = countWords(graph);
  if (leaves !== valueCount) throw damaged(`it has ${valueCount} values for ${leaves} leaves`);
  const values = new Float32Array(numbers.buffer, numbers.byteOffset + 8 + 4 * nodeCount, leaves);
  checkValues(values);
  if (tiles && highestTile >= tiles.letters.length) {
    throw new InputError(
      `The leaves have ${highestTile} letters and the ${tiles.name} tile set has ` +
        `${tiles.letters.length - 1}; name their own tile set with --tiles`,
    );
  }
  return { graph, values };
}

function checkSorted(graph: Uint32Array, list: number, seen: Uint8Array): void {
  for (let index = list; index !== 0 && !seen[index]; index = nextSibling(graph, index)) {
    seen[index] = 1;
    const children = childrenOf(graph[index]);
    if (children !== 0 && tileOf(graph[children]) < tileOf(graph[index])) {
      throw damaged(`the leave at node ${index} is not sorted`);
    }
    checkSorted(graph, children, seen);
  }
}

function checkValues(values: Float32Array): void {
  // Without its sign, a float's bits order as its size does, NaN last. Integers start up faster.
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const [limit] = new Int32Array(Float32Array.of(MAX_VALUE).buffer);
  for (let index = 0; index < bits.length; index++) {
    if ((bits[index] & 0x7fffffff) > limit) throw damaged(`a leave is worth ${values[index]}`);
  }
}

export function formatKlv({ graph, values }: Klv): Uint8Array {
  const numbers = new Uint32Array(2 + graph.length + values.length);
  numbers[0] = graph.length;
  numbers.set(graph, 1);
  numbers[1 + graph.length] = values.length;
  new Float32Array(numbers.buffer).set(values, 2 + graph.length);
  return new Uint8Array(numbers.buffer);
}

export async function openKlv(path: string, tiles?: TileSet): Promise<Klv> {
  const bytes = await readMaybeGzipped(path, MAX_KLV_BYTES);
  return at(path, () => parseKlv(bytes, tiles));
}

export function saveKlv(path: string, klv: Klv): Promise<void> {
  return writeMaybeGzipped(path, formatKlv(klv));
}

/** The DAWG of every leave of 1 to 6 tiles that the set allows. */
export function leaveGraph({ counts }: TileSet): Uint32Array {
  const writer = new GraphWriter();
  const lists = new Map<string, number>();
  // The ways to add up to `room` tiles, none below `tile`, of which `copies` are left.
  const listOf = (tile: Tile, copies: number, room: number): number => {
    if (room === 0 || tile === counts.length) return 0;
    const key = `${tile} ${copies} ${room}`;
    if (!lists.has(key)) {
      const rest = listOf(tile + 1, counts[tile + 1], room);
      const children = copies > 0 ? listOf(tile, copies - 1, room - 1) : 0;
      lists.set(key, copies > 0 ? writer.prepend(tile, true, children, rest) : rest);
    }
    return lists.get(key)!;
  };
  return writer.finish(listOf(0, counts[0], MAX_LEAVE_SIZE), 0);
}

/** `index` is the place of the leave's value. `leave` is reused: copy it. */
export function forEachLeave(
  graph: Uint32Array,
  visit: (leave: readonly Tile[], index: number) => void,
): void {
  forEachWord(graph, visit);
}
