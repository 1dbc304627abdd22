// What native code needs to know of this machine.
import { dirname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { shellQuote } from "../base/text.ts";
import { findProgram } from "./programs.ts";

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

/** What these shared libraries need and the system cannot find. Nothing where there is no `ldd`. */
export async function missingLibraries(paths: string[]): Promise<string[]> {
  const ldd = findProgram("ldd");
  if (!ldd) return [];
  const { stdout } = await new Deno.Command(ldd, { args: paths, env: { LC_ALL: "C" } }).output();
  const lines = new TextDecoder().decode(stdout).matchAll(/(\S+) => not found/g);
  return [...new Set(lines.map(([, name]) => name))];
}
