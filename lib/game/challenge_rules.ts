// What becomes of a phony, and what a failed challenge costs.

export const CHALLENGE_RULES = [
  "void",
  "single",
  "double",
  "five-point",
  "ten-point",
  "triple",
] as const;

export type ChallengeRule = typeof CHALLENGE_RULES[number];

/** For a play that was challenged and stands. */
export const CHALLENGE_BONUS: Partial<Record<ChallengeRule, number>> = {
  "five-point": 5,
  "ten-point": 10,
};

export const CHALLENGE_TERMS: Record<ChallengeRule, string> = {
  void: "Only valid words can be played",
  single: "A phony comes off; a failed challenge costs nothing",
  double: "A phony comes off; a failed challenge loses a turn",
  "five-point": "A phony comes off; a failed challenge gives away 5 points",
  "ten-point": "A phony comes off; a failed challenge gives away 10 points",
  triple: "Whoever loses a challenge loses the game",
};
