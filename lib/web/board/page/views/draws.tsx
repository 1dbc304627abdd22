// A pre-endgame move's draws, grouped by how the game then ends.
import type { JSX } from "../../../page/preact.ts";
import type { Candidate } from "../../view_schema.ts";
import { counted, percent, signed } from "./figures.ts";

/** A longer group starts folded. */
const MOST_UNFOLDED = 24;

const OUTCOMES = [
  { look: "wins", heading: "Wins", holds: (win: number) => win === 1 },
  {
    look: "mixed",
    heading: "Ties, or may go either way,",
    holds: (win: number) => win > 0 && win < 1,
  },
  { look: "loses", heading: "Loses", holds: (win: number) => win === 0 },
];

export function Draws({ move: { draws = [], drawSummary } }: { move: Candidate }): JSX.Element {
  return (
    <div class="wide">
      {drawSummary && <p>It {drawSummary}.</p>}
      {OUTCOMES.map(({ look, heading, holds }) => {
        const group = draws.filter(({ win }) => holds(win));
        const share = group.reduce((sum, { chance }) => sum + chance, 0);
        return group.length > 0 && (
          <details key={look} open={group.length <= MOST_UNFOLDED}>
            <summary>
              {heading} after {counted(group.length, "draw")} ({percent(share)})
            </summary>
            <ul class={`draws ${look}`}>
              {group.map(({ tiles, chance, win, spread }) => (
                <li key={tiles} title={`Drawn ${percent(chance)} of the time`}>
                  <b>{tiles || "No tile"}</b> {look === "mixed" && `${percent(win, 0)} `}
                  <small>{signed(spread)}</small>
                </li>
              ))}
            </ul>
          </details>
        );
      })}
    </div>
  );
}
