import { userDataFolder } from "../host/environment.ts";
import { join } from "../host/paths.ts";
import { folderShelf, type Shelf } from "../host/shelf.ts";
import { MOST_KEPT_BYTES } from "./kept.ts";

/** In the user's data folder. */
export function studyShelf(): Shelf {
  return folderShelf(join(userDataFolder(), "studies"), MOST_KEPT_BYTES);
}
