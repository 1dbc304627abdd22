import type { ChallengeRule } from "../game/challenge_rules.ts";
import type { TimeControl } from "../game/clock.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import type { Transcript } from "../game/transcript.ts";
import type { Engine } from "../movegen/engine.ts";
import type { Seat } from "../rules/ending.ts";
import type { Sitters } from "./seats.ts";

/** All that a game needs, with every file opened. */
export interface Plan {
  readonly engine: Engine;
  readonly lexicon: LexiconChoice;
  readonly sitters: Sitters;
  readonly rule: ChallengeRule;
  /** Absent in an untimed game. */
  readonly time?: TimeControl;
  /** The house rule, which the engine's rules include. */
  readonly passLimit?: number;
  /** Which of the sitters moves first. If absent they draw for it. */
  readonly first?: Seat;
  /** A game to go on with, whose seats the sitters take in order. */
  readonly saved?: Transcript;
}
