// The files that came with the site.
import { InputError } from "../../base/errors.ts";
import { joinWords } from "../packing.ts";
import type { Asset } from "./places.ts";

/** By the path that each stands for. `tilepipe site` fills it in. */
declare const SITE_ASSETS: Record<string, Asset>;

export const ASSETS: ReadonlyMap<string, Asset> = new Map(Object.entries(SITE_ASSETS));

/** Sets this site's storage apart from that of another on the same host. */
export const SITE_NAME = `tilepipe ${new URL("..", location.href).pathname}`;

export async function readAsset({ file, isSplit }: Asset): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const unpacked = response.body!.pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
    return isSplit ? joinWords(bytes) : bytes;
  } catch (error) {
    const reason = (error as Error).message;
    throw new InputError(`Cannot download ${file} (${reason}); go online and reload the page`);
  }
}
