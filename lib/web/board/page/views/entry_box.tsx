// The one box that takes moves, racks and notes, and the line that answers it.
import type { JSX } from "../../../page/preact.ts";
import { rowAt } from "../state/study.ts";
import { submit } from "../state/submit.ts";
import type { Workspace } from "../state/workspace.ts";
import { IconButton, VERBATIM } from "./parts.tsx";

function promptOf({ view, entryKind, review }: Workspace): string {
  const { names, step } = view;
  if (review.isPractising) return "Your move, such as 8H QUIZ";
  if (entryKind === "try") return step.turn ? "Try a move (8H QUIZ, -ABC) or a rack" : "# A note";
  if (step.turn === undefined) return "time 2 -10, # a note, or delete";
  return rowAt(view)
    ? `Correct turn ${step.turn}: rack, move or both`
    : `${names[step.onTurn]}: rack and move`;
}

function Phonies({ words }: { words?: readonly string[] }): JSX.Element {
  return <>{words && <span class="fault">. Not in the lexicon: {words.join(", ")}</span>}</>;
}

/** For as long as a move of the user's own is the chosen one. */
function Ranked(
  { space: { analysis: { chosen, own }, entryKind } }: { space: Workspace },
): JSX.Element | null {
  if (!chosen || !own.includes(chosen.move) || entryKind !== "try") return null;
  return (
    <span>
      {chosen.label} is in the list<Phonies words={chosen.phonies} />. Enter again plays it.
    </span>
  );
}

function Answer({ space }: { space: Workspace }): JSX.Element {
  const { message, preview, view, text, draft, review } = space;
  const { label, score, phonies } = preview.reply ?? {};
  const fault = message?.isFault ? message.text : view.saveFault && `Not saved: ${view.saveFault}`;
  if (fault) return <span class="fault">{fault}</span>;
  if (message) return <span>{message.text}</span>;
  if (!text && !draft.cursor && !review.isPractising) return <Ranked space={space} />;
  if (!label) return <>{preview.fault && <span class="muted">{preview.fault}</span>}</>;
  return (
    <span>
      <b>{label}</b> scores {score}
      <Phonies words={phonies} />
    </span>
  );
}

export function EntryBox({ space }: { space: Workspace }): JSX.Element {
  const { view, text, draft, actions, report, entryKind } = space;
  return (
    <div class={`entry ${entryKind}`}>
      <input
        id="entry"
        aria-label={entryKind === "enter" ? "A line of the score sheet" : "A move or a rack to try"}
        aria-describedby="answer"
        placeholder={promptOf(space)}
        enterkeyhint="go"
        maxLength={2000}
        {...VERBATIM}
        value={text}
        onInput={({ currentTarget: { value } }) => (draft.clear(), space.setText(value))}
      />
      {(text || draft.placements.length > 0) && (
        <button
          type="button"
          class="primary"
          onClick={() => submit(space, text)}
        >
          Enter
        </button>
      )}
      {draft.cursor && (
        <IconButton
          icon="close"
          label="Take the tiles back"
          onClick={draft.clear}
        />
      )}
      <IconButton
        icon="undo"
        label="Undo"
        aria-disabled={!view.canUndo}
        onClick={() => report(actions.undo())}
      />
      <IconButton
        icon="redo"
        label="Redo"
        aria-disabled={!view.canRedo}
        onClick={() => report(actions.redo())}
      />
      <p id="answer" role="status">
        <Answer space={space} />
      </p>
    </div>
  );
}
