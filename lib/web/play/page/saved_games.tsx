import { type JSX, useState } from "../../page/preact.ts";
import type { Reply } from "../message_schema.ts";
import { analysisLink } from "./analysis_link.ts";
import { type Ask, useAnswer } from "./connection.ts";
import { Dialog } from "./dialogs.tsx";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function SavedGames({ ask, onClose }: { ask: Ask; onClose(): void }): JSX.Element {
  const [earlier, setEarlier] = useState<Reply<"games">["games"]>([]);
  const page = useAnswer<"games">(ask, { type: "games", skip: earlier.length });
  const [fault, setFault] = useState("");
  const games = [...earlier, ...page.reply?.games ?? []];
  const complain = ({ message }: Error): void => setFault(message);
  const resume = (file: string): unknown => ask({ type: "resume", file }).then(onClose, complain);
  const analyse = (file: string): unknown =>
    ask<"saved">({ type: "saved", file })
      .then(({ gcg }) => location.assign(analysisLink(gcg)), complain);
  return (
    <Dialog
      title="Saved games"
      kind="wide"
      closeLabel="Close"
      fault={fault || page.fault}
      onClose={onClose}
    >
      <ul class="saved">
        {games.map(({ file, savedAt, names, scores, lexicon, turns, over, onTable, fault }) => (
          <li key={file} title={file}>
            <div>
              <strong>
                {fault
                  ? file.split(/[\\/]/).at(-1)
                  : names.map((name, seat) =>
                    `${name} ${scores[seat]}`
                  ).join(" – ")}
              </strong>
              <small>
                {[
                  DATES.format(savedAt),
                  lexicon,
                  fault ?? (over ? "finished" : `turn ${turns + 1}`),
                  onTable && "on the table",
                ].filter(Boolean).join(" · ")}
              </small>
            </div>
            {!fault && !over && !onTable && (
              <button
                type="button"
                onClick={() => resume(file)}
              >
                Resume
              </button>
            )}
            {!fault && (over || (!onTable && turns > 0)) && (
              <button
                type="button"
                onClick={() => analyse(file)}
              >
                Analyse
              </button>
            )}
          </li>
        ))}
      </ul>
      {page.reply && games.length < page.reply.total && (
        <button
          type="button"
          class="quiet"
          onClick={() => setEarlier(games)}
        >
          Older games
        </button>
      )}
    </Dialog>
  );
}
