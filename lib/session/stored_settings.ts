// What a GCG cannot say of a game at our table.
import { at } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { type Infer, parsedBy, Seat, two, v } from "../base/schema.ts";
import { formatTableSettings, tableSettingsJson } from "../formats/gcg/table_settings.ts";
import { CHALLENGE_RULES } from "../game/challenge_rules.ts";
import { SAVED_GAME } from "../game/transcript.ts";
import { Increment, Minutes, Passes } from "./choice_schema.ts";

const MOST_SECONDS = 1e7;

const StoredSettingsSchema = v.object({
  /** By seat, as `--player` takes them. */
  players: two(v.string()),
  challenge: v.picklist(CHALLENGE_RULES),
  endScoring: v.picklist(["tournament", "split"]),
  passLimit: v.optional(Passes),
  clock: v.optional(v.object({
    minutes: Minutes,
    increment: Increment,
    left: two(v.pipe(v.number(), v.minValue(-MOST_SECONDS), v.maxValue(MOST_SECONDS))),
  })),
  conceded: v.optional(v.object({ seat: Seat, cause: v.picklist(["resigned", "challenge"]) })),
});

export type StoredSettings = Infer<typeof StoredSettingsSchema>;

/** Older saves have a sentence in its place. */
const SENTENCE = new RegExp(
  `^${SAVED_GAME} (.*) v (.*); challenge (\\S+); end scoring (tournament|split)$`,
  "m",
);

/** The description that the game came with stays, for as long as it says the same. */
export function describeSettings(settings: StoredSettings, earlier?: string): string {
  const json = JSON.stringify(settings);
  if (JSON.stringify(readSettings(earlier)) === json) return earlier!;
  return formatTableSettings(json);
}

/** Nothing for a game that was saved by another program. */
export function readSettings(description: string = ""): StoredSettings | undefined {
  const subject = "The description";
  const json = tableSettingsJson(description);
  if (json !== undefined) {
    return parsedBy(StoredSettingsSchema, at(subject, () => parseJson(json)), subject);
  }
  const [, first, second, challenge, endScoring] =
    SENTENCE.exec(description.replaceAll("\u00a0", " ")) ?? [];
  if (first === undefined) return undefined;
  return parsedBy(
    StoredSettingsSchema,
    { players: [first, second], challenge, endScoring },
    subject,
  );
}
