import { setImmediate, setTimeout } from "node:timers/promises";

/** Lets signals and requests be heard, which a busy thread would otherwise never do. */
export function letEventsIn(): Promise<void> {
  return setImmediate();
}

export function sleep(milliseconds: number): Promise<void> {
  return setTimeout(milliseconds);
}
