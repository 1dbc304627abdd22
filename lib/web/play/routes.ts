// The page to play on, and the WebSocket behind it.
import type { Hono } from "hono";
import { upgradeWebSocket } from "hono/deno";
import type { WSContext, WSEvents } from "hono/ws";
import { InputError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import type { Seat } from "../../rules/ending.ts";
import { viewOf } from "../../session/view.ts";
import { pageRoutes } from "../pages.ts";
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
interface Errand {
  readonly id: unknown;
  readonly connection: object;
  readonly isLong: boolean;
  readonly controller: AbortController;
}

const PAGE = {
  name: "play",
  title: "tilepipe",
  stylesheets: ["../page/board.css", "../page/chart.css", "./page/play.css"].map((path) =>
    new URL(path, import.meta.url)
  ),
};

function parseMessage(data: unknown): Message {
  if (typeof data !== "string") throw new InputError("A message is JSON text");
  if (data.length > MAX_MESSAGE_LENGTH) {
    throw new InputError(`A message has at most ${MAX_MESSAGE_LENGTH} characters`);
  }
  return Object(parseJson(data));
}

function checkRoom(errands: ReadonlySet<Errand>, isLong: boolean): void {
  const alike = [...errands].filter((other) =>
    other.isLong === isLong && !other.controller.signal.aborted
  );
  if (alike.length >= (isLong ? MOST_LONG_ANALYSES : MOST_QUICK_ANALYSES)) {
    throw new InputError("Too many analyses are waiting");
  }
}

/** Without a seat of its own, a connection has whichever human's is active. */
function connect(venue: Venue, errands: Set<Errand>, ownSeat: Seat | undefined): WSEvents {
  const { session } = venue;
  const connection = {};
  const cancel = (id?: unknown): void => {
    for (const errand of errands) {
      if (errand.connection !== connection || (id !== undefined && errand.id !== id)) continue;
      errand.controller.abort(new InputError("Cancelled"));
    }
  };
  const seat = (): Seat | undefined => {
    if (ownSeat === undefined) return session.activeSeat;
    return session.humanSeats.includes(ownSeat) ? ownSeat : undefined;
  };
  const send = (socket: WSContext, message: object): void => {
    if (socket.raw && (socket.raw as WebSocket).readyState === WebSocket.OPEN) {
      socket.send(JSON.stringify(message));
    }
  };
  let stopListening: (() => void) | undefined;
  let [second, messages] = [0, 0];
  return {
    onOpen(_, socket): void {
      const sendState = (): void => send(socket, viewOf(session, seat()));
      stopListening = session.listen(sendState);
      sendState();
    },
    async onMessage({ data }, socket): Promise<void> {
      let id: unknown;
      let errand: Errand | undefined;
      try {
        if (Date.now() - second >= 1000) [second, messages] = [Date.now(), 0];
        const message = parseMessage(data);
        id = message.id;
        if (++messages > MAX_MESSAGES_A_SECOND) {
          throw new InputError(`At most ${MAX_MESSAGES_A_SECOND} messages a second`);
        }
        const controller = new AbortController();
        const isLong = LONG_REQUESTS.includes(message.type as string);
        if (isLong || QUICK_REQUESTS.includes(message.type as string)) {
          checkRoom(errands, isLong);
          errands.add(errand = { id, connection, isLong, controller });
        }
        const tell = (reply: Reply): void => send(socket, { ...reply, id });
        const reply = await answer({
          ...venue,
          seat: seat(),
          signal: controller.signal,
          tell,
          cancel,
        }, message);
        if (reply) tell(reply);
      } catch (error) {
        send(socket, { type: "error", message: (error as Error).message, id });
      } finally {
        errands.delete(errand!);
      }
    },
    onClose(): void {
      stopListening?.();
      cancel();
    },
  };
}

export async function playRoutes(venue: Venue): Promise<Hono> {
  const errands = new Set<Errand>();
  const routes = await pageRoutes("/", PAGE);
  routes.get(
    "/ws",
    upgradeWebSocket((context) => {
      const seat = context.req.query("seat");
      if (seat !== undefined && seat !== "0" && seat !== "1") {
        throw new InputError("The seat is 0 or 1");
      }
      return connect(venue, errands, seat === undefined ? undefined : seat === "0" ? 0 : 1);
    }),
  );
  return routes;
}
