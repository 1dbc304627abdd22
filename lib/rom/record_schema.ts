import { Chance, Count, described, v } from "../base/schema.ts";

export const RomSchema = v.object({
  type: v.literal("rom"),
  path: v.string(),
  lexicon: v.string(),
  shadow: v.boolean(),
  bytes: Count,
  checksum: Count,
  sizes: described("Of each part, in bytes", v.record(v.string(), Count)),
  ramBytes: Count,
});

export const ProfileSchema = v.object({
  type: v.literal("profile"),
  samples: Count,
  functions: v.array(v.object({ name: v.string(), samples: Count, share: Chance })),
});

/** What `rom run` adds to a game, and to each of its turns. */
export const RomGameSchema = v.object({ seed: Count, rom: v.record(v.string(), v.number()) });
export const RomTurnSchema = v.object({ anchors: Count, walked: Count, frames: Count });
