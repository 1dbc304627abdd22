// Threads that any number of pools share, each started when first needed. A start takes a tenth of a
// second, so no job waits for one while another thread could take it, and few start at a time.
import { sum } from "../base/numbers.ts";
import { ownThread, type Thread, workerThread } from "./thread.ts";
import type { Station } from "./worker_messages.ts";

export interface ThreadOptions {
  /** Keep the caller's thread free, even if there is to be only one. */
  readonly background?: boolean;
  /** So many more may start for clients that would otherwise wait for the others' jobs to end. */
  readonly spare?: number;
}

const FIRST_STARTED = 2;

interface Ticket extends PromiseWithResolvers<unknown> {
  readonly station: Station;
  readonly job: unknown;
}

interface Client {
  readonly waiting: Ticket[];
  running: number;
}

/** A free thread goes to the client that has the fewest jobs running. */
export class Threads {
  readonly count: number;
  readonly #start: () => Thread;
  readonly #spare: number;
  readonly #all = new Set<Thread>();
  /** To quit once their jobs are done. */
  readonly #retiring = new Set<Thread>();
  readonly #idle: Thread[] = [];
  readonly #clients = new Map<object, Client>();
  #starting = 0;
  #running = 0;

  constructor(count: number, { background = false, spare = 0 }: ThreadOptions = {}) {
    this.count = count;
    this.#start = count > 1 || background || spare > 0 ? workerThread : ownThread;
    this.#spare = spare;
  }

  /** Starts the first threads ahead of their jobs, while the caller is still reading its input. */
  warmUp(): void {
    this.#startUpTo(Math.min(FIRST_STARTED, this.count));
  }

  /** `client` is any object that stands for who wants the job done. */
  run(station: Station, job: unknown, client: object): Promise<unknown> {
    const ticket = { ...Promise.withResolvers(), station, job };
    if (!this.#clients.has(client)) this.#clients.set(client, { waiting: [], running: 0 });
    this.#clients.get(client)!.waiting.push(ticket);
    this.#dispatch();
    return ticket.promise;
  }

  /** Its jobs that have not started never will. */
  close(station: Station): void {
    for (const [key, client] of this.#clients) {
      const others = client.waiting.filter((ticket) => ticket.station !== station);
      client.waiting.splice(0, Infinity, ...others);
      this.#forgetIfDone(key, client);
    }
    for (const thread of this.#all) thread.close(station);
  }

  /**
   * Replaces each thread once it is idle. A worker makes so little garbage that it seldom collects
   * any, so only its end frees the shared memories that it has finished with.
   */
  renew(): void {
    for (const thread of this.#all) this.#retiring.add(thread);
    for (const thread of this.#idle.splice(0)) this.#release(thread);
    this.#dispatch();
  }

  [Symbol.dispose](): void {
    this.#clients.clear();
    for (const thread of this.#all) thread.quit();
  }

  #dispatch(): void {
    for (let next = this.#neediest(); next; next = this.#neediest()) {
      const [key, client] = next;
      const most = this.count + (client.running === 0 ? this.#spare : 0);
      if (this.#running >= most) return;
      const thread = this.#idle.pop();
      if (!thread) return this.#startMore(most);
      const { station, job, resolve, reject } = client.waiting.shift()!;
      client.running++;
      this.#running++;
      // To the back of the line.
      this.#clients.delete(key);
      this.#clients.set(key, client);
      const finish = (settle: (outcome: unknown) => void) => (outcome: unknown): void => {
        client.running--;
        this.#running--;
        this.#forgetIfDone(key, client);
        this.#release(thread);
        settle(outcome);
        this.#dispatch();
      };
      thread.run(station, job).then(finish(resolve), finish(reject));
    }
  }

  #release(thread: Thread): void {
    if (!this.#retiring.delete(thread)) return void this.#idle.push(thread);
    this.#all.delete(thread);
    thread.quit();
  }

  #startMore(most: number): void {
    const waiting = sum(this.#clients.values().map((client) => client.waiting.length));
    this.#startUpTo(
      Math.min(waiting, Math.max(FIRST_STARTED, this.#running), most - this.#running),
    );
  }

  #startUpTo(atOnce: number): void {
    for (; this.#starting < atOnce; this.#starting++) {
      const thread = this.#start();
      this.#all.add(thread);
      thread.ready.then(() => {
        this.#starting--;
        this.#retiring.delete(thread);
        this.#idle.push(thread);
        this.#dispatch();
      });
    }
  }

  #neediest(): [object, Client] | undefined {
    let found: [object, Client] | undefined;
    for (const entry of this.#clients) {
      const [, { waiting, running }] = entry;
      if (waiting.length > 0 && running < (found?.[1].running ?? Infinity)) found = entry;
    }
    return found;
  }

  #forgetIfDone(key: object, { waiting, running }: Client): void {
    if (running === 0 && waiting.length === 0) this.#clients.delete(key);
  }
}
