// Requests and their replies. After a drop it connects again, and every standing request is repeated.
import { useLayoutEffect, useState } from "../../../page/preact.ts";
import type { Reply, ReplyTo, Request, RequestType } from "../../message_schema.ts";
import type { Channel, Transport } from "./transport.ts";

const RETRY_MILLISECONDS = 700;
const OFFLINE = "The server does not answer; trying again";

interface Asking<Type extends RequestType> {
  /** Tells the server that the answer is no longer wanted. The promise then never settles. */
  signal?: AbortSignal;
  onEarly?(reply: ReplyTo<Type>): void;
}

export type Ask = <Type extends RequestType>(
  type: Type,
  fields: Request<Type>,
  asking?: Asking<Type>,
) => Promise<ReplyTo<Type>>;

export interface Connection {
  /** A new function for each new channel. */
  readonly ask: Ask;
  readonly isOnline: boolean;
}

const DOWN: Connection = { ask: () => Promise.reject(new Error(OFFLINE)), isOnline: false };

interface Exchange {
  readonly ask: Ask;
  hear(reply: Reply & { id: number }): void;
  /** Fails the requests that are waiting, and any later ones. */
  drop(): void;
}

function exchangeOver(channel: Channel): Exchange {
  const hearers = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  let isDropped = false;
  const ask: Ask = (type, fields, { signal, onEarly } = {}) =>
    new Promise((resolve, reject) => {
      if (isDropped) return reject(new Error(OFFLINE));
      const id = ++lastId;
      hearers.set(id, (reply) => {
        if ("more" in reply && reply.more) return onEarly?.(reply as never);
        hearers.delete(id);
        if (reply.type === "error") reject(new Error(reply.message));
        else resolve(reply as never);
      });
      channel.send(JSON.stringify({ ...fields, type, id }));
      signal?.addEventListener("abort", () => {
        if (hearers.delete(id)) channel.send(JSON.stringify({ type: "cancel", request: id }));
      });
    });
  return {
    ask,
    hear: (reply) => hearers.get(reply.id)?.(reply),
    drop(): void {
      isDropped = true;
      for (const hear of hearers.values()) hear({ type: "error", message: OFFLINE });
    },
  };
}

export function useConnection(transport: Transport): Connection {
  const [connection, setConnection] = useState(DOWN);
  useLayoutEffect(function connect(): void {
    const { ask, hear, drop } = exchangeOver(transport({
      onOpen: () => setConnection({ ask, isOnline: true }),
      onMessage: (text) => hear(JSON.parse(text)),
      onClose(): void {
        drop();
        setConnection(DOWN);
        setTimeout(connect, RETRY_MILLISECONDS);
      },
    }));
  }, []);
  return connection;
}
