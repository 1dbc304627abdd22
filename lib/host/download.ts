// One file from the web, within limits of size and time.
import { InputError } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";

const STALL_SECONDS = 30;

export interface DownloadOptions {
  /** Give up after this long without a byte. */
  stallSeconds?: number;
  reporter?: Reporter;
}

/** The whole body, or nothing for a 404. */
export async function download(
  address: string,
  maxBytes: number,
  { stallSeconds = STALL_SECONDS, reporter = SILENT }: DownloadOptions,
): Promise<Uint8Array | undefined> {
  const controller = new AbortController();
  const giveUp = (): void => controller.abort(new Error(`nothing came for ${stallSeconds} s`));
  let timer = setTimeout(giveUp, 1000 * stallSeconds);
  let received = 0;
  try {
    const response = await fetch(address, { signal: controller.signal });
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const expected = Number(response.headers.get("content-length"));
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    for await (const chunk of response.body ?? []) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, 1000 * stallSeconds);
      received += chunk.length;
      if (Math.max(received, expected) > maxBytes) throw new Error(`it is over ${maxBytes} bytes`);
      chunks.push(chunk);
      reporter.progress(address.replace(/^.*\//, ""), received, expected);
    }
    return await new Blob(chunks).bytes();
  } catch (error) {
    const { message, cause } = error as Error;
    const when = received > 0 ? ` after ${received} bytes` : "";
    const reason = (cause instanceof Error ? cause.message : message).replace(/^.*\): /, "");
    throw new InputError(`${address}: Download failed${when}: ${reason}`);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}
