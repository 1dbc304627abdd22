import { InputError } from "../base/errors.ts";
import type { Tile } from "../rules/tiles.ts";
import { MAX_NODES } from "./kwg.ts";
import { ENDS_WORD, LAST_SIBLING, TILE_SHIFT, type WordGraph } from "./word_graph.ts";

const ROOT_NODES = 2;

// A cell is a list's first node, and the cell of the rest of the list.
const LABEL = 0;
const CHILDREN = 1;
const REST = 2;
const CELL_SIZE = 3;

function tooLarge(): InputError {
  return new InputError(`The words need more than the ${MAX_NODES} nodes that a .kwg can hold`);
}

/**
 * Makes a minimal graph from the bottom up. Lists are linked cells, numbered from 1, and equal
 * cells are one cell: so equal subgraphs merge, and so do the equal tails of sibling lists.
 */
export class GraphWriter {
  #cells = new Int32Array(CELL_SIZE * 256);
  #slots = new Int32Array(2 * 256);
  #count = 1;

  /** The list of this node and then `rest`, whose tiles must be higher. 0 is the empty list. */
  prepend(tile: Tile, endsWord: boolean, children: number, rest: number): number {
    const label = tile << TILE_SHIFT | (endsWord ? ENDS_WORD : 0);
    const slot = this.#slotOf(label, children, rest);
    if (this.#slots[slot] !== 0) return this.#slots[slot];
    const cell = this.#slots[slot] = this.#count++;
    this.#cells[CELL_SIZE * cell + LABEL] = label;
    this.#cells[CELL_SIZE * cell + CHILDREN] = children;
    this.#cells[CELL_SIZE * cell + REST] = rest;
    if (CELL_SIZE * this.#count === this.#cells.length) this.#grow();
    return cell;
  }

  #slotOf(label: number, children: number, rest: number): number {
    const cells = this.#cells;
    const slots = this.#slots;
    const mixed = Math.imul(label ^ children, 0x9e3779b1);
    const hash = Math.imul(mixed ^ mixed >>> 15 ^ rest, 0x85ebca6b);
    for (let slot = hash >>> Math.clz32(slots.length - 1);; slot = slot + 1 & slots.length - 1) {
      const at = CELL_SIZE * slots[slot];
      if (at === 0) return slot;
      if (
        cells[at + CHILDREN] === children && cells[at + REST] === rest &&
        cells[at + LABEL] === label
      ) return slot;
    }
  }

  #grow(): void {
    if (this.#count >= MAX_NODES) throw tooLarge();
    const cells = new Int32Array(2 * this.#cells.length);
    cells.set(this.#cells);
    this.#cells = cells;
    this.#slots = new Int32Array(2 * this.#slots.length);
    for (let cell = 1; cell < this.#count; cell++) {
      const at = CELL_SIZE * cell;
      this.#slots[this.#slotOf(cells[at + LABEL], cells[at + CHILDREN], cells[at + REST])] = cell;
    }
  }

  /** Lays the lists out as nodes. */
  finish(dawg: number, gaddag: number): WordGraph {
    const { order, addresses } = this.#place([gaddag, dawg]);
    const graph = new Uint32Array(ROOT_NODES + order.length);
    graph[0] = LAST_SIBLING | addresses[dawg];
    graph[1] = LAST_SIBLING | addresses[gaddag];
    for (let index = 0; index < order.length; index++) {
      const at = CELL_SIZE * order[index];
      graph[ROOT_NODES + index] = this.#cells[at + LABEL] | addresses[this.#cells[at + CHILDREN]] |
        (this.#cells[at + REST] === 0 ? LAST_SIBLING : 0);
    }
    return graph;
  }

  /** Depth first, to keep a walk's nodes close. A list that is another's tail takes no room. */
  #place(pending: number[]): { order: number[]; addresses: Int32Array } {
    const cells = this.#cells;
    const longer = new Int32Array(this.#count);
    for (let cell = 1; cell < this.#count; cell++) longer[cells[CELL_SIZE * cell + REST]] = cell;
    const addresses = new Int32Array(this.#count);
    const order: number[] = [];
    while (pending.length > 0) {
      let cell = pending.pop()!;
      if (cell === 0 || addresses[cell] !== 0) continue;
      while (longer[cell] !== 0) cell = longer[cell];
      for (; cell !== 0; cell = cells[CELL_SIZE * cell + REST]) {
        addresses[cell] ||= ROOT_NODES + order.length;
        order.push(cell);
        pending.push(cells[CELL_SIZE * cell + CHILDREN]);
      }
      if (ROOT_NODES + order.length > MAX_NODES) throw tooLarge();
    }
    return { order, addresses };
  }
}
