// How the page reaches its table: lines of text, both ways. Only this file knows of WebSockets.
import { SITE } from "../../page/site.ts";

const RETRY_MILLISECONDS = 700;

export interface Channel {
  send(text: string): void;
  close(): void;
}

export interface ChannelEvents {
  onText(text: string): void;
  /** The channel keeps trying, and the next text says that it is back. */
  onDrop(): void;
}

/** `visitor` says whose seat is wanted. */
export function openChannel(visitor: Record<string, string>, events: ChannelEvents): Channel {
  if (SITE) return { ...SITE.connect({ onMessage: events.onText }), close(): void {} };
  const token = new URLSearchParams(location.search).get("token");
  const query = new URLSearchParams({ ...visitor, ...token === null ? {} : { token } });
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const connect = (): void => {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws?${query}`);
    socket.onmessage = ({ data }) => events.onText(data);
    socket.onclose = () => {
      events.onDrop();
      retry = setTimeout(connect, RETRY_MILLISECONDS);
    };
  };
  connect();
  return {
    send: (text) => socket.send(text),
    close(): void {
      clearTimeout(retry);
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
