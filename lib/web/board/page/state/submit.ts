// What Enter does with a typed line, with laid tiles, or with the chosen move.
import type { Candidate } from "../../view_schema.ts";
import type { Workspace } from "./workspace.ts";

export function playOn({ edit }: Workspace, { move }: Candidate): void {
  edit({ kind: "try", text: move });
}

/** To the next mistake, once this one is solved or shown. */
function practiseOn({ review: { next, attempt }, go }: Workspace): void {
  if (next && (attempt.isSolved || attempt.isRevealed)) go({ line: 0, at: next.at });
}

/** The box is emptied at once for the next line, and a refused one is put back. */
export function submit(space: Workspace, text: string): void {
  const { draft, analysis: { chosen }, review, entryKind } = space;
  if (draft.placements.length === 0 && text.trim() === "") {
    if (review.isPractising) practiseOn(space);
    else if (chosen && entryKind === "try") playOn(space, chosen);
    return;
  }
  space.setText("");
  space.report(
    take(space, text).catch((error) => {
      const box = document.getElementById("entry") as HTMLInputElement;
      if (box.value === "") space.setText(text);
      else error.message = `"${text}" was not taken. ${error.message}`;
      throw error;
    }),
  );
}

async function take(space: Workspace, text: string): Promise<void> {
  const { connection: { ask }, view: { study, place, step }, draft, review, entryKind: kind } =
    space;
  const placements = draft.placements.length > 0 ? [...draft.placements] : undefined;
  if (kind === "enter" && !placements) return await space.actions.edit({ kind, text });
  const check = await ask("check", { study, place, kind, text, placements });
  const { move, label = "", score = 0, phonies } = check;
  if (review.isPractising) {
    if (!move) throw new Error('Expected a move, such as "8H QUIZ"');
    draft.clear();
    space.analysis.choose(candidateOf(move, label, score, check.placements));
    return await review.answer(move);
  }
  if (kind === "enter" || !move || !check.isOfRack || step.obstacle) {
    await space.actions.edit({ kind, text: placements ? move! : text });
    return draft.clear();
  }
  draft.clear();
  space.analysis.rank({ ...candidateOf(move, label, score, check.placements), phonies });
  space.setTab("analysis");
}

/** Until the analysis has it. */
function candidateOf(
  move: string,
  label: string,
  score: number,
  placements: Candidate["placements"],
): Candidate {
  return { move, label, score, placements, kind: "play", leave: "", equity: score };
}
