// How sure a solution is and what it rests on, for people.
import { bagSize, mayExchange, type Position } from "../../rules/position.ts";
import type { Opponent, Solution } from "./solution.ts";

interface Grounds extends Partial<Pick<Solution, "exact" | "winProved" | "opponent" | "inferred">> {
  /** The search is still running. */
  readonly isEarly?: boolean;
}

const ASSUMPTIONS: Record<Opponent, string> = {
  "worst-case": "the opponent is taken to see every tile (worst case)",
  rational: "the opponent is taken to play static moves until the bag is empty (rational)",
};

/** The clauses of one sentence. */
export function groundsOfSolution(position: Position, grounds: Grounds): string[] {
  const { opponent, inferred } = grounds;
  return [
    sureness(position, grounds),
    ...opponent ? [ASSUMPTIONS[opponent]] : [],
    ...inferred ? ["deals are weighted by the opponent's moves"] : [],
  ];
}

function sureness(position: Position, { exact, winProved, isEarly }: Grounds): string {
  const phase = bagSize(position) > 0 ? "pre-endgame" : "endgame";
  if (exact) return `Exact: the ${phase} is solved`;
  if (winProved) return `The best result of the ${phase} is proved, but not the best spread`;
  return bagSize(position) > 0 && mayExchange(position)
    ? "Estimate: later exchanges are not searched"
    : `Estimate: the ${phase} ${isEarly ? "is not solved yet" : "was not solved in time"}`;
}
