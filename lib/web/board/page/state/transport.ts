// How the page's messages reach a `Conversation`. Nothing else in the page knows.
import { SITE } from "../../../page/site.ts";

export interface Channel {
  send(text: string): void;
}

export interface Listeners {
  onOpen(): void;
  onMessage(text: string): void;
  /** Also when it never opened. */
  onClose(): void;
}

export type Transport = (listeners: Listeners) => Channel;

const SOCKET: Transport = ({ onOpen, onMessage, onClose }) => {
  const { origin, pathname, search } = location;
  const socket = new WebSocket(`${origin.replace(/^http/, "ws")}${pathname}/ws${search}`);
  socket.onopen = onOpen;
  socket.onmessage = ({ data }) => onMessage(data);
  socket.onclose = onClose;
  return socket;
};

export const TRANSPORT: Transport = SITE?.connect ?? SOCKET;
