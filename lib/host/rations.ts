// Loans of large blocks that every thread may want.
import { sleep } from "./event_loop.ts";
import { borrow, type Loan } from "./loans.ts";
import { IDLE_RATION_BYTES, RATION_BYTES } from "./room.ts";

/** In 32-bit words of the memory's first page. */
const RATIONED_TOTAL = 2;

const WAIT_MILLISECONDS = 2;

/** Waits while the other threads hold too many. */
export async function borrowRationed(memory: WebAssembly.Memory, bytes: number): Promise<Loan> {
  const words = new Int32Array(memory.buffer);
  for (;;) {
    const total = Atomics.load(words, RATIONED_TOTAL);
    if (total > 0 && total + bytes > RATION_BYTES) await sleep(WAIT_MILLISECONDS);
    else if (Atomics.compareExchange(words, RATIONED_TOTAL, total, total + bytes) === total) break;
  }
  return borrow(memory, bytes, () => Atomics.sub(words, RATIONED_TOTAL, bytes));
}

/** While it is, a rationed loan must be given back as soon as its work is done. */
export function isRationShort(memory: WebAssembly.Memory): boolean {
  return Atomics.load(new Int32Array(memory.buffer), RATIONED_TOTAL) > IDLE_RATION_BYTES;
}
