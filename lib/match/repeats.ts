// Noticing the same game or summary twice, in a fixed amount of memory.

const SLOTS = 2 ** 21;
const PROBES = 32;

/** Mixes numbers and text into 53 bits, which JSON keeps exactly. Not proof against forgery. */
export class Fingerprint {
  #low = 0x243f6a88;
  #high = 0x13198a2e;

  number(value: number): this {
    const low = Math.imul(this.#low ^ value, 0x9e3779b1);
    const high = Math.imul(this.#high + (low ^ low >>> 15) | 0, 0x85ebca6b);
    this.#high = high ^ high >>> 13;
    this.#low = (low ^ low >>> 16) + this.#high | 0;
    return this;
  }

  text(text: string): this {
    for (let index = 0; index < text.length; index++) this.number(text.charCodeAt(index));
    return this.number(-1);
  }

  finish(): number {
    this.number(0).number(0);
    return (this.#high >>> 11) * 2 ** 32 + (this.#low >>> 0) || 1;
  }
}

/** The fingerprints met so far. Past about a million, a new one may push out an old one. */
export class Seen {
  hasForgotten = false;
  readonly #slots = new Float64Array(SLOTS);

  /** Whether it was there already. */
  add(fingerprint: number): boolean {
    const home = fingerprint % SLOTS;
    for (let probe = 0; probe < PROBES; probe++) {
      const slot = (home + probe) % SLOTS;
      if (this.#slots[slot] === fingerprint) return true;
      if (this.#slots[slot] !== 0) continue;
      this.#slots[slot] = fingerprint;
      return false;
    }
    this.#slots[home] = fingerprint;
    this.hasForgotten = true;
    return false;
  }
}

/** How often something came again, and one place where it did. */
export class Repeats {
  count = 0;
  place = "";

  note(place: string, count: number = 1): void {
    this.count += count;
    this.place ||= place;
  }

  /** Such as "2 games given twice (as at a.gcg:1)". */
  describe(one: string, many: string, what: string): string {
    return this.count === 1
      ? `1 ${one} ${what} (at ${this.place})`
      : `${this.count} ${many} ${what} (as at ${this.place})`;
  }
}
