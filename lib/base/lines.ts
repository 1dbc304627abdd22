export const MAX_LINE_LENGTH = 16 * 2 ** 20;

export interface Line {
  /** From 1. */
  number: number;
  /** Absent for a line longer than the limit, which is dropped as it arrives. */
  text?: string;
}

/**
 * The UTF-8 lines of a stream, without their line ends. Not `node:readline`, which holds a line of
 * any length in memory and reads ahead of a slow consumer.
 */
export async function* readLines(
  bytes: AsyncIterable<Uint8Array>,
  maxLength: number = MAX_LINE_LENGTH,
): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  let number = 1;
  let text = "";
  let tooLong = false;
  for await (const chunk of bytes) {
    const pieces = decoder.decode(chunk, { stream: true }).split("\n");
    for (let index = 0; index < pieces.length; index++) {
      if (!tooLong) text += pieces[index];
      if (text.length > maxLength) {
        text = "";
        tooLong = true;
        yield { number };
      }
      if (index === pieces.length - 1) break;
      if (!tooLong) yield { number, text: text.endsWith("\r") ? text.slice(0, -1) : text };
      number++;
      text = "";
      tooLong = false;
    }
  }
  text += decoder.decode();
  if (text !== "") yield { number, text };
}
