// Inference on a clock, for searches to deal the opponent's tiles by.
import { Random } from "../../base/random.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Position } from "../../rules/position.ts";
import type { Rack } from "../../rules/rack.ts";
import { deadlineIn, isReached, type Limit, secondsUntil } from "../limit.ts";
import { beliefsOf, inferLeave } from "./inference.ts";

export interface BeliefOptions {
  readonly particles: number;
  /** Use only so many of the opponent's last turns. */
  readonly turns?: number;
  readonly seed: number;
  readonly limit: Limit;
}

class OutOfTime extends Error {}

/** Short of time, it rests on the opponent's last turn alone, or gives nothing. */
export function inferBeliefs(
  engine: Engine,
  position: Position,
  { particles, turns, seed, limit }: BeliefOptions,
): Rack[] | undefined {
  const check = (): void => {
    if (isReached(limit)) throw new OutOfTime();
  };
  // A round that ran out of time would lose all the rounds before it.
  const lastRound = deadlineIn(secondsUntil(limit.deadline) / 2);
  const hasTime = (): boolean => secondsUntil(lastRound) > 0;
  const beliefsFrom = (particles: number, turns: number | undefined): Rack[] => {
    const random = new Random(seed);
    const options = { random, particles, turns, check, hasTime };
    return beliefsOf(inferLeave(engine, position, options), random);
  };
  let beliefs: Rack[] | undefined;
  try {
    if (limit.deadline < Infinity) beliefs = beliefsFrom(Math.ceil(particles / 4), 1);
    return beliefsFrom(particles, turns);
  } catch (error) {
    if (error instanceof OutOfTime) return beliefs;
    throw error;
  }
}
