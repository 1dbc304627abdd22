import type { Random } from "../../base/random.ts";
import type { Move } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";

export interface Player {
  /** A legal move. Any chance in the choice comes from `random`, so that games repeat. */
  choose(position: Position, random: Random): Move | Promise<Move>;
  /** Lets go of a process or threads. */
  close?(): void;
}
