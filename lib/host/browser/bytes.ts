/** As much of Node's as reading a model takes. */
export const Buffer = {
  concat(parts: readonly Uint8Array[]): Uint8Array {
    const whole = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
  },
  compare(a: Uint8Array, b: Uint8Array): number {
    const at = a.findIndex((byte, at) => byte !== b[at]);
    return Math.sign(at < 0 ? a.length - b.length : a[at] - (b[at] ?? -1));
  },
};
