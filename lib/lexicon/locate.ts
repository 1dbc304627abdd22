// From a lexicon's name to its file.

import { InputError, quote } from "../base/errors.ts";
import { environmentVariable, IN_BROWSER, userDataFolder } from "../host/environment.ts";
import { filesIn, isFile } from "../host/files.ts";
import { delimiter, join } from "../host/paths.ts";

export const DEFAULT_LEXICON = "free";

export interface LexiconFile {
  name: string;
  path: string;
}

/** "NWL23" for "NWL23" and for "lexica/NWL23.kwg". */
export function lexiconNameOf(nameOrPath: string): string {
  return nameOrPath.replace(/^.*[/\\]|\.(kwg|txt)$/gi, "");
}

export function isGraphPath(path: string): boolean {
  return /\.kwg$/i.test(path);
}

/** The user's own lexica, where `lexicon fetch` puts them. */
export function dataFolder(): string {
  return join(userDataFolder(), "lexica");
}

/** In the order of look-up. */
function lexiconFolders(): string[] {
  const named = environmentVariable("TILEPIPE_LEXICA")?.split(delimiter) ?? [];
  return [...named, dataFolder()].filter(Boolean);
}

/** Every lexicon file that a name can reach. Of those that share a name, the first wins. */
export function installedLexica(): LexiconFile[] {
  return lexiconFolders().flatMap((folder) => {
    // A board's file may lie among the word lists, and ends as they do.
    const files = filesIn(folder).filter((file) => !/^standard\d+\.txt$/i.test(file));
    return [...files.filter(isGraphPath), ...files.filter((file) => /\.txt$/i.test(file))]
      .map((file) => ({ name: lexiconNameOf(file), path: join(folder, file) }));
  });
}

/** Woogles' name for a lexicon's leaves in Super Scrabble. */
export function superLeavesName(lexicon: string): string {
  return `super-${lexicon}.klv2`;
}

/** The leaves that lie beside a lexicon's file under the same name, or under `name`, in any case. */
export function leavesBeside(
  path: string,
  name: string = `${lexiconNameOf(path)}.klv2`,
): string | undefined {
  const wanted = name.toLowerCase();
  const folder = join(path, "..");
  const file = filesIn(folder).find((file) => file.toLowerCase() === wanted);
  return file === undefined ? undefined : join(folder, file);
}

/** Anything with a slash or an extension is a path first; a bare file name is then looked up. */
export async function locateLexicon(nameOrPath: string): Promise<LexiconFile> {
  const name = lexiconNameOf(nameOrPath);
  // Set for an `exec:` engine, whose positions give only the name.
  const given = environmentVariable("TILEPIPE_LEXICON_FILE");
  const plain = (text: string): string => text.replace(/[\s;_]+/g, "_");
  if (given && plain(lexiconNameOf(given)) === plain(nameOrPath)) return { name, path: given };
  if (/[./\\]/.test(nameOrPath) && await isFile(nameOrPath)) return { name, path: nameOrPath };
  const wanted = nameOrPath.toLowerCase();
  const installed = installedLexica();
  const found = installed.find(({ name, path }) =>
    [name, name + path.slice(-4)].some((spelling) => spelling.toLowerCase() === wanted)
  );
  if (found) return found;
  if (IN_BROWSER) {
    throw new InputError(
      `No lexicon ${
        quote(name)
      } on this device; add its file under Settings, or choose another lexicon`,
    );
  }
  if (name !== nameOrPath) throw new InputError(`No lexicon file ${quote(nameOrPath)}`);
  const names = new Set([DEFAULT_LEXICON, ...installed.map(({ name }) => name)]);
  const fetchable = /^[\w-]{1,40}$/.test(name) ? name.toUpperCase() : "NAME";
  throw new InputError(
    `No lexicon ${quote(name)} in ${lexiconFolders().join(" or ")}; get it with ` +
      `"tilepipe lexicon fetch ${fetchable}", give the path of a .kwg or a word list, ` +
      `or use one that is installed: ${[...names].slice(0, 12).join(", ")}`,
  );
}
