// The far end of a pool's worker: the first message is the set-up, and each later one a job.
import type { JobHandler, WorkerReply } from "./pool.ts";

const port = self as unknown as MessagePort;
let handler: Promise<JobHandler<unknown, unknown>> | undefined;

port.onmessage = async ({ data }: MessageEvent): Promise<void> => {
  if (!handler) {
    handler = import(data.module).then(({ startWorker }) => startWorker(data.setup));
    // A failed start is reported as the answer to the first job.
    handler.catch(() => {});
    return;
  }
  let reply: WorkerReply<unknown>;
  try {
    reply = { result: await (await handler)(data) };
  } catch (error) {
    reply = { failure: { name: (error as Error).name, message: (error as Error).message } };
  }
  port.postMessage(reply);
};

// An error outside any job would otherwise be printed with its stack.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    const { error, reason } = event as ErrorEvent & PromiseRejectionEvent;
    event.preventDefault();
    port.postMessage({ crash: `${(error ?? reason)?.message}` } satisfies WorkerReply<unknown>);
  });
}
