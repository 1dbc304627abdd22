// Our own files and npm's, wherever this copy of tilepipe lies.
import { readFile, readText } from "../../../host/files.ts";
import { importPackage } from "../../../host/packages.ts";
import { fileURLToPath } from "../../../host/paths.ts";

export const ROOT = new URL("../../../../", import.meta.url);

export function readSource(url: URL | string): Promise<Uint8Array> {
  return readFile(fileURLToPath(url), Infinity);
}

export function readSourceText(url: URL | string): Promise<string> {
  return readText(fileURLToPath(url), Infinity);
}

/** The address of a module such as "fflate@0.8.4/browser", which is downloaded if need be. */
export async function locatePackage(specifier: string): Promise<string> {
  await importPackage(specifier, "The site");
  return import.meta.resolve(`npm:${specifier}`);
}
