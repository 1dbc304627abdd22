// A standing request: asked when it changes, and cancelled when it is no longer wanted.
import { useLayoutEffect, useState } from "../../../page/preact.ts";
import type { ReplyTo, Request, RequestType } from "../../message_schema.ts";
import type { Connection } from "./connection.ts";

export interface Answer<Type extends RequestType> {
  /** The latest about this subject, which may be to an earlier request. */
  readonly reply?: ReplyTo<Type>;
  readonly fault?: string;
  /** The present request has had its last answer. */
  readonly isDone: boolean;
}

/** Answers about another `subject` are dropped. Without fields, nothing is asked. */
export function useAnswer<Type extends RequestType>(
  { ask, isOnline }: Connection,
  type: Type,
  fields: Request<Type> | undefined,
  subject: string = "",
): Answer<Type> {
  const [heard, setHeard] = useState<Answer<Type> & { subject: string; key: string }>();
  const key = `${subject} ${JSON.stringify(fields)}`;
  useLayoutEffect(() => {
    if (!fields || !isOnline) return;
    const controller = new AbortController();
    const hear = (answer: Answer<Type>): void => setHeard({ ...answer, subject, key });
    ask(type, fields, {
      signal: controller.signal,
      onEarly: (reply) => hear({ reply, isDone: false }),
    }).then(
      (reply) => hear({ reply, isDone: true }),
      ({ message }) =>
        setHeard((last) => (
          {
            reply: last?.key === key ? last.reply : undefined,
            fault: message,
            isDone: true,
            subject,
            key,
          }
        )),
    );
    return () => controller.abort();
  }, [ask, key]);
  if (heard?.subject !== subject) return { isDone: false };
  return heard.key === key ? heard : { reply: heard.reply, isDone: false };
}
