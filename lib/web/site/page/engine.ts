// The page's end of the worker that holds the engine.
import { startWorker } from "../../../host/browser/workers.ts";
import type { Site } from "../../page/site.ts";
import type { Chores, Opening, Order, Report } from "../messages.ts";

/** An engine that is too busy to answer saved its game at the last move. */
const CLOSING_MILLISECONDS = 3000;

export interface TabEngine extends Site {
  open(opening: Opening): Promise<void>;
  ask<Name extends keyof Chores>(
    chore: Name,
    ...parameters: Parameters<Chores[Name]>
  ): ReturnType<Chores[Name]>;
  /** Until all is saved. */
  close(): Promise<void>;
  stop(): void;
}

export function startEngine(
  script: string,
  { onWarning, onFailure }: { onWarning(text: string): void; onFailure(cause: string): void },
): TabEngine {
  const worker = startWorker(script);
  const order = (order: Order): void => worker.postMessage(order);
  const states = {
    listening: Promise.withResolvers<void>(),
    open: Promise.withResolvers<void>(),
    closed: Promise.withResolvers<void>(),
  };
  const onceOpen = (message: Order): void => void states.open.promise.then(() => order(message));
  const chores: PromiseWithResolvers<unknown>[] = [];
  // The table speaks first, before its page is there to hear.
  const early: string[] = [];
  let hear = (line: string): void => void early.push(line);
  worker.onerror = ({ message }) => onFailure(message ?? "Its script cannot be loaded");
  worker.onmessage = ({ data }: MessageEvent<Report>) => {
    if ("line" in data) hear(data.line);
    else if ("state" in data) states[data.state].resolve();
    else if ("warning" in data) onWarning(data.warning);
    else if ("failure" in data) onFailure(data.failure);
    else if (data.fault === undefined) chores[data.id].resolve(data.result);
    else chores[data.id].reject(new Error(data.fault));
  };
  return {
    async open(opening): Promise<void> {
      await states.listening.promise;
      order({ open: opening });
      await states.open.promise;
    },
    connect({ onOpen, onMessage }): ReturnType<Site["connect"]> {
      queueMicrotask(() => {
        onOpen?.();
        hear = onMessage;
        early.splice(0).forEach(hear);
      });
      return { send: (line) => onceOpen({ line }) };
    },
    ask(chore, ...parameters): never {
      const id = chores.push(Promise.withResolvers()) - 1;
      onceOpen({ chore, parameters, id });
      return chores[id].promise as never;
    },
    close(): Promise<void> {
      order({ close: true });
      setTimeout(states.closed.resolve, CLOSING_MILLISECONDS);
      return states.closed.promise;
    },
    stop: () => worker.terminate(),
  };
}
