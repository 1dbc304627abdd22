// Getting a lexicon and its leaves from Woogles' public repository.
import { at, InputError, quote } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { isFile, writeFile } from "../host/files.ts";
import { join } from "../host/paths.ts";
import { MAX_KLV_BYTES, parseKlv } from "./klv.ts";
import { checkKwg, MAX_KWG_BYTES } from "./kwg.ts";
import { dataFolder, type LexiconFile } from "./locate.ts";

export const WOOGLES_URL =
  "https://raw.githubusercontent.com/woogles-io/liwords/master/liwords-ui/public/wasm/2024/";

const STALL_SECONDS = 30;

export interface FetchOptions {
  /** The folder on the web that holds NAME.kwg and NAME.klv2. */
  url?: string;
  folder?: string;
  /** Replace files that are already there. */
  force?: boolean;
  /** Give up after this long without a byte. */
  stallSeconds?: number;
  reporter?: Reporter;
}

/** Both files are checked before either is written. A lexicon may have no leaves. */
export async function fetchLexicon(
  typedName: string,
  options: FetchOptions = {},
): Promise<LexiconFile> {
  const { url = WOOGLES_URL, folder = dataFolder(), reporter = SILENT } = options;
  if (!/^\w[\w-]{0,39}$/.test(typedName)) {
    throw new InputError(`Expected a lexicon's name, such as NWL23, not ${quote(typedName)}`);
  }
  const obtain = async (
    file: string,
    maxBytes: number,
    check: (bytes: Uint8Array) => unknown,
  ): Promise<Uint8Array | "kept" | undefined> => {
    if (!options.force && await isFile(join(folder, file))) {
      reporter.warn(`Kept ${join(folder, file)}; --force replaces it`);
      return "kept";
    }
    const address = `${url.replace(/\/+$/, "")}/${file}`;
    const bytes = await download(address, maxBytes, options);
    if (bytes) at(address, () => check(bytes));
    return bytes;
  };
  for (const name of new Set([typedName.toUpperCase(), typedName])) {
    const graph = await obtain(`${name}.kwg`, MAX_KWG_BYTES, checkKwg);
    if (!graph) continue;
    const leaves = await obtain(`${name}.klv2`, MAX_KLV_BYTES, parseKlv);
    if (!leaves) reporter.warn(`No leave values for ${name} at ${url}`);
    // The graph goes last: once it is there, the lexicon counts as installed.
    if (leaves instanceof Uint8Array) await writeFile(join(folder, `${name}.klv2`), leaves);
    const path = join(folder, `${name}.kwg`);
    if (graph instanceof Uint8Array) await writeFile(path, graph);
    return { name, path };
  }
  throw new InputError(
    `No lexicon ${quote(typedName)} at ${url} (HTTP 404); names are like NWL23, CSW24 and FRA24`,
  );
}

/** The whole body, or nothing for a 404. */
async function download(
  address: string,
  maxBytes: number,
  { stallSeconds = STALL_SECONDS, reporter = SILENT }: FetchOptions,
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
