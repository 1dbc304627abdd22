// What lies on the board besides its own tiles, and the racks and scores that go with that.
import type { Placement } from "../../../../session/view_types.ts";
import type { StepView } from "../../view_schema.ts";
import { spentOf } from "./draft.ts";
import { rowAt } from "./study.ts";
import type { Workspace } from "./workspace.ts";

export type DrawnTile = Placement & { kind: string };

export interface Drawn {
  readonly placements: DrawnTile[];
  readonly heat?: number[];
}

function as(kind: string, placements: readonly Placement[] = []): DrawnTile[] {
  return placements.map((placement) => ({ ...placement, kind }));
}

/** The place on show or, while an endgame's line is drawn, the last move of it that is. */
export function shownStep(space: Workspace): StepView & { spent: readonly boolean[] } {
  const { view: { step }, draft, text, analysis: { chosen, ply }, tab } = space;
  const reached = draft.cursor || text || tab === "edit" ? undefined : chosen?.steps?.[ply];
  if (!reached) return { ...step, spent: draft.spent };
  const { rack, unseen, placements, totals: [own, other] } = reached;
  return {
    ...step,
    rack,
    unseen,
    rackSize: rack.length,
    spent: spentOf(rack, placements),
    onTurn: (step.onTurn + ply) % 2 === 0 ? 0 : 1,
    totals: step.onTurn === 0 ? [own, other] : [other, own],
  };
}

/** What the user is laying, else the chosen move, else the move of the game. */
export function drawnOn({ view, draft, text, preview, analysis, review, tab }: Workspace): Drawn {
  if (draft.cursor) return { placements: as("pending", draft.placements) };
  if (text && preview.reply?.move) return { placements: as("pending", preview.reply.placements) };
  const { showsHeat, focus, ply, reply } = analysis;
  const isHeated = showsHeat && tab === "analysis";
  const chosen = tab === "edit" ? undefined : isHeated ? focus : analysis.chosen;
  if (review.isPractising && review.attempt.isRevealed) {
    return { placements: as("preview", review.row?.best?.placements) };
  }
  if (!chosen) {
    const row = rowAt(view);
    const isWithdrawn = row?.isWithdrawn || row?.kind === "withdrawn";
    return { placements: as(isWithdrawn ? "withdrawn" : "played", view.step.placements) };
  }
  const later = (chosen.steps ?? []).slice(1, ply + 1)
    .flatMap(({ placements }, at) => as(at % 2 === 0 ? "reply" : "preview", placements));
  return {
    placements: [
      ...as(chosen.withdrawn ? "withdrawn" : "preview", chosen.placements),
      ...later,
      ...as("reply", reply ? chosen.replies?.[reply] : []),
    ],
    heat: isHeated ? chosen.why?.heat.flat() : undefined,
  };
}
