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
  level("beginner", 242, 0, "Plays short, everyday words, and seldom two at once"),
  level("casual", 280, 250, "Knows ordinary words, and takes the best score it notices"),
  level("keen", 316, 570, "Has a good vocabulary, and saves a blank for a big play"),
  level("club", 354, 870, "Knows the two-letter words, and keeps a balanced rack"),
  level("expert", 396, 1140, "Has studied the short words, and knows what each tile is worth"),
  level("master", 436, 1380, "Knows most of the lexicon, and misses little"),
  level("champion", 468, 1590, "Knows every word, looks ahead and solves the endgame"),
];
