// What native code needs to know of this machine.
import { dirname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { shellQuote } from "../base/text.ts";

/** A shared library lists those that it needs near its start. */
const LIBRARY_HEAD_BYTES = 4 * 2 ** 20;

/** As Node names them, such as `linux/x64`. */
export const PLATFORM = `${process.platform}/${process.arch}`;

/** Where Deno keeps a package that has been imported. */
export function packageFolder(nameAndVersion: string): string {
  return dirname(fileURLToPath(import.meta.resolve(`npm:${nameAndVersion}/package.json`)));
}

/** A command line for the user to paste. This Deno may not be on the PATH. */
export function denoCommand(...args: string[]): string {
  return [Deno.execPath(), ...args]
    .map((word) => /^[\w@/:=.-]+$/.test(word) ? word : shellQuote(word)).join(" ");
}

/** The libraries that this one names, as far as they match `kind` and the system cannot find them. */
export function missingLibraries(path: string, kind: RegExp): string[] {
  using file = Deno.openSync(path);
  const head = new Uint8Array(LIBRARY_HEAD_BYTES);
  file.readSync(head);
  const names = new TextDecoder("latin1").decode(head).match(/(?<=\0)lib[\w-]+\.so[.\d]*(?=\0)/g);
  return [...new Set(names)].filter((name) => kind.test(name) && !canLoad(name));
}

function canLoad(name: string): boolean {
  try {
    Deno.dlopen(name, {}).close();
    return true;
  } catch {
    return false;
  }
}
