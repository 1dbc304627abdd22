// What a request is answered with, and for whom.
import type { AnalysisService } from "../../analysis/service.ts";
import type { ChosenGame } from "../../formats/read_games.ts";
import type { LexiconChooser } from "../../game/lexicon_choice.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Seat } from "../../rules/ending.ts";
import type { Session } from "../../session/session.ts";
import type { Table } from "../../session/table.ts";
import type { Reply, Request, RequestType } from "./message_schema.ts";

/** What all connections share. */
export interface Venue {
  readonly table: Table;
  readonly service: AnalysisService;
  /** For a game that a request brings. */
  readonly chooser: LexiconChooser;
  engineOf(chosen: ChosenGame): Promise<Engine>;
  /** The address of the page for whoever has this key. */
  linkOf(key: string): string;
}

export interface Client extends Venue {
  /** The game on the table when the request came. */
  readonly session: Session;
  /** That the connection was made with. */
  readonly key?: string;
  /** Absent for a spectator. */
  readonly seat?: Seat;
  /** Comes when the request is cancelled, or its connection closes. */
  readonly signal: AbortSignal;
  /** Sends an early answer to the request. */
  tell(reply: Reply): void;
  /** Ends the connection's request of this id or, with none, all of them. */
  cancel(id?: unknown): void;
}

/** A request that returns nothing changes the game, and its answer is the new state. */
export type Answer = void | Reply | Promise<Reply | void>;

export type Handlers<Types extends RequestType> = {
  [Type in Types]: (client: Client, message: Request<Type>) => Answer;
};
