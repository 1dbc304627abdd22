import type { JSX } from "../../../page/preact.ts";
import { TopBar } from "../../../page/top_bar.tsx";
import type { StudyView } from "../../view_schema.ts";
import type { StudyAddress, Tab } from "../state/address.ts";
import type { Connection } from "../state/connection.ts";
import { shownStep } from "../state/drawn.ts";
import { useKeys } from "../state/keys.ts";
import { type StudyActions, useStudy } from "../state/study.ts";
import { useWorkspace, type Workspace } from "../state/workspace.ts";
import { AnalysisPanel } from "./analysis_panel.tsx";
import { DetailsDialog, KeysDialog } from "./dialogs.tsx";
import { ShareDialog } from "./share.tsx";
import { EditPanel } from "./edit_panel.tsx";
import { EntryBox } from "./entry_box.tsx";
import { MovesPanel } from "./moves_panel.tsx";
import { OpponentPanel } from "./opponent_panel.tsx";
import { ReviewPanel } from "./review_panel.tsx";
import { Sheet } from "./sheet.tsx";
import { Controls, Scores, StudyBoard } from "./stage.tsx";
import { StudyBar } from "./study_bar.tsx";
import { Unseen } from "./unseen.tsx";

type Panel = (props: { space: Workspace }) => JSX.Element;

/** The score sheet has a tab only on a small screen. On a large one it is always there. */
const PANELS: Record<Tab, { label: string; Panel: Panel }> = {
  game: { label: "Game", Panel: AnalysisPanel },
  analysis: { label: "Analysis", Panel: AnalysisPanel },
  moves: { label: "Moves", Panel: MovesPanel },
  opponent: { label: "Opponent", Panel: OpponentPanel },
  review: { label: "Review", Panel: ReviewPanel },
  edit: { label: "Edit", Panel: EditPanel },
};

export function StudyScreen(
  { connection, address }: { connection: Connection; address: StudyAddress },
): JSX.Element {
  const { view, fault, actions } = useStudy(connection, address);
  if (view) return <Study {...{ connection, view, actions }} firstTab={address.tab} />;
  return (
    <>
      <TopBar current="board" />
      <main class="waiting">
        {fault
          ? (
            <p role="alert">
              {fault}. <a href="#games">See the games</a>
            </p>
          )
          : <p class="muted">Opening…</p>}
      </main>
    </>
  );
}

interface StudyProps {
  connection: Connection;
  view: StudyView;
  actions: StudyActions;
  firstTab?: Tab;
}

function Study({ connection, view, actions, firstTab }: StudyProps): JSX.Element {
  const space = useWorkspace(connection, view, actions, firstTab);
  useKeys(space);
  const { tab, dialog, review: { reply } } = space;
  const { Panel } = PANELS[tab];
  return (
    <main class="study" data-tab={tab}>
      <StudyBar space={space} />
      <Scores space={space} />
      <StudyBoard space={space} />
      <Controls space={space} />
      <EntryBox space={space} />
      <div class="tabs" role="tablist" aria-label="Panels">
        {Object.entries(PANELS).filter(([name]) => name !== "review" || !view.isPosition).map((
          [name, { label }],
        ) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === tab}
            onClick={() => space.setTab(name as Tab)}
          >
            {label}
            {name === "review" && reply?.isRunning && (
              <small class="roomy">{reply.rows.length}/{reply.total}</small>
            )}
          </button>
        ))}
      </div>
      <section class={`work ${tab}`} role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <Panel space={space} />
      </section>
      <aside class="record" aria-label="The game">
        <Sheet space={space} />
        <Unseen step={shownStep(space)} />
      </aside>
      {dialog === "details" && <DetailsDialog space={space} />}
      {dialog === "share" && <ShareDialog space={space} />}
      {dialog === "keys" && <KeysDialog onClose={() => space.setDialog(undefined)} />}
    </main>
  );
}
