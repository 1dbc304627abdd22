// It imports nothing, so that the pages can name these too.

/**
 * How the opponent plays while tiles are in the bag. `worst-case` sees every tile and knows the
 * mover's plan; `rational` makes the best static move. With the bag empty both play perfectly.
 */
export type Opponent = "worst-case" | "rational";

export const OPPONENTS = ["worst-case", "rational"] as const satisfies Opponent[];
