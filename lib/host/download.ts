// One file from the web, within limits of size and time.
import { InputError, quote } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";

const STALL_SECONDS = 30;

export interface DownloadOptions {
  /** Give up after this long without a byte. */
  stallSeconds?: number;
  /** Give up after this long in all. */
  seconds?: number;
  /** Sent as JSON, in a POST. */
  post?: object;
  reporter?: Reporter;
}

/** The whole body, or nothing for a 404. */
export async function download(
  address: string,
  maxBytes: number,
  { stallSeconds = STALL_SECONDS, seconds, post, reporter = SILENT }: DownloadOptions,
): Promise<Uint8Array | undefined> {
  const controller = new AbortController();
  const giveUp = (): void => controller.abort(new Error(`nothing came for ${stallSeconds} s`));
  let timer = setTimeout(giveUp, 1000 * stallSeconds);
  const tooSlow = (): void => controller.abort(new Error(`it took over ${seconds} s`));
  const deadline = seconds === undefined ? undefined : setTimeout(tooSlow, 1000 * seconds);
  const request = post &&
    { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(post) };
  let received = 0;
  try {
    const response = await fetch(address, { ...request, signal: controller.signal });
    if (response.status === 404) return undefined;
    const isExplained = response.headers.get("content-type")?.includes("json");
    if (!response.ok && !isExplained) throw new Error(`HTTP ${response.status}`);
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
    if (response.ok) return await new Blob(chunks).bytes();
    const refusal = await new Response(new Blob(chunks)).json().catch(() => undefined);
    const words = typeof refusal?.message === "string" ? `, ${quote(refusal.message)}` : "";
    received = 0;
    throw new Error(`HTTP ${response.status}${words}`);
  } catch (error) {
    const { message, cause } = error as Error;
    const when = received > 0 ? ` after ${received} bytes` : "";
    const reason = message.startsWith("HTTP")
      ? message
      : (cause instanceof Error ? cause.message : message).replace(/^.*\): /, "");
    throw new InputError(`${address}: Download failed${when}: ${reason}`);
  } finally {
    clearTimeout(timer);
    clearTimeout(deadline);
    controller.abort();
  }
}
