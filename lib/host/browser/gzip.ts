// The site holds our .gz files with their contents packed its own way, and a user can add none.
export { readFile as readMaybeGzipped, writeFile as writeMaybeGzipped } from "./files.ts";
