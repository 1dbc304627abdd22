export const MAX_LINE_LENGTH = 16 * 2 ** 20;

export interface Line {
  /** From 1. */
  number: number;
  /** Absent for a line longer than the limit, which is dropped as it arrives. */
  text?: string;
  /** It had bytes that are not of the encoding, each now U+FFFD. */
  isGarbled?: boolean;
}

export interface LineOptions {
  maxLength?: number;
  encoding?: string;
}

/**
 * The lines of a stream without their line ends, as many at a time as have arrived. Not
 * `node:readline`, which holds a line of any length in memory and reads ahead of a slow consumer.
 */
export async function* readLineBatches(
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { maxLength = MAX_LINE_LENGTH, encoding }: LineOptions = {},
): AsyncGenerator<Line[]> {
  const decoder = new TextDecoder(encoding);
  // Sound text may hold U+FFFD too, so only a decoder that refuses can tell.
  let checker: TextDecoder | undefined = new TextDecoder(encoding, { fatal: true });
  const check = (chunk?: Uint8Array): void => {
    try {
      checker?.decode(chunk, { stream: chunk !== undefined });
    } catch {
      checker = undefined;
    }
  };
  const lineOf = (number: number, text: string): Line =>
    !checker && text.includes("\ufffd") ? { number, text, isGarbled: true } : { number, text };
  let number = 1;
  let text = "";
  let tooLong = false;
  let afterReturn = false;
  for await (const chunk of bytes) {
    const decoded = decoder.decode(chunk, { stream: true });
    check(chunk);
    const pieces = decoded.split(decoded.includes("\r") ? /\r\n?|\n/ : "\n");
    const lines: Line[] = [];
    for (let index = afterReturn && decoded[0] === "\n" ? 1 : 0; index < pieces.length; index++) {
      if (!tooLong) text += pieces[index];
      if (text.length > maxLength) {
        text = "";
        tooLong = true;
        lines.push({ number });
      }
      if (index === pieces.length - 1) break;
      if (!tooLong) lines.push(lineOf(number, text));
      number++;
      text = "";
      tooLong = false;
    }
    afterReturn = decoded.endsWith("\r");
    yield lines;
  }
  text += decoder.decode();
  check();
  if (text !== "") yield [lineOf(number, text)];
}

export async function* readLines(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Line> {
  for await (const lines of readLineBatches(bytes)) yield* lines;
}
