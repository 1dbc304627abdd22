// Texts kept under names, for whoever must not know where.
import { filesIn, isFile, readText, removeFile, writeFile } from "./files.ts";
import { join } from "./paths.ts";

/** A name is letters and digits. */
export interface Shelf {
  names(): Promise<string[]>;
  read(name: string): Promise<string | undefined>;
  /** Whole or not at all. */
  write(name: string, text: string): Promise<void>;
  remove(name: string): Promise<void>;
}

const EXTENSION = ".json";

export function folderShelf(folder: string, maxBytes: number): Shelf {
  const pathOf = (name: string): string => join(folder, name + EXTENSION);
  return {
    names: () =>
      Promise.resolve(
        filesIn(folder).filter((file) => /^\w+\.json$/.test(file))
          .map((file) => file.slice(0, -EXTENSION.length)),
      ),
    read: async (name) =>
      await isFile(pathOf(name)) ? await readText(pathOf(name), maxBytes) : undefined,
    write: (name, text) => writeFile(pathOf(name), text),
    async remove(name): Promise<void> {
      if (await isFile(pathOf(name))) await removeFile(pathOf(name));
    },
  };
}
