// One thread that does one job at a time: a worker, or the caller's own.
import { InputError, ModelError, OutputError, UsageError } from "../base/errors.ts";
import {
  type Failure,
  type JobHandler,
  openStation,
  type Station,
  type WorkerOrder,
  type WorkerReply,
} from "./worker_messages.ts";

export interface Thread {
  /** Settles once a job would be begun at once, or the thread has failed to start. */
  readonly ready: Promise<void>;
  run(station: Station, job: unknown): Promise<unknown>;
  /** Once any job under way is done. */
  close(station: Station): void;
  /** A job under way is abandoned. */
  quit(): void;
}

export function ownThread(): Thread {
  const handlers = new Map<Station, Promise<JobHandler<unknown, unknown>>>();
  let working: Promise<unknown> | undefined;
  const close = (station: Station): void => {
    const handler = handlers.get(station);
    handlers.delete(station);
    Promise.allSettled([working]).then(async () => (await handler)?.[Symbol.dispose]?.())
      .catch(() => {});
  };
  return {
    ready: Promise.resolve(),
    run(station, job): Promise<unknown> {
      if (!handlers.has(station)) handlers.set(station, openStation(station));
      return working = handlers.get(station)!.then((handle) => handle(job));
    },
    close,
    quit: () => [...handlers.keys()].forEach(close),
  };
}

/** `worker` runs pool_worker.ts. */
export function workerThread(
  worker: Worker = new Worker(new URL("./pool_worker.ts", import.meta.url), { type: "module" }),
): Thread {
  const opened = new Set<number>();
  const order = (order: WorkerOrder): void => worker.postMessage(order);
  let reply: PromiseWithResolvers<unknown> | undefined;
  let crash: Error | undefined;
  const started = Promise.withResolvers<void>();
  const giveUp = (cause: string): void => {
    crash = new Error(`A worker thread crashed: ${cause}`);
    reply?.reject(crash);
    started.resolve();
  };
  worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
    if (data === "ready") return started.resolve();
    if ("result" in data) reply?.resolve(data.result);
    else if ("failure" in data) reply?.reject(revive(data.failure));
    else giveUp(data.crash);
    reply = undefined;
  };
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp(event.message);
  };
  return {
    ready: started.promise,
    run(station, job): Promise<unknown> {
      if (crash) return Promise.reject(crash);
      if (!opened.has(station.id)) order({ open: station });
      opened.add(station.id);
      reply = Promise.withResolvers();
      order({ station: station.id, job });
      return reply.promise;
    },
    close: ({ id }) => void (opened.delete(id) && order({ close: id })),
    // Only a worker that leaves by itself can give back what it borrowed.
    quit: () => reply || crash ? worker.terminate() : order("quit"),
  };
}

function revive({ name, message }: Failure): Error {
  const Kind = [InputError, ModelError, OutputError, UsageError].find((kind) =>
    new kind().name === name
  );
  return Kind ? new Kind(message) : new Error(`A worker thread failed: ${message}`);
}
