import type { JSX } from "../../../page/preact.ts";
import type { Workspace } from "../state/workspace.ts";
import { Dialog, onFields } from "./parts.tsx";

const KEYS = [
  ["← → Home End", "step through the game"],
  ["↑ ↓", "choose a move, or a mistake of the review"],
  ["A–Z 0–9", "type a move, a rack or a note; no click is needed"],
  ["Enter", "rank what is typed or laid; again, play it"],
  ["Esc", "take back what is typed, laid or chosen"],
  [", .", "the panel before, or the next"],
  ["Shift+← Shift+→", "step through an endgame's line"],
  ["Shift+↑ Shift+↓", "into a variation that leaves from here, or back"],
  ["Space", "on the board: put the arrow there, or turn it"],
  ["Shift+A", "on the board: a blank"],
  ["Tab", "on to the board, the buttons and the fields"],
  ["Ctrl+Z Ctrl+Y", "undo, redo"],
  ["Ctrl+S Ctrl+V", "save as GCG; open a copied game or position"],
  ["F1", "this list"],
];

export function KeysDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="legend">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function NameFields(
  { names, title }: { names?: readonly string[]; title?: string },
): JSX.Element {
  return (
    <>
      <label>
        First player<input name="first" maxLength={200} defaultValue={names?.[0]} />
      </label>
      <label>
        Second player<input name="second" maxLength={200} defaultValue={names?.[1]} />
      </label>
      <label>
        Title<input name="title" maxLength={200} defaultValue={title} />
      </label>
    </>
  );
}

export function DetailsDialog(
  { space: { view, edit, setDialog } }: { space: Workspace },
): JSX.Element {
  const { source, description, lexicon, step: { cgp }, isCorrected } = view;
  const close = (): void => setDialog(undefined);
  const save = onFields((field) => {
    edit({ kind: "details", names: [field("first"), field("second")], title: field("title") });
    close();
  });
  return (
    <Dialog title="Game details" onClose={close}>
      <form class="fields" onSubmit={save}>
        <NameFields {...view} />
        {cgp && (
          <label>
            This position as CGP<input
              readOnly
              value={cgp}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          </label>
        )}
        <p class="muted">From: {source}. Lexicon: {lexicon.summary}.</p>
        {description && <p class="note">{description}</p>}
        <div class="toolbar">
          <button type="submit" class="primary">Save</button>
          {isCorrected && (
            <button type="button" onClick={() => (edit({ kind: "revert" }), close())}>
              Drop my corrections
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
