// The far end of a thread. It obeys one order at a time, and gives back whatever shared memory a
// station borrowed when that station closes.
import { keepLedger, type Loan } from "./loans.ts";
import {
  type JobHandler,
  openStation,
  type WorkerOrder,
  type WorkerReply,
} from "./worker_messages.ts";

interface OpenStation {
  readonly handler: Promise<JobHandler<unknown, unknown>>;
  readonly loans: Set<Loan>;
}

const stations = new Map<number, OpenStation>();

/** For as long as this worker lasts. */
export function takeOrders(port: MessagePort): void {
  let obeyed: Promise<void> = Promise.resolve();
  port.onmessage = ({ data }: MessageEvent<WorkerOrder>): void => {
    obeyed = obeyed.then(() => obey(port, data));
  };
  // An error outside any job would otherwise be printed with its stack.
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (event) => {
      const { error, reason } = event as ErrorEvent & PromiseRejectionEvent;
      event.preventDefault();
      port.postMessage({ crash: `${(error ?? reason)?.message}` } satisfies WorkerReply);
    });
  }
  port.postMessage("ready" satisfies WorkerReply);
}

async function obey(port: MessagePort, order: WorkerOrder): Promise<void> {
  if (order === "quit") {
    for (const id of stations.keys()) await closeStation(id);
    self.close();
  } else if ("open" in order) {
    const loans = new Set<Loan>();
    keepLedger(loans);
    stations.set(order.open.id, { handler: openStation(order.open), loans });
  } else if ("close" in order) await closeStation(order.close);
  else port.postMessage(...await answer(stations.get(order.station)!, order.job));
}

async function answer(
  { handler, loans }: OpenStation,
  job: unknown,
): Promise<[WorkerReply, ArrayBuffer[]]> {
  keepLedger(loans);
  try {
    const handle = await handler;
    const result = await handle(job);
    return [{ result }, handle.buffersOf?.(result) ?? []];
  } catch (error) {
    return [{ failure: { name: (error as Error).name, message: (error as Error).message } }, []];
  }
}

async function closeStation(id: number): Promise<void> {
  const { handler, loans } = stations.get(id)!;
  stations.delete(id);
  await handler.then((handle) => handle[Symbol.dispose]?.(), () => {});
  for (const loan of loans) loan[Symbol.dispose]();
}
