// While this panel is open, the entry box writes on the score sheet.
import type { JSX } from "../../../page/preact.ts";
import { studyHash } from "../state/address.ts";
import { lineAt, rowAt } from "../state/study.ts";
import type { Workspace } from "../state/workspace.ts";
import { EventCard, eventWords } from "./event_card.tsx";

const LINES = [
  ["aeinrst 8d retains", "a rack and a play; the rack may be partial, or left out"],
  ["h4 QUiZ", "down from H4; among capitals, a small letter is a blank"],
  ["8d retains 64", "with the score on the sheet, if that is wrong"],
  ["-abc, -3, pass", "an exchange, one of unknown tiles, a pass"],
  ["lost challenge", "a turn lost to a failed challenge"],
  ["--, +5", "the play is challenged off, or earns a bonus"],
  ["time 2 -10", "a time penalty for the second player; a name will do"],
  ["(eiu) 1", "tiles left when scoreless turns end the game"],
  ["# text", "a note"],
  ["insert 8d cat, delete", "a move before this one; this event goes"],
];

export function EditPanel({ space }: { space: Workspace }): JSX.Element {
  const { view, edit, go } = space;
  const { place, names, isPosition, consequences } = view;
  const line = lineAt(view);
  const row = rowAt(view) ?? line.rows.at(-1);
  const isSheet = !isPosition && place.line === 0;
  const action = (label: string, text: string): JSX.Element => (
    <button
      type="button"
      disabled={!row}
      onClick={() => edit({ kind: isSheet ? "enter" : "try", text })}
    >
      {label}
    </button>
  );
  return (
    <div class="scroller">
      <EventCard space={space} isBrief />
      {row && !rowAt(view) && <p class="muted last">Last: {names[row.player]}, {eventWords(row)}
      </p>}
      {consequences.length > 0 && (
        <div class="caution consequences" role="alert">
          <b>That changed later turns. Correct them, or undo it.</b>
          {consequences.map((text) => <p key={text}>{text}</p>)}
        </div>
      )}
      {line.fault && consequences.length === 0 && (
        <p class="fault" role="alert">
          A later move no longer fits: {line.fault}. Go to it, and correct it.
        </p>
      )}
      <div class="toolbar">
        {isSheet && action("Challenged off", "--")}
        {isSheet && action("+5", "+5")}
        {row && action(isSheet ? "Delete" : "Delete from here", "delete")}
        {isPosition
          ? <a class="button" href={`${studyHash(view)}&setup`}>Change the position…</a>
          : isSheet
          ? <button type="button" onClick={() => space.setDialog("details")}>Players…</button>
          : (
            <button type="button" onClick={() => go({ line: 0, at: line.from })}>
              Back to the game
            </button>
          )}
      </div>
      {row && (
        <textarea
          key={`${place.line} ${place.at} ${row.note}`}
          aria-label="Note"
          placeholder={`A note on ${row.label}`}
          maxLength={10_000}
          defaultValue={row.note ?? ""}
          onChange={({ currentTarget: { value } }) => edit({ kind: "note", text: value })}
        />
      )}
      {isSheet && (
        <dl class="legend">
          {LINES.map(([example, meaning]) => (
            <div key={example}>
              <dt>{example.split(", ").map((part) => <kbd key={part}>{part}</kbd>)}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
