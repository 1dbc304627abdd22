import { InputError } from "../../base/errors.ts";
import { isFile, readText } from "./files.ts";
import { BUNDLED_PACKAGES } from "./places.ts";

export async function importPackage<Module>(nameAndVersion: string, user: string): Promise<Module> {
  const path = `${BUNDLED_PACKAGES}/${nameAndVersion}`;
  if (await isFile(path)) return { default: JSON.parse(await readText(path, Infinity)) } as Module;
  throw new InputError(`${user}: This needs ${nameAndVersion}, which only the command line has`);
}
