// Bytes from a file or a pipe, which can be looked at before they are taken.
type Chunks = AsyncIterator<Uint8Array> | Iterator<Uint8Array>;

export class ByteSource implements AsyncIterable<Uint8Array> {
  readonly #chunks: Chunks;
  #held: Uint8Array = new Uint8Array();

  constructor(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
    this.#chunks = Symbol.asyncIterator in chunks
      ? chunks[Symbol.asyncIterator]()
      : chunks[Symbol.iterator]();
  }

  /** The next bytes, left in place: as many as satisfy `isEnough`, or all that there are. */
  async peek(isEnough: (bytes: Uint8Array) => boolean): Promise<Uint8Array> {
    while (!isEnough(this.#held)) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      this.#held = this.#held.length === 0 ? value : joined(this.#held, value);
    }
    return this.#held;
  }

  /** The next `count` bytes; fewer only at the end. */
  async take(count: number): Promise<Uint8Array> {
    const held = this.#held.length >= count
      ? this.#held
      : await this.peek((bytes) => bytes.length >= count);
    this.#held = held.subarray(count);
    return held.subarray(0, count);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    if (this.#held.length > 0) yield this.#held;
    for (let next = await this.#chunks.next(); !next.done; next = await this.#chunks.next()) {
      yield next.value;
    }
  }
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
