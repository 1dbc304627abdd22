// Switches that turn one technique off, and counters of the work done. Neither changes a result.
import { COUNTER_BYTES } from "../tuning.ts";
import { reserve } from "./scratch.as";

export const counters = reserve(COUNTER_BYTES);

let switchedOff: i32 = 0;

export function switchOff(techniques: i32): void {
  switchedOff = techniques;
}

export function uses(technique: i32): bool {
  return (switchedOff & technique) == 0;
}

export function tally(counter: i32, amount: i32): void {
  const address = counters + (counter << 3);
  store<u64>(address, load<u64>(address) + <u64> amount);
}
