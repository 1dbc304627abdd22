// The page to play on, and the WebSocket behind it.
import { InputError } from "../../base/errors.ts";
import { type Hono, upgradeWebSocket } from "../hono.ts";
import { type Page, pageRoutes } from "../pages.ts";
import type { Venue } from "./client.ts";
import { Conversation, type Errand } from "./conversation.ts";

export { MOST_ANALYSES } from "./conversation.ts";

export const PLAY_PAGE: Page = {
  name: "play",
  title: "tilepipe",
  stylesheets: [
    "../page/board.css",
    ...["layout", "panels", "dialogs"].map((name) => `./page/style/${name}.css`),
  ].map((path) => new URL(path, import.meta.url)),
};

export async function playRoutes(venue: Venue): Promise<Hono> {
  const errands = new Set<Errand>();
  const routes = await pageRoutes("/", PLAY_PAGE);
  routes.get(
    "/ws",
    upgradeWebSocket((context) => {
      const { seat, key } = context.req.query();
      if (seat !== undefined && seat !== "0" && seat !== "1") {
        throw new InputError("The seat is 0 or 1");
      }
      const person = seat === undefined ? undefined : venue.table.session.sitters[+seat].person;
      let conversation: Conversation | undefined;
      return {
        onOpen(_, socket): void {
          conversation = new Conversation(venue, errands, { key, person }, (text) => {
            if ((socket.raw as WebSocket).readyState === WebSocket.OPEN) socket.send(text);
          });
        },
        onMessage: ({ data }) => conversation?.hear(data),
        onClose: () => conversation?.close(),
      };
    }),
  );
  return routes;
}
