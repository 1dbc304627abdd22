import type { MoveFilter } from "../../../../study/input_schema.ts";
import type { JSX } from "../../../page/preact.ts";
import { playOn } from "../state/submit.ts";
import type { Workspace } from "../state/workspace.ts";
import { counted } from "./figures.ts";
import { MoveTable } from "./move_table.tsx";
import { VERBATIM } from "./parts.tsx";

export function MovesPanel({ space }: { space: Workspace }): JSX.Element {
  const {
    view: { step },
    search: { filter, answer: { reply, fault }, setFilter, showMore },
    analysis,
  } = space;
  const { chosen } = analysis;
  if (step.obstacle) return <p class="empty">{step.obstacle}.</p>;
  const field = (name: "search" | "uses" | "keeps", label: string): JSX.Element => (
    <input
      type="search"
      name={name}
      aria-label={label}
      placeholder={label}
      maxLength={60}
      {...VERBATIM}
      value={filter[name] ?? ""}
      onInput={({ currentTarget: { value } }) => setFilter({ [name]: value })}
    />
  );
  const choice = (
    name: "kind" | "sort",
    label: string,
    options: Record<string, string>,
  ): JSX.Element => (
    <select
      aria-label={label}
      value={filter[name] ?? ""}
      onChange={({ currentTarget: { value } }) =>
        setFilter({ [name]: value || undefined } as MoveFilter)}
    >
      {Object.entries(options).map(([value, text]) => (
        <option key={value} value={value}>{text}</option>
      ))}
    </select>
  );
  return (
    <>
      <div class="toolbar filters" role="search">
        {field("search", "Word or square")}
        {field("uses", "Uses tiles")}
        {field("keeps", "Keeps tiles")}
      </div>
      <div class="toolbar found">
        {choice("kind", "Kind of move", {
          "": "All",
          play: "Plays",
          bingo: "Bingos",
          exchange: "Exchanges",
        })}
        {choice("sort", "Order", { "": "By equity", score: "By score" })}
        <p role="status" class={fault ? "fault" : "muted"}>
          {fault ??
            (reply && `${reply.found.toLocaleString("en")} of ${counted(reply.total, "move")}`)}
        </p>
        <button
          type="button"
          disabled={!chosen}
          onClick={() => (analysis.rank(chosen!), space.setTab("analysis"))}
        >
          Rank
        </button>
        <button type="button" disabled={!chosen} onClick={() => playOn(space, chosen!)}>
          Play
        </button>
      </div>
      <div class="scroller">
        <MoveTable space={space} label="All moves" moves={reply?.moves ?? []} />
        {showMore && <button type="button" class="quiet" onClick={showMore}>Show more</button>}
      </div>
    </>
  );
}
