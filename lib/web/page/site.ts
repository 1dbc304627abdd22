// Under `tilepipe serve` a page talks to the server. In a static site it is given an engine to talk to.

export interface Site {
  /** The page's one conversation, in the same lines of text as a WebSocket would carry. */
  connect(listeners: { onOpen?(): void; onMessage(text: string): void }): {
    send(text: string): void;
  };
}

export const SITE: Site | undefined = (globalThis as { tilepipeSite?: Site }).tilepipeSite;

export const SITE_PATHS = { play: "./", board: "analysis.html", settings: "settings.html" };

export const PATHS: Partial<typeof SITE_PATHS> = SITE
  ? SITE_PATHS
  : { play: "/", board: "/analysis" };
