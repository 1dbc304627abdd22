import { anyText, wholeNumber } from "../base/options.ts";
import type { Hono } from "../web/hono.ts";
import { openBrowser } from "../web/open_browser.ts";
import { DEFAULT_HOST, listen, type Server } from "../web/server.ts";
import { type FlagValues, optionalFlag, switchFlag, valueFlag } from "./flags.ts";
import { reporter } from "./messages.ts";

export const SERVER_FLAGS = {
  port: optionalFlag("N", "the port to listen on; 0 is any free one", wholeNumber(0, 65535)),
  host: valueFlag(
    "ADDRESS",
    "beyond loopback, every request needs the token",
    anyText,
    DEFAULT_HOST,
  ),
  token: optionalFlag(
    "TEXT",
    "what requests must carry (default: a random one beyond loopback)",
    anyText,
  ),
  noOpen: switchFlag("do not open a browser"),
};

/** Its `url` is that of the first `page` to show, which is a path and perhaps a fragment. */
export function startServer(
  routes: Hono,
  flags: FlagValues<typeof SERVER_FLAGS>,
  usualPort: number,
  page: string = "/",
): Server {
  const server = listen(routes, {
    host: flags.host,
    token: flags.token || undefined,
    port: flags.port ?? usualPort,
  });
  const url = Object.assign(new URL(page, server.url), { search: new URL(server.url).search }).href;
  if (!flags.noOpen) openBrowser(url, reporter);
  return { ...server, url };
}
