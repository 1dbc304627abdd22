// Early answers, no faster than a page can show them.

const STREAM_MILLISECONDS = 200;

/** One that comes too soon waits, unless a later one replaces it: a solver may then be long silent. */
export function throttled<Answer>(
  signal: AbortSignal,
  send: (answer: Answer) => void,
): (answer: Answer) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let waiting: Answer | undefined;
  const flush = (): void => {
    timer = undefined;
    if (waiting === undefined) return;
    send(waiting);
    waiting = undefined;
    timer = setTimeout(flush, STREAM_MILLISECONDS);
  };
  signal.addEventListener("abort", () => clearTimeout(timer));
  return (answer) => {
    waiting = answer;
    if (timer === undefined && !signal.aborted) flush();
  };
}
