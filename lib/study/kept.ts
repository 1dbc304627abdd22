// All that is stored of a study, and the line that lists it.
import { PlayerSummarySchema, ReviewedTurnSchema } from "../analysis/review/record_schema.ts";
import { Count, described, type Infer, Integer, two, v } from "../base/schema.ts";
import { MAIN_LINE, PlaceSchema, type Study, StudySchema } from "./study.ts";

/** A study's text, without its review. */
export const MOST_STUDY_LENGTH = 2 ** 21;
export const MOST_KEPT_BYTES = 2 ** 24;

export const StudyIdSchema = v.pipe(v.string(), v.regex(/^[0-9a-f]{24}$/));

export const KeptSchema = v.object({
  format: v.literal(1),
  id: StudyIdSchema,
  source: described("Where it came from, such as a file's name", v.string()),
  study: StudySchema,
  version: described("Rises with every edit", Count),
  place: PlaceSchema,
  usedAt: Count,
  review: v.optional(v.object({
    keys: described("What each turn was when it was reviewed", v.array(v.string())),
    turns: v.array(ReviewedTurnSchema),
    players: v.optional(v.array(PlayerSummarySchema)),
    isWanted: described("It was started, and has been neither finished nor stopped", v.boolean()),
  })),
});

export const ListedStudySchema = v.object({
  id: v.string(),
  source: v.string(),
  title: v.optional(v.string()),
  names: two(v.string()),
  scores: two(Integer),
  isPosition: v.boolean(),
  variations: Count,
  isReviewed: v.boolean(),
  hasWork: described("It holds something that no file does", v.boolean()),
  usedAt: v.optional(described("In milliseconds since 1970", Count)),
});

export type Kept = Infer<typeof KeptSchema>;
export type ListedStudy = Infer<typeof ListedStudySchema>;

export function keptOf(id: string, source: string, study: Study): Kept {
  const place = { line: MAIN_LINE, at: 0 };
  return { format: 1, id, source, study, version: 0, place, usedAt: 0 };
}

export function listingOf(kept: Kept, scores: readonly [number, number]): ListedStudy {
  const { id, source, study: { header, lines, start }, review, usedAt, version } = kept;
  return {
    id,
    source,
    title: header.title,
    names: [header.players[0].name, header.players[1].name],
    scores: [...scores],
    isPosition: start !== undefined,
    variations: lines.length - 1,
    isReviewed: review?.players !== undefined,
    hasWork: version > 0 || review !== undefined,
    usedAt: usedAt || undefined,
  };
}
