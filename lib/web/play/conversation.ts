// One client's talk with the table, as lines of JSON. It does not know what carries them.
import { InputError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import type { Seat } from "../../rules/ending.ts";
import type { Visitor } from "../../session/people.ts";
import { viewOf } from "../../session/view.ts";
import type { Venue } from "./client.ts";
import type { Reply } from "./message_schema.ts";
import { answer, type Message } from "./requests.ts";

const MAX_MESSAGE_LENGTH = 256 * 1024;
const MAX_MESSAGES_A_SECOND = 200;

/** Each may have a thread of its own, so that a quick request never waits behind a long one. */
const [MOST_LONG_ANALYSES, MOST_QUICK_ANALYSES] = [8, 8];
export const MOST_ANALYSES = MOST_LONG_ANALYSES + MOST_QUICK_ANALYSES;
const LONG_REQUESTS = ["sim", "analyse", "review"];
const QUICK_REQUESTS = ["hint", "moves"];

/** A request for analysis that is under way. */
export interface Errand {
  readonly id: unknown;
  readonly owner: object;
  readonly isLong: boolean;
  readonly controller: AbortController;
}

function parseMessage(data: unknown): Message {
  if (typeof data !== "string") throw new InputError("A message is JSON text");
  if (data.length > MAX_MESSAGE_LENGTH) {
    throw new InputError(`A message has at most ${MAX_MESSAGE_LENGTH} characters`);
  }
  return Object(parseJson(data));
}

export class Conversation {
  readonly #venue: Venue;
  /** Those of every conversation. */
  readonly #errands: Set<Errand>;
  readonly #visitor: Visitor;
  readonly #send: (message: object) => void;
  readonly #leave: () => void;
  #second = 0;
  #messages = 0;

  constructor(venue: Venue, errands: Set<Errand>, visitor: Visitor, send: (text: string) => void) {
    this.#venue = venue;
    this.#errands = errands;
    this.#visitor = visitor;
    this.#send = (message) => send(JSON.stringify(message));
    const sendState = (): void => this.#send(viewOf(venue.table, this.#seat));
    this.#leave = venue.table.visit(visitor, sendState);
    sendState();
  }

  async hear(data: unknown): Promise<void> {
    let id: unknown;
    let errand: Errand | undefined;
    try {
      const message = parseMessage(data);
      id = message.id;
      this.#checkPace();
      const controller = new AbortController();
      const isLong = LONG_REQUESTS.includes(message.type as string);
      if (isLong || QUICK_REQUESTS.includes(message.type as string)) {
        this.#checkRoom(isLong);
        this.#errands.add(errand = { id, owner: this, isLong, controller });
      }
      const tell = (reply: Reply): void => this.#send({ ...reply, id });
      const reply = await answer({
        ...this.#venue,
        session: this.#venue.table.session,
        key: this.#visitor.key,
        seat: this.#seat,
        signal: controller.signal,
        tell,
        cancel: (id) => this.#cancel(id),
      }, message);
      if (reply) tell(reply);
      else if (message.confirm === true) tell({ type: "done" });
    } catch (error) {
      this.#send({ type: "error", message: (error as Error).message, id });
    } finally {
      this.#errands.delete(errand!);
    }
  }

  close(): void {
    this.#leave();
    this.#cancel();
  }

  get #seat(): Seat | undefined {
    const { people, session } = this.#venue.table;
    return people.seatOf(session, this.#visitor);
  }

  #checkPace(): void {
    if (Date.now() - this.#second >= 1000) [this.#second, this.#messages] = [Date.now(), 0];
    if (++this.#messages <= MAX_MESSAGES_A_SECOND) return;
    throw new InputError(`At most ${MAX_MESSAGES_A_SECOND} messages a second`);
  }

  #checkRoom(isLong: boolean): void {
    const alike = [...this.#errands].filter((other) =>
      other.isLong === isLong && !other.controller.signal.aborted
    );
    if (alike.length >= (isLong ? MOST_LONG_ANALYSES : MOST_QUICK_ANALYSES)) {
      throw new InputError("Too many analyses are waiting");
    }
  }

  #cancel(id?: unknown): void {
    for (const errand of this.#errands) {
      if (errand.owner !== this || (id !== undefined && errand.id !== id)) continue;
      errand.controller.abort(new InputError("Cancelled"));
    }
  }
}
