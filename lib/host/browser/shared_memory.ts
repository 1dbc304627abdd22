import { readFile } from "./files.ts";

export * from "../shared_memory.ts";

export async function compileKernel({ pathname }: URL): Promise<WebAssembly.Module> {
  return await WebAssembly.compile(await readFile(pathname, Infinity));
}
