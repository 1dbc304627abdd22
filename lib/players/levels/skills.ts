// What each level below the champion knows, notices and values.

export interface Skill {
  /** The rarest grade of common words that it knows: see `GRADES`. */
  readonly grade: number;
  /** The share that it has learnt of the other words: of two letters, of three, and longer. */
  readonly studied: readonly [number, number, number];
  /** The chance of thinking of a word is this for each tile after the second that it takes. */
  readonly perTile: number;
  /** The chance of seeing that a word fits in a place. */
  readonly perPlace: number;
  /** That chance is multiplied by this for each cross-word. */
  readonly perCrossWord: number;
  readonly leaves: "ignored" | "crude" | "learnt";
}

function skill(
  grade: number,
  studied: Skill["studied"],
  [perTile, perPlace, perCrossWord]: [number, number, number],
  leaves: Skill["leaves"],
): Skill {
  return { grade, studied, perTile, perPlace, perCrossWord, leaves };
}

export const SKILLS: Readonly<Record<string, Skill>> = {
  beginner: skill(20, [0, 0, 0], [0.71, 0.72, 0.42], "ignored"),
  casual: skill(35, [0, 0, 0], [0.66, 0.65, 0.4], "ignored"),
  keen: skill(50, [0.3, 0, 0], [0.72, 0.72, 0.58], "crude"),
  club: skill(55, [1, 0.3, 0], [0.79, 0.79, 0.72], "crude"),
  expert: skill(70, [1, 0.9, 0.15], [0.82, 0.85, 0.85], "learnt"),
  master: skill(70, [1, 1, 0.65], [0.92, 0.95, 0.95], "learnt"),
};
