// A position being set up. It is kept in the tab's history, so that a reload does not lose it.
import type { Setup } from "../../../../study/input_schema.ts";
import type { Cursor } from "../../../page/board.tsx";
import { useEffect, useState } from "../../../page/preact.ts";
import type { ReplyTo, Request } from "../../message_schema.ts";
import { studyHash } from "./address.ts";
import { useAnswer } from "./answer.ts";
import type { Connection } from "./connection.ts";
import { advanced, clicked, letterOfKey, steered } from "./cursor.ts";

export interface SetupState {
  readonly reply: ReplyTo<"setup">;
  readonly setup: Setup;
  readonly cursor: Cursor;
  change(change: Partial<Setup>): void;
  setLexicon(name: string): void;
  point(square: number): void;
  /** Puts a letter under the arrow, and moves on. */
  lay(letter: string): void;
  erase(): void;
  press(event: KeyboardEvent): void;
  open(): void;
}

export function useSetup(
  connection: Connection,
  from: Request<"setup">["from"],
): { state?: SetupState; fault?: string } {
  const [own, setOwn] = useState<Pick<Request<"setup">, "setup" | "lexicon">>(history.state ?? {});
  const [pointed, setCursor] = useState<Cursor>();
  const [refusal, setRefusal] = useState<string>();
  const { reply, fault } = useAnswer(connection, "setup", { from, ...own });
  useEffect(() => history.replaceState(own, ""), [own]);
  if (!reply) return { fault };
  const setup = own.setup ?? reply.setup;
  const { size, start, points } = reply.board;
  const cursor = pointed ?? { square: start, down: false };
  const change = (changed: Partial<Setup>): void =>
    setOwn((last) => ({ ...last, setup: { ...last.setup ?? setup, ...changed } }));
  const put = (square: number, letter: string): void =>
    change({
      tiles: Array.from({ length: size * size }, (_, at) =>
        at === square ? letter : setup.tiles[at] ?? ""),
    });
  const lay = (letter: string): void => {
    put(cursor.square, letter);
    setCursor(advanced(cursor, size) ?? cursor);
  };
  const erase = (): void => {
    const at = setup.tiles[cursor.square] ? cursor : advanced(cursor, size, -1) ?? cursor;
    put(at.square, "");
    setCursor(at);
  };
  const state: SetupState = {
    ...{ reply, setup, cursor, change, lay, erase },
    setLexicon: (lexicon) => setOwn({ setup, lexicon }),
    point: (square) => setCursor(clicked(pointed, square)),
    press(event): void {
      if (event.ctrlKey || event.metaKey) return;
      const [moved, letter] = [steered(cursor, size, event.key), letterOfKey(event, points)];
      if (moved) setCursor(moved);
      else if (letter) lay(letter);
      else if (event.key === "Backspace") erase();
      else if (event.key === "Delete") put(cursor.square, "");
      else if (event.key === "Enter") state.open();
      else return;
      event.preventDefault();
    },
    open: () =>
      connection.ask("setup", { from, ...own, opens: true }).then(
        ({ study }) => study && (location.hash = studyHash({ study })),
        ({ message }) => setRefusal(message),
      ),
  };
  return { state, fault: fault ?? refusal };
}
