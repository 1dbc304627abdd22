import { basename, dirname, join } from "node:path";
import { InputError, OutputError } from "../base/errors.ts";

const chunk = new Uint8Array(64 * 1024);

/** The operating system's reason for a failed file operation, without Deno's decorations. */
export function systemReason(error: unknown): string {
  return (error as Error).message.replace(/ \(os error \d+\).*$/s, "");
}

/** A whole file, refused unread if it has more than `maxBytes`. */
export async function readFile(path: string, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if ((await Deno.stat(path)).size <= maxBytes) return await Deno.readFile(path);
  } catch (error) {
    throw new InputError(`${path}: ${systemReason(error)}`);
  }
  throw new InputError(`${path}: File is larger than the limit of ${maxBytes} bytes`);
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  return new TextDecoder().decode(await readFile(path, maxBytes));
}

/** Writes under a temporary name, then renames, so that a reader never sees half a file. */
export async function writeFile(
  path: string,
  data: Uint8Array | string | ReadableStream<Uint8Array>,
): Promise<void> {
  const temporary = join(dirname(path), `.${basename(path)}.${crypto.randomUUID()}.tmp`);
  try {
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeFile(
      temporary,
      typeof data === "string" ? new TextEncoder().encode(data) : data,
    );
    await Deno.rename(temporary, path);
  } catch (error) {
    await Deno.remove(temporary).catch(() => {});
    if (error instanceof InputError) throw error;
    throw new OutputError(`${path}: Cannot write: ${systemReason(error)}`);
  }
}

export async function isFile(path: string): Promise<boolean> {
  return await Deno.stat(path).then((info) => info.isFile, () => false);
}

/** Sorted names. A folder that is not there has none. */
export function filesIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].filter((entry) => !entry.isDirectory)
      .map((entry) => entry.name).sort();
  } catch {
    return [];
  }
}

/** Read without waiting on the event loop, which would cost more than parsing a small file. */
export function* chunksOf(file: Deno.FsFile): Generator<Uint8Array> {
  for (let count = file.readSync(chunk); count !== null; count = file.readSync(chunk)) {
    yield chunk.slice(0, count);
  }
}

/** A new folder that `await using` removes again. */
export async function scratchFolder(): Promise<{ path: string } & AsyncDisposable> {
  const path = await Deno.makeTempDir({ prefix: "tilepipe-" });
  return { path, [Symbol.asyncDispose]: () => Deno.remove(path, { recursive: true }) };
}
