// The table's state, and requests with their answers.
import type { SessionView } from "../../../session/view_types.ts";
import { useEffect, useMemo, useState } from "../../page/preact.ts";
import type { Reply, ReplyType, Request, RequestType } from "../message_schema.ts";
import { openChannel } from "./transport.ts";

const OFFLINE = "Not connected to the server";

export type Question = { [Type in RequestType]: { type: Type } & Request<Type> }[RequestType];

/** Fails with the refusal. The signal tells the table that the answer is no longer wanted. */
export type Ask = <Type extends ReplyType = "done">(
  question: Question,
  signal?: AbortSignal,
) => Promise<Reply<Type>>;

interface Connection {
  state?: SessionView;
  hasDropped: boolean;
  ask: Ask;
}

const askNobody: Ask = () => Promise.reject(new Error(OFFLINE));

export function useConnection(visitor: Record<string, string>): Connection {
  const [connection, setConnection] = useState<Connection>({ hasDropped: false, ask: askNobody });
  const waiting = useMemo(() => new Map<number, PromiseWithResolvers<unknown>>(), []);
  useEffect(() => {
    let lastId = 0;
    const ask: Ask = (question, signal) => {
      const [id, reply] = [++lastId, Promise.withResolvers<unknown>()];
      waiting.set(id, reply);
      channel.send(JSON.stringify({ ...question, id, confirm: true }));
      signal?.addEventListener("abort", () => {
        if (waiting.delete(id)) channel.send(JSON.stringify({ type: "cancel", request: id }));
      });
      return reply.promise as Promise<never>;
    };
    const giveUp = (hasDropped: boolean): void => {
      waiting.forEach(({ reject }) => reject(new Error(OFFLINE)));
      waiting.clear();
      setConnection(({ state }) => ({ state, hasDropped, ask: askNobody }));
    };
    const channel = openChannel(visitor, {
      onText(text): void {
        const message = JSON.parse(text);
        const reply = waiting.get(message.id);
        waiting.delete(message.id);
        if (message.type === "state") setConnection({ state: message, hasDropped: false, ask });
        else if (message.type === "error") reply?.reject(new Error(message.message));
        else reply?.resolve(message);
      },
      onDrop: () => giveUp(true),
    });
    return () => {
      channel.close();
      giveUp(false);
    };
  }, [JSON.stringify(visitor)]);
  return connection;
}

/** The answer to a question, asked again whenever it or `round` changes; or why there is none. */
export function useAnswer<Type extends ReplyType>(
  ask: Ask,
  question: Question | undefined,
  round?: unknown,
): { reply?: Reply<Type>; fault?: string } {
  const of = JSON.stringify([question, round]);
  const [answer, setAnswer] = useState<{ of: string; reply?: Reply<Type>; fault?: string }>();
  useEffect(() => {
    if (!question) return;
    const leaving = new AbortController();
    ask<Type>(question, leaving.signal).then(
      (reply) => setAnswer({ of, reply }),
      ({ message }) => setAnswer({ of, fault: message }),
    );
    return () => leaving.abort();
  }, [ask, of]);
  return question && answer?.of === of ? answer : {};
}
