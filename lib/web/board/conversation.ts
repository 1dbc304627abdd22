// One page's requests, from their text to their answers, over any transport.
import { InputError, quote } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { checked } from "../../base/schema.ts";
import { plainLine } from "../../base/text.ts";
import type { Desk } from "../../study/desk.ts";
import { ANALYSIS_REQUESTS } from "./analysis_requests.ts";
import type { Client } from "./client.ts";
import { LIBRARY_REQUESTS } from "./library_requests.ts";
import {
  MOST_MESSAGE_LENGTH,
  MOST_MESSAGES_A_SECOND,
  MOST_REQUESTS,
  MOST_SEARCHES,
} from "./limits.ts";
import { type Reply, REQUEST_SCHEMAS, type RequestType } from "./message_schema.ts";
import { REVIEW_REQUESTS } from "./review_requests.ts";
import { STUDY_REQUESTS } from "./study_requests.ts";

const HANDLERS = {
  ...LIBRARY_REQUESTS,
  ...STUDY_REQUESTS,
  ...ANALYSIS_REQUESTS,
  ...REVIEW_REQUESTS,
};
const SEARCHES: readonly RequestType[] = ["analyse", "moves", "infer", "attempt"];

type Handler = (client: Client, request: unknown) => Promise<Reply>;

export class Conversation {
  readonly #desk: Desk;
  readonly #searches: Set<AbortController>;
  readonly #send: (text: string) => void;
  /** The id of each request that is under way. */
  readonly #requests = new Map<AbortController, unknown>();
  #second = { start: 0, messages: 0 };

  /** All conversations share `searches`. */
  constructor(desk: Desk, searches: Set<AbortController>, send: (text: string) => void) {
    this.#desk = desk;
    this.#searches = searches;
    this.#send = send;
  }

  /** Never fails: a fault is the answer. */
  async hear(data: unknown): Promise<void> {
    const controller = new AbortController();
    let id: unknown;
    const tell = (reply: Reply): void => this.#send(JSON.stringify({ ...reply, id }));
    try {
      const message = this.#parse(data);
      id = message.id;
      const type = this.#admit(message);
      if (type === "cancel") {
        for (const [other, otherId] of this.#requests) {
          if (otherId === message.request) this.#end(other);
        }
        return tell({ type: "done" });
      }
      if (this.#requests.size >= MOST_REQUESTS) {
        throw new InputError("Too many requests are waiting");
      }
      if (SEARCHES.includes(type)) {
        if (this.#searches.size >= MOST_SEARCHES) {
          throw new InputError("Too many analyses are running");
        }
        this.#searches.add(controller);
      }
      this.#requests.set(controller, id);
      const client = { desk: this.#desk, signal: controller.signal, tell };
      tell(await (HANDLERS[type] as Handler)(client, message));
    } catch (error) {
      tell({ type: "error", message: plainLine((error as Error).message) });
    } finally {
      this.#end(controller);
    }
  }

  close(): void {
    for (const controller of this.#requests.keys()) this.#end(controller);
  }

  #end(controller: AbortController): void {
    this.#requests.delete(controller);
    this.#searches.delete(controller);
    controller.abort(new InputError("Cancelled"));
  }

  #parse(data: unknown): Record<string, unknown> {
    if (typeof data !== "string") throw new InputError("A message is JSON text");
    if (data.length > MOST_MESSAGE_LENGTH) {
      throw new InputError(`A message has at most ${MOST_MESSAGE_LENGTH} characters`);
    }
    return Object(parseJson(data));
  }

  #admit(message: Record<string, unknown>): RequestType {
    const { type } = message;
    if (typeof type !== "string" || !Object.hasOwn(REQUEST_SCHEMAS, type)) {
      const known = Object.keys(REQUEST_SCHEMAS).join(", ");
      throw new InputError(
        `Unknown type ${quote(typeof type === "string" ? type : "")}; use ${known}`,
      );
    }
    if (Date.now() - this.#second.start >= 1000) this.#second = { start: Date.now(), messages: 0 };
    if (type !== "cancel" && ++this.#second.messages > MOST_MESSAGES_A_SECOND) {
      throw new InputError(`At most ${MOST_MESSAGES_A_SECOND} messages a second`);
    }
    checked(REQUEST_SCHEMAS[type as RequestType], message, "The message");
    return type as RequestType;
  }
}
