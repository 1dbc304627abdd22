// Tells a game from a position, and other programs' JSON from ours, without loading what reads them.
import type { Fields } from "./records.ts";

const WRAPPERS = ["history", "gameHistory", "game_history", "document", "doc"];

export function isGameRecord(record: Fields): boolean {
  return record.type === "game" || (record.type === undefined && "turns" in record);
}

export function wrappedIn(record: Fields): unknown {
  return WRAPPERS.map((name) => record[name])
    .find((value) => typeof value === "object" && value !== null && !Array.isArray(value));
}

export function isForeign(record: Fields): boolean {
  // Our types are in lower case; a document's, such as "ANNOTATED", is not.
  if (typeof record.type === "string" && /^[a-z]/.test(record.type)) return false;
  if ("cgp" in record || "turns" in record) return false;
  const hasPlayers = Array.isArray(record.players) && "nickname" in Object(record.players[0]);
  return "events" in record || hasPlayers || typeof record.gcg === "string" ||
    wrappedIn(record) !== undefined;
}
