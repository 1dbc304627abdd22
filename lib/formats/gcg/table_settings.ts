// A game saved at our own table has its settings as JSON in its description, since other programs
// refuse a pragma that they do not know.
import { SAVED_GAME } from "../../game/transcript.ts";

/** A ">" could be taken for the start of a move. */
export function formatTableSettings(json: string): string {
  return `${SAVED_GAME} ${json.replaceAll(">", "\\u003e")}`;
}

export function tableSettingsJson(description: string = ""): string | undefined {
  const line = description.replaceAll("\u00a0", " ").split("\n").find((line) =>
    line.startsWith(`${SAVED_GAME} {`)
  );
  return line?.slice(SAVED_GAME.length, line.lastIndexOf("}") + 1);
}

/** One of those that every reader needs. Settings that are broken are refused on resuming. */
export function tableSetting(
  description: string | undefined,
  name: "passLimit" | "conceded",
): unknown {
  const json = tableSettingsJson(description);
  try {
    return json === undefined ? undefined : JSON.parse(json)[name];
  } catch {
    return undefined;
  }
}
