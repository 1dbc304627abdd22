import type { JSX } from "../../../page/preact.ts";
import { TopBar } from "../../../page/top_bar.tsx";
import { studyHash } from "../state/address.ts";
import { copyCgp, saveGcg, savePicture } from "../state/saving.ts";
import type { Workspace } from "../state/workspace.ts";
import { IconButton } from "./parts.tsx";

function LexiconChoice({ space: { view: { lexicon }, edit } }: { space: Workspace }): JSX.Element {
  const { name, summary, isChosen, choices, warning, fault } = lexicon;
  return (
    <select
      class={warning || fault ? "lexicon doubtful" : "lexicon"}
      aria-label="Lexicon"
      title={summary}
      value={isChosen ? name : ""}
      onChange={({ currentTarget: { value } }) =>
        edit({ kind: "lexicon", name: value || undefined })}
    >
      <option value="">{isChosen ? "The game's own" : summary}</option>
      {[...new Set([...choices, ...isChosen ? [name] : []])].map((choice) => (
        <option key={choice} value={choice}>
          {isChosen && choice === name ? summary : choice}
        </option>
      ))}
    </select>
  );
}

export function StudyBar({ space }: { space: Workspace }): JSX.Element {
  const { view, report, setDialog } = space;
  const { title, source, isPosition, isCorrected, step } = view;
  const item = (label: string, act: () => void, isOff = false): JSX.Element => (
    <button type="button" class="quiet" disabled={isOff} onClick={act}>{label}</button>
  );
  return (
    <TopBar current="board">
      <span class="title muted">{title ?? source}{isCorrected && ", with your corrections"}</span>
      <LexiconChoice space={space} />
      <a class="button quiet roomy" href="#games">Games</a>
      <IconButton icon="menu" label="Menu" popovertarget="menu" />
      <div
        id="menu"
        popover="auto"
        class="panel"
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
      >
        <a class="button quiet" href="#games">Open or enter a game…</a>
        <a class="button quiet" href={`${studyHash(view)}&setup`}>Set up from this position…</a>
        <hr />
        {item("Save as GCG", () => report(saveGcg(space)), isPosition)}
        {item("Copy as CGP", () => report(copyCgp(space)), !step.cgp)}
        {item("Share a link…", () => setDialog("share"))}
        {item("Save as picture", () => report(savePicture(space)))}
        <hr />
        {item("Game details…", () => setDialog("details"))}
        {item("Keys…", () => setDialog("keys"))}
      </div>
    </TopBar>
  );
}
