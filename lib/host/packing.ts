// Rearranges a file of 32-bit numbers, such as a word graph, so that gzip makes it a quarter smaller.

const ARC_MASK = 2 ** 22 - 1;
const NEAR = 256;
const FIRST_SPARE_ARC = ARC_MASK + 1 - NEAR;

/** Many arcs lead just ahead. They trade places with the highest arcs, so twice is no change. */
function swapNearArc(word: number, index: number): number {
  const arc = word & ARC_MASK;
  if (index + NEAR > FIRST_SPARE_ARC) return word;
  if (arc >= FIRST_SPARE_ARC) return word - FIRST_SPARE_ARC + index;
  return arc >= index && arc < index + NEAR ? word - index + FIRST_SPARE_ARC : word;
}

/** All the first bytes, then all the second, and so on. The length must be a multiple of 4. */
export function splitWords(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  const planes = new Uint8Array(bytes.length);
  for (let index = 0; index < words.length; index++) {
    const word = swapNearArc(words[index], index);
    for (let plane = 0; plane < 4; plane++) {
      planes[plane * words.length + index] = word >>> 8 * plane;
    }
  }
  return planes;
}

export function joinWords(planes: Uint8Array): Uint8Array<ArrayBuffer> {
  const count = planes.length / 4;
  const words = new Int32Array(count);
  for (let index = 0; index < count; index++) {
    const word = planes[index] | planes[count + index] << 8 | planes[2 * count + index] << 16 |
      planes[3 * count + index] << 24;
    words[index] = swapNearArc(word, index);
  }
  return new Uint8Array(words.buffer);
}
