// Starting workers. In Firefox one that starts another sometimes hangs for good, so there the page
// starts it and hands it a port. Not everywhere, as Safari may not share memory through a port.

/** A worker of this name is one of the engine's threads. */
export const THREAD_NAME = "thread";

const STARTS_BY_PAGE = navigator.userAgent.includes("Firefox/");

/** From a worker to the page. With a port it starts that thread, and without one it ends it. */
interface ThreadWish {
  readonly thread: number;
}

const own = self as unknown as MessagePort;
let threadCount = 0;

/** In the page. Its threads end with it. */
export function startWorker(script: string, name?: string): Worker {
  const worker = new Worker(script, { type: "module", name });
  const threads = new Map<number, Worker>();
  worker.addEventListener("message", (event: MessageEvent<Partial<ThreadWish>>) => {
    const { data: { thread: id }, ports: [port] } = event;
    if (id === undefined) return;
    event.stopImmediatePropagation();
    if (!port) return threads.get(id)!.terminate();
    const thread = startWorker(script, THREAD_NAME);
    thread.onerror = (event) => worker.onerror?.(event);
    thread.postMessage(undefined, [port]);
    threads.set(id, thread);
  });
  const terminate = worker.terminate.bind(worker);
  worker.terminate = (): void => {
    threads.forEach((thread) => thread.terminate());
    terminate();
  };
  return worker;
}

/** In a worker. */
export function startThread(): Worker {
  if (!STARTS_BY_PAGE) return new Worker(location.href, { type: "module", name: THREAD_NAME });
  const wish: ThreadWish = { thread: threadCount++ };
  const { port1, port2 } = new MessageChannel();
  own.postMessage(wish, [port2]);
  return Object.assign(port1, { terminate: () => own.postMessage(wish) }) as unknown as Worker;
}

/** In a thread, as it starts: where its orders come from. */
export function awaitOrderPort(): Promise<MessagePort> {
  if (!STARTS_BY_PAGE) return Promise.resolve(own);
  return new Promise((resolve) => own.onmessage = ({ ports: [port] }) => resolve(port));
}
