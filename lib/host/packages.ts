import { InputError } from "../base/errors.ts";

/** An npm package that only some commands need. Its name is computed, so no other downloads it. */
export async function importPackage<Module>(nameAndVersion: string, user: string): Promise<Module> {
  try {
    return await import(`npm:${nameAndVersion}`);
  } catch (error) {
    const [reason] = (error as Error).message.split("\n");
    throw new InputError(`${user}: cannot load ${nameAndVersion} from npm: ${reason}`);
  }
}
