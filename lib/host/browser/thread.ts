import { ownThread, type Thread, workerThread as threadOn } from "../thread.ts";
import { letEventsIn } from "./event_loop.ts";
import { startThread } from "./workers.ts";

export { ownThread };

/** Only an isolated page may share memory. Elsewhere this thread does each job, between messages. */
export function workerThread(): Thread {
  if ((globalThis as { crossOriginIsolated?: boolean }).crossOriginIsolated) {
    return threadOn(startThread());
  }
  const own = ownThread();
  // What comes after a job must still come after it.
  return {
    ready: own.ready,
    run: (station, job) => letEventsIn().then(() => own.run(station, job)),
    close: (station) => void letEventsIn().then(() => own.close(station)),
    quit: () => void letEventsIn().then(own.quit),
  };
}
