// The clock is read by work done, not by nodes, since one node may list a hundred thousand plays.

/** In plays handled: about a tenth of a millisecond. */
const WORK_BETWEEN_READINGS = 8192;

let deadline: f64 = 0;
let stopFlag: usize = 0;
let untilReading = 0;

export let isLate = false;

/** It is late after `time`, or once the number at `flag` is not 0. */
export function setLimits(time: f64, flag: usize): void {
  deadline = time;
  stopFlag = flag;
  isLate = false;
}

export function spend(work: i32): void {
  untilReading -= work;
  if (untilReading >= 0) return;
  untilReading = WORK_BETWEEN_READINGS;
  isLate = isLate || <f64> Date.now() > deadline || atomic.load<i32>(stopFlag) != 0;
}
