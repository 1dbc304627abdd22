// Keeps a busy thread's memory flat. V8 doubles a thread's young generation each time that as much
// again has outlived a collection, however slowly, and shrinks it only when the thread is idle. Its
// flags could cap it, but a program cannot set them.

/** More than the young generation of a thread that has just started. */
const SLACK_BYTES = 6 * 2 ** 20;
/** Collecting a heap takes a hundredth of this. */
const PAUSE_MILLISECONDS_A_BYTE = 250 / 2 ** 20;
const BEYOND_ANY_MEMORY = 2 ** 50;

/** Returns what to call now and then. It shrinks this thread's heap if that has grown. */
export function heapKeeper(): () => void {
  let settled = Deno.memoryUsage().heapTotal;
  let trimmed = performance.now();
  return (): void => {
    const { heapTotal } = Deno.memoryUsage();
    if (heapTotal < settled + SLACK_BYTES) return;
    if (performance.now() < trimmed + heapTotal * PAUSE_MILLISECONDS_A_BYTE) return;
    trimHeap();
    settled = Deno.memoryUsage().heapTotal;
    trimmed = performance.now();
  };
}

/** Before V8 refuses an allocation, it gives back all the memory that it can. */
export function trimHeap(): void {
  try {
    new ArrayBuffer(BEYOND_ANY_MEMORY);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/** Frees the whole buffer now. A thread that makes little garbage would keep 64 MB of them. */
export function discard({ buffer }: Uint8Array<ArrayBuffer>): void {
  buffer.transfer(0);
}
