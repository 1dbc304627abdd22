// No output replaces an input, or a file of another kind. Commands ask here before they do any work.
import { accessSync, constants, existsSync, fstatSync, type Stats, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { quote, UsageError } from "../base/errors.ts";
import {
  cannotWrite,
  checkReplaceable,
  type Destination,
  destinationOf,
  filesIn,
} from "../host/files.ts";
import { leavesBeside } from "../lexicon/locate.ts";
import type { Engine } from "../movegen/engine.ts";
import { FILE_KINDS, type FileKind, kindByContent, kindByName } from "./file_kinds.ts";
import { filesBelow } from "./input_reader.ts";
import { complain } from "./messages.ts";

/** The flags that may name a file to read. */
const READ_FLAGS = [
  "lexicon",
  "defaultLexicon",
  "leaves",
  "tiles",
  "board",
  "model",
  "winTable",
  "start",
] as const;

type ReadFlags = { readonly [Name in typeof READ_FLAGS[number]]?: unknown };

/**
 * Refuses an output that would destroy something or that cannot be written. `inputs` are the files
 * and folders that the command reads, beside standard input and the files that `flags` name.
 */
export function checkOutput(
  flag: string,
  path: string | undefined,
  kind: FileKind,
  inputs: readonly (string | undefined)[] = [],
  flags: ReadFlags = {},
): void {
  if (path === undefined) return;
  if (path === "") throw new UsageError(`${flag} needs a file's name`);
  const output = `${flag} ${quote(path)}`;
  try {
    const destination = destinationOf(path);
    if (destination.isStream) return;
    if (destination.info?.isFile) {
      if (isRead(path, [...inputs, ...READ_FLAGS.map((name) => flags[name])])) {
        throw new UsageError(`${output} would replace the file being read`);
      }
      if (destination.info.size > 0) checkKind(output, path, kind);
    }
    checkWritable(destination);
  } catch (error) {
    throw cannotWrite(path, error);
  }
  const named = kindByName(path);
  if (named !== undefined && named !== kind) {
    const [held, expected] = [kind, named].map((each) => FILE_KINDS[each].noun);
    complain(`${output} will hold ${held}, though its name suggests ${expected}`);
  }
}

/** As `checkOutput`, for a folder that gets many files: those whose names `isWritten` accepts. */
export function checkOutputFolder(
  flag: string,
  folder: string | undefined,
  kind: FileKind,
  isWritten: (name: string) => boolean,
  flags: ReadFlags = {},
): void {
  if (folder === undefined) return;
  try {
    if (statOf(folder)?.isDirectory() === false) throw new Error("Not a directory");
    checkWritable(destinationOf(join(folder, crypto.randomUUID())));
  } catch (error) {
    throw cannotWrite(folder, error);
  }
  for (const name of filesIn(join(folder)).filter(isWritten)) {
    checkOutput(flag, join(folder, name), kind, [], flags);
  }
}

/** The files that an engine was read from, even if the user gave only a lexicon's name. */
export function filesOfEngine(
  { lexicon: { path } }: Engine,
  { leaves }: { leaves?: string },
): (string | undefined)[] {
  return [path, leaves ?? (path && leavesBeside(path))];
}

/** Whether two paths lead to one file, be it there yet or not. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [first, second].map(statOf);
  if (a || b) return isSame(a, b) && a!.isFile();
  return resolve(destinationOf(first).path) === resolve(destinationOf(second).path);
}

function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

function isSame(a: Stats | undefined, b: Stats | undefined): boolean {
  return !!a && !!b && a.dev === b.dev && a.ino === b.ino;
}

function isRead(path: string, sources: readonly unknown[]): boolean {
  const output = statSync(path);
  return isSame(output, fstatSync(0)) ||
    sources.filter((source) => typeof source === "string")
      .flatMap((source) => statOf(source)?.isDirectory() ? filesBelow(source) : [source])
      .some((source) => isSame(output, statOf(source)));
}

function checkKind(output: string, path: string, kind: FileKind): void {
  const found = kindByContent(path);
  // A damaged graph has no mark to know it by, and building it again is the remedy.
  const isDamaged = found === "binary" && kindByName(path) === kind && /kwg|klv/.test(kind);
  if (found === kind || isDamaged) return;
  const held = found === "text" || found === "binary"
    ? `other ${found} data`
    : FILE_KINDS[found].noun;
  throw new UsageError(
    `${output} would replace ${held} with ${FILE_KINDS[kind].noun}; ` +
      "name another file, or remove this one first",
  );
}

function checkWritable(destination: Destination): void {
  checkReplaceable(destination);
  let folder = dirname(resolve(destination.path));
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    throw new Error("Permission denied");
  }
}
