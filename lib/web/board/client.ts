// What a request is answered with. Nothing here or in the handlers knows how messages travel.
import type { Desk } from "../../study/desk.ts";
import type { Spot } from "../../study/reading.ts";
import type { Reply, ReplyTo, Request, RequestType } from "./message_schema.ts";

export interface Client {
  readonly desk: Desk;
  /** Comes when the request is cancelled, or its connection closes. */
  readonly signal: AbortSignal;
  /** Sends an early answer to the request. */
  tell(reply: Reply): void;
}

export type Handlers<Types extends RequestType> = {
  [Type in Types]: (client: Client, request: Request<Type>) => Promise<ReplyTo<Type>>;
};

export async function spotOf({ desk }: Client, { study, place }: Request<"show">): Promise<Spot> {
  return await (await desk.study(study)).open.spot(place);
}
