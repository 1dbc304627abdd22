// A seeded shuffle in bounded memory. Each row that arrives takes the place of a random one of those
// that wait, and that one goes on. If all the rows fit, every order is as likely as another.
import type { Random } from "../base/random.ts";
import type { RowSink } from "./sinks.ts";
import { allocateRows, copyRow, type RowLayout, type Rows } from "./tensors.ts";

/** Rows wait in pages, so that memory is taken only as they arrive. */
const ROWS_IN_PAGE = 512;

export class Shuffle implements RowSink {
  readonly #layout: RowLayout;
  readonly #capacity: number;
  readonly #random: Random;
  readonly #next: RowSink;
  readonly #pages: Rows[] = [];
  #waiting = 0;

  constructor(layout: RowLayout, capacity: number, random: Random, next: RowSink) {
    this.#layout = layout;
    this.#capacity = capacity;
    this.#random = random;
    this.#next = next;
  }

  async add(rows: Rows): Promise<void> {
    const fitting = Math.min(rows.count, this.#capacity - this.#waiting);
    for (let row = 0; row < fitting; row++) this.#put(rows, row, this.#waiting++);
    if (fitting === rows.count) return;
    const leaving = allocateRows(this.#layout, rows.count - fitting);
    for (let row = fitting; row < rows.count; row++) {
      const place = this.#random.below(this.#capacity);
      this.#take(place, leaving, row - fitting);
      this.#put(rows, row, place);
    }
    await this.#next.add(leaving);
  }

  async finish(): Promise<void> {
    const order = this.#random.shuffle(new Int32Array(this.#waiting).map((_, place) => place));
    for (let start = 0; start < order.length; start += ROWS_IN_PAGE) {
      const places = order.subarray(start, start + ROWS_IN_PAGE);
      const leaving = allocateRows(this.#layout, places.length);
      places.forEach((place, row) => this.#take(place, leaving, row));
      await this.#next.add(leaving);
    }
    await this.#next.finish();
  }

  #pageOf(place: number): Rows {
    return this.#pages[Math.floor(place / ROWS_IN_PAGE)] ??= allocateRows(
      this.#layout,
      ROWS_IN_PAGE,
    );
  }

  #put(rows: Rows, row: number, place: number): void {
    copyRow(this.#layout, rows, row, this.#pageOf(place), place % ROWS_IN_PAGE);
  }

  #take(place: number, rows: Rows, row: number): void {
    copyRow(this.#layout, this.#pageOf(place), place % ROWS_IN_PAGE, rows, row);
  }
}
