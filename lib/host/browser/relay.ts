// The page starts every worker, and carries the messages between a worker and its threads. In Firefox
// a worker that starts another by itself sometimes hangs for good.

/** The bundle runs pool_worker.ts in a worker of this name. */
export const THREAD_NAME = "thread";

/** `relayed` tells a worker's threads apart. Its first message starts one. */
interface Relayed {
  readonly relayed: number;
  readonly data?: unknown;
  readonly act?: "start" | "terminate";
  readonly crash?: string;
}

/** It must be the first listener, as it keeps these messages from the others. */
function hearRelayed(port: EventTarget, hear: (message: Relayed) => void): void {
  port.addEventListener("message", (event) => {
    const { data } = event as MessageEvent;
    if (data?.relayed === undefined) return;
    event.stopImmediatePropagation();
    hear(data);
  });
}

/** In the page. Its threads end with it. */
export function startWorker(script: string, name?: string): Worker {
  const worker = new Worker(script, { type: "module", name });
  const threads = new Map<number, Worker>();
  const tell = (message: Relayed): void => worker.postMessage(message);
  hearRelayed(worker, ({ relayed, data, act }) => {
    if (act === "start") {
      const thread = startWorker(script, THREAD_NAME);
      thread.onmessage = ({ data }) => tell({ relayed, data });
      thread.onerror = ({ message }) => tell({ relayed, crash: message ?? "It cannot be loaded" });
      threads.set(relayed, thread);
    } else if (act === "terminate") threads.get(relayed)!.terminate();
    else threads.get(relayed)!.postMessage(data);
  });
  const terminate = worker.terminate.bind(worker);
  worker.terminate = (): void => {
    threads.forEach((thread) => thread.terminate());
    terminate();
  };
  return worker;
}

/** In a worker, before anything else listens there. The result stands in for `new Worker`. */
export function threadStarter(): () => Worker {
  const port = self as unknown as MessagePort;
  const threads: Worker[] = [];
  const tell = (message: Relayed): void => port.postMessage(message);
  hearRelayed(port, ({ relayed, data, crash }) => {
    if (crash === undefined) threads[relayed].onmessage?.({ data } as MessageEvent);
    else threads[relayed].onerror?.(new ErrorEvent("error", { message: crash }));
  });
  return () => {
    const relayed = threads.length;
    tell({ relayed, act: "start" });
    return threads[relayed] = {
      postMessage: (data: unknown) => tell({ relayed, data }),
      terminate: () => tell({ relayed, act: "terminate" }),
    } as Worker;
  };
}
