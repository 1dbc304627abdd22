// The named opponents, weakest first. docs/levels.md says how their figures were measured.

export interface Level {
  readonly name: string;
  readonly description: string;
  /** For `--player`. */
  readonly spec: string;
  /** Points a game against the levels next to it, on the free lexicon. */
  readonly meanScore: number;
  /** Above the first level. It is no rating of any association. */
  readonly elo: number;
}

function level(name: string, meanScore: number, elo: number, description: string): Level {
  return { name, description, spec: name, meanScore, elo };
}

export const LEVELS: readonly Level[] = [
  level("beginner", 244, 0, "Plays short, everyday words, and seldom two at once"),
  level("casual", 279, 220, "Knows ordinary words, and takes the best score it notices"),
  level("keen", 315, 550, "Has a good vocabulary, and saves a blank for a big play"),
  level("club", 356, 880, "Knows the two-letter words, and keeps a balanced rack"),
  level("expert", 396, 1130, "Has studied the short words, and knows what each tile is worth"),
  level("master", 432, 1400, "Knows most of the lexicon, and misses little"),
  level("champion", 475, 1700, "Knows every word, looks ahead and solves the endgame"),
];
