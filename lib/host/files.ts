import { InputError, OutputError } from "../base/errors.ts";
import { nodeModule } from "./node.ts";
import { fetchIfShipped } from "./shipped.ts";
import { basename, dirname, join, resolve } from "./system_paths.ts";

const chunk = new Uint8Array(64 * 1024);
const MAX_LINKS = 40;
const DESCRIPTOR = /^\/(dev\/(stdout|stderr|fd\/\d+)|proc\/self\/fd\/\d+)$/;
const STANDARD_OUTPUT = {
  writeSync: (bytes: Uint8Array): number => nodeModule("node:fs").writeSync(1, bytes),
};

type Content = Uint8Array | ReadableStream<Uint8Array>;

/** The operating system's reason for a failed file operation, without Deno's decorations. */
export function systemReason(error: unknown): string {
  return (error as Error).message.replace(/ \(os error \d+\).*$/s, "");
}

/** Gives room for so many bytes. */
export type Allocate<Buffer extends ArrayBufferLike = ArrayBufferLike> = (
  bytes: number,
) => Uint8Array<Buffer>;

/** A whole file, refused unread if it has more than `maxBytes`. It may be read into `allocate`'s. */
export async function readFile<Buffer extends ArrayBufferLike = ArrayBuffer>(
  path: string,
  maxBytes: number,
  allocate?: Allocate<Buffer>,
): Promise<Uint8Array<NoInfer<Buffer> | ArrayBuffer>> {
  await fetchIfShipped(path);
  try {
    const { isFile, size } = Deno.statSync(path);
    if (size <= maxBytes) {
      if (!isFile) return await Deno.readFile(path);
      if (!allocate) return Deno.readFileSync(path);
      using file = Deno.openSync(path);
      return fill(allocate(size), file);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path}: ${systemReason(error)}`);
  }
  throw new InputError(`${path}: File is larger than the limit of ${maxBytes} bytes`);
}

/** The part of `bytes` that the rest of the file filled. */
export function fill<Buffer extends ArrayBufferLike>(
  bytes: Uint8Array<Buffer>,
  file: Deno.FsFile,
): Uint8Array<Buffer> {
  for (let filled = 0; filled < bytes.length;) {
    const count = file.readSync(bytes.subarray(filled));
    if (count === null) return bytes.subarray(0, filled);
    filled += count;
  }
  return bytes;
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  return new TextDecoder().decode(await readFile(path, maxBytes));
}

/** Where a write to some path lands. */
export interface Destination {
  /** With links followed, even to a file that is not there yet. */
  readonly path: string;
  /** Of what is there now. */
  readonly info?: Deno.FileInfo;
  /** A FIFO, a device or an open descriptor: it is written to, and never replaced. */
  readonly isStream: boolean;
}

export function destinationOf(path: string): Destination {
  for (let links = 0; links < MAX_LINKS; links++) {
    if (DESCRIPTOR.test(path)) return { path, isStream: true };
    const info = infoOf(path);
    if (!info?.isSymlink) {
      return { path, info, isStream: !!info && !info.isFile && !info.isDirectory };
    }
    path = resolve(Deno.realPathSync(dirname(path)), Deno.readLinkSync(path));
  }
  throw new Error("Too many levels of symbolic links");
}

function infoOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** A rename would replace a read-only file without complaint, so its mode is checked here. */
export function checkReplaceable({ path, info, isStream }: Destination): void {
  if (!info || isStream) return;
  if (info.isDirectory) throw new Error("Is a directory");
  if (((info.mode ?? 0o200) & 0o222) === 0) throw new Error("The file is read-only");
  Deno.openSync(path, { write: true }).close();
}

export function cannotWrite(path: string, error: unknown): InputError {
  return error instanceof InputError
    ? error
    : new OutputError(`${path}: Cannot write: ${systemReason(error)}`);
}

/** A file is replaced whole or not at all, and keeps its mode. A link's target is what is written. */
export async function writeFile(
  path: string,
  data: string | Content,
): Promise<void> {
  const content = typeof data === "string" ? new TextEncoder().encode(data) : data;
  try {
    const destination = destinationOf(path);
    checkReplaceable(destination);
    await (destination.isStream ? pour : replace)(destination, content);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** All at once. A failure waits for the others, so that the process ends with no temporary file. */
export async function writeFiles(files: readonly (readonly [string, string])[]): Promise<void> {
  const writes = files.map(([path, data]) => writeFile(path, data));
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

export function temporaryBeside(path: string): string {
  return join(dirname(path), `.${basename(path).slice(0, 40)}.${crypto.randomUUID()}.tmp`);
}

/** Writes under a temporary name, then renames, so that a reader never sees half a file. */
async function replace({ path, info }: Destination, content: Content): Promise<void> {
  const temporary = temporaryBeside(path);
  try {
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeFile(temporary, content, { mode: info?.mode ?? undefined });
    await Deno.rename(temporary, path);
  } catch (error) {
    await Deno.remove(temporary).catch(() => {});
    throw error;
  }
}

async function pour({ path }: Destination, content: Content): Promise<void> {
  // Opened again by name, a redirected standard output would lose its place in the file.
  const standard = /\/(stdout|fd\/1)$/.test(path) && DESCRIPTOR.test(path)
    ? STANDARD_OUTPUT
    : undefined;
  using opened = standard ? undefined : await Deno.open(path, { append: true });
  for await (const bytes of content instanceof Uint8Array ? [content] : content) {
    writeAll(standard ?? opened!, bytes);
  }
}

export function writeAll(file: { writeSync(bytes: Uint8Array): number }, bytes: Uint8Array): void {
  for (let sent = 0; sent < bytes.length;) sent += file.writeSync(bytes.subarray(sent));
}

export function removeFile(path: string): Promise<void> {
  return Deno.remove(path);
}

export function isFile(path: string): Promise<boolean> {
  return Promise.try(() => Deno.statSync(path).isFile).catch(() => false);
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
