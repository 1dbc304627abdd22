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

const SHARE = {
  samples: Count,
  share: Chance,
  cyclesPerMove: described("An estimate: the share of the whole", Count),
};

export const ProfileSchema = v.object({
  type: v.literal("profile"),
  samples: described("Of the program counter, during the moves that are profiled", Count),
  moves: described("How many were profiled", Count),
  cyclesPerMove: described("Their mean, from the frames of a run without sampling", Count),
  functions: v.array(v.object({ name: v.string(), ...SHARE })),
  lines: described(
    'Each is named as "engine/walk.c:12", within genesis/',
    v.array(v.object({ name: v.string(), ...SHARE })),
  ),
});

/** What `rom run` adds to a game, and to each of its turns. */
export const RomGameSchema = v.object({
  seed: Count,
  rom: described(
    "Over the computer's moves. Frames and bytes are absent for the native build",
    v.object({
      anchors: v.number(),
      walked: v.number(),
      frames: v.optional(v.number()),
      framesPerMove: v.optional(v.number()),
      staticBytes: v.optional(v.number()),
      stackBytes: v.optional(v.number()),
    }),
  ),
});
export const RomTurnSchema = v.object({ anchors: Count, walked: Count, frames: Count });
