// The analysis board's page, and the WebSocket behind it.
import type { Desk } from "../../study/desk.ts";
import { type Hono, upgradeWebSocket } from "../hono.ts";
import { type Page, pageRoutes } from "../pages.ts";
import { Conversation } from "./conversation.ts";

export const BOARD_PATH = "/analysis";

export const BOARD_PAGE: Page = {
  name: "board",
  title: "tilepipe analysis",
  stylesheets: [
    "../page/board.css",
    ...["layout", "stage", "sheet", "panels", "screens"].map((name) => `./page/style/${name}.css`),
  ].map((path) => new URL(path, import.meta.url)),
};

export async function boardRoutes(desk: Desk): Promise<Hono> {
  const searches = new Set<AbortController>();
  const routes = await pageRoutes(BOARD_PATH, BOARD_PAGE);
  routes.get(
    `${BOARD_PATH}/ws`,
    upgradeWebSocket(() => {
      let conversation: Conversation | undefined;
      return {
        onOpen(_, socket): void {
          conversation = new Conversation(desk, searches, (text) => {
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
