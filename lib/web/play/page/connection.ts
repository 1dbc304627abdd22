// The WebSocket, kept open: after a drop it connects again and gets the same game.
import type { SessionView } from "../../../session/view_types.ts";
import { useEffect, useMemo, useState } from "../../page/preact.ts";

const RETRY_MILLISECONDS = 700;

/**
 * Sends a message. The promise is for its answer, if it has one, and fails with the refusal. The
 * signal tells the server that the answer is no longer wanted.
 */
export type Ask = <Reply = never>(message: object, signal?: AbortSignal) => Promise<Reply>;

export function useConnection(): { state?: SessionView; isOnline: boolean; ask: Ask } {
  const [state, setState] = useState<SessionView>();
  const [socket, setSocket] = useState<WebSocket>();
  const waiting = useMemo(() => new Map<number, PromiseWithResolvers<unknown>>(), []);
  useEffect(function connect(): void {
    const next = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws${location.search}`);
    next.onopen = () => setSocket(next);
    next.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "state") setState(message);
      else if (message.type === "error") {
        waiting.get(message.id)?.reject(new Error(message.message));
      } else waiting.get(message.id)?.resolve(message);
      waiting.delete(message.id);
    };
    next.onclose = () => {
      setSocket(undefined);
      setTimeout(connect, RETRY_MILLISECONDS);
    };
  }, []);
  const ask = useMemo((): Ask => <Reply>(message: object, signal?: AbortSignal) => {
    if (!socket) return Promise.reject(new Error("Not connected to the server"));
    const [id, reply] = [Math.random(), Promise.withResolvers<unknown>()];
    waiting.set(id, reply);
    socket.send(JSON.stringify({ ...message, id }));
    signal?.addEventListener("abort", () => {
      if (waiting.delete(id)) socket.send(JSON.stringify({ type: "cancel", request: id }));
    });
    return reply.promise as Promise<Reply>;
  }, [socket]);
  return { state, isOnline: socket !== undefined, ask };
}
