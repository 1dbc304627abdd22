/** A seeded xoshiro128** generator. Each path of whole numbers names an independent stream. */
export class Random {
  #a = 0x243f6a88;
  #b = 0x13198a2e;
  #c = 0x299f31d0;
  #d = 0x452821e6;

  /** The same numbers always give the same stream. */
  constructor(...path: number[]) {
    for (const part of path) {
      this.#absorb(part | 0);
      this.#absorb(Math.floor(part / 2 ** 32) | 0);
    }
  }

  /** A generator that goes on with the same stream. */
  copy(): Random {
    const copy = new Random();
    copy.#a = this.#a;
    copy.#b = this.#b;
    copy.#c = this.#c;
    copy.#d = this.#d;
    return copy;
  }

  #absorb(word: number): void {
    this.#a = mix32(this.#a ^ word);
    this.#b = mix32(this.#b + this.#a | 0);
    this.#c = mix32(this.#c ^ this.#b);
    this.#d = mix32(this.#d + this.#c | 0);
    this.#a = mix32(this.#a + this.#d | 0);
  }

  /** A uniform whole number below 2³². */
  uint32(): number {
    const scaled = Math.imul(this.#b, 5);
    const result = Math.imul(scaled << 7 | scaled >>> 25, 9);
    const shifted = this.#b << 9;
    this.#c ^= this.#a;
    this.#d ^= this.#b;
    this.#b ^= this.#c;
    this.#a ^= this.#d;
    this.#c ^= shifted;
    this.#d = this.#d << 11 | this.#d >>> 21;
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  float(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A uniform whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    return Math.floor(this.float() * limit);
  }

  /** In place. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }

  /** An index drawn in proportion to its weight. */
  weighted(weights: readonly number[]): number {
    let point = this.float() * weights.reduce((sum, weight) => sum + weight, 0);
    for (let index = 0; index < weights.length - 1; index++) {
      point -= weights[index];
      if (point < 0) return index;
    }
    return weights.length - 1;
  }
}

/** MurmurHash3's finaliser: every input bit reaches every output bit. */
function mix32(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}

/** A seed for a run that names none. */
export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
