import { InputError } from "../../../base/errors.ts";
import { plainLine } from "../../../base/text.ts";
import type { Outcome } from "../messages.ts";

/** Refused unread if it is too large. */
export async function bytesOf(file: File, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > maxBytes) throw new InputError(`It is over the limit of ${maxBytes} bytes`);
  return new Uint8Array(await file.arrayBuffer());
}

/** A file that cannot be taken costs only itself. */
export function outcomesOf<Named extends { name: string }>(
  files: readonly Named[],
  take: (file: Named) => Promise<string>,
): Promise<Outcome[]> {
  return Array.fromAsync(files, (file) => {
    const placed = (text: string): string =>
      plainLine(text.startsWith(`${file.name}:`) ? text : `${file.name}: ${text}`);
    return take(file).then(
      (text): Outcome => ({ text: placed(text) }),
      ({ message }: Error) => ({ text: placed(message), isFault: true }),
    );
  });
}
