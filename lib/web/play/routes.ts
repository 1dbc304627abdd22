// The page to play on, and the WebSocket behind it.
import type { Hono } from "hono";
import { upgradeWebSocket } from "hono/deno";
import type { WSContext, WSEvents } from "hono/ws";
import { InputError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import type { Seat } from "../../rules/ending.ts";
import { viewOf } from "../../session/view.ts";
import { pageRoutes } from "../pages.ts";
import { answer, type Client, type Message } from "./requests.ts";

const MAX_MESSAGE_LENGTH = 256 * 1024;
const MAX_MESSAGES_A_SECOND = 200;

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

/** Without a seat of its own, a connection has whichever human's is active. */
function connect(table: Omit<Client, "seat">, ownSeat: Seat | undefined): WSEvents {
  const { session } = table;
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
      try {
        if (Date.now() - second >= 1000) [second, messages] = [Date.now(), 0];
        const message = parseMessage(data);
        id = message.id;
        if (++messages > MAX_MESSAGES_A_SECOND) {
          throw new InputError(`At most ${MAX_MESSAGES_A_SECOND} messages a second`);
        }
        const reply = await answer({ ...table, seat: seat() }, message);
        if (reply) send(socket, { ...reply, id });
      } catch (error) {
        send(socket, { type: "error", message: (error as Error).message, id });
      }
    },
    onClose: () => stopListening?.(),
  };
}

export async function playRoutes(table: Omit<Client, "seat">): Promise<Hono> {
  const routes = await pageRoutes("/", PAGE);
  routes.get(
    "/ws",
    upgradeWebSocket((context) => {
      const seat = context.req.query("seat");
      if (seat !== undefined && seat !== "0" && seat !== "1") {
        throw new InputError("The seat is 0 or 1");
      }
      return connect(table, seat === undefined ? undefined : seat === "0" ? 0 : 1);
    }),
  );
  return routes;
}
