// The lists of games, and a search among them.
import type { ListedStudy } from "../../../../study/kept.ts";
import { useEffect, useState } from "../../../page/preact.ts";
import type { Request } from "../../message_schema.ts";
import { studyHash } from "./address.ts";
import { useAnswer } from "./answer.ts";
import type { Connection } from "./connection.ts";

const FEWEST_TO_SEARCH = 8;

export interface LibraryState {
  readonly offered: readonly ListedStudy[];
  readonly recent: readonly ListedStudy[];
  readonly leftOut: readonly string[];
  readonly lexica: readonly string[];
  readonly isLong: boolean;
  readonly query: string;
  readonly fault?: string;
  setQuery(query: string): void;
  create(fields: Request<"create">): void;
  forget(study: string): void;
}

/** It is asked for again when `lists` changes. */
export function useLibrary(connection: Connection, lists: number): LibraryState {
  const { ask } = connection;
  const [query, setQuery] = useState("");
  const [forgotten, setForgotten] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  const { reply, fault } = useAnswer(connection, "library", {}, `${lists} ${forgotten}`);
  const { offered = [], recent = [], leftOut = [], lexica = [] } = reply ?? {};
  const matches = ({ names, source, title = "" }: ListedStudy): boolean =>
    `${names.join(" ")} ${source} ${title}`.toLowerCase().includes(query.trim().toLowerCase());
  const refuse = ({ message }: Error): void => setRefusal(message);
  useEffect(() => void (document.title = "Games · tilepipe"), []);
  return {
    ...{ leftOut, lexica, query, setQuery },
    offered: offered.filter(matches),
    recent: recent.filter(matches),
    isLong: offered.length + recent.length >= FEWEST_TO_SEARCH || query !== "",
    fault: fault ?? refusal,
    create: (fields) =>
      ask("create", fields).then(
        ({ study }) => location.hash = studyHash({ study: study!, tab: "edit" }),
        refuse,
      ),
    forget: (study) => ask("forget", { study }).then(() => setForgotten(forgotten + 1), refuse),
  };
}
