// A list of moves, of which one can be chosen.
import type { JSX } from "../../../page/preact.ts";
import type { Candidate } from "../../view_schema.ts";
import { playOn } from "../state/submit.ts";
import type { Workspace } from "../state/workspace.ts";
import { percent, signed } from "./figures.ts";
import { useFollow } from "./parts.tsx";

const MEANINGS: Record<string, string> = {
  Equity: "The score and the value of the leave, with no search",
  Win: "The chance of winning, and its standard error",
  Spread: "The expected lead at the end of the game",
};

interface MoveTableProps {
  space: Workspace;
  label: string;
  moves: readonly Candidate[];
  /** With chances and spreads, and so many ranks. Otherwise with equities. */
  top?: number;
}

export function WinChance({ move: { win, winError } }: { move: Candidate }): JSX.Element {
  if (win === undefined) return <>…</>;
  const error = winError ? `±${Math.max(0.1, 100 * winError).toFixed(1)}` : "";
  return (
    <>
      {percent(win)}
      <small>{error}</small>
    </>
  );
}

/** An endgame's is a whole number. */
export function spreadOf({ spread, steps }: Candidate): string {
  return spread === undefined ? "…" : signed(spread, steps ? 0 : 1);
}

export function MoveTable({ space, label, moves, top }: MoveTableProps): JSX.Element {
  const { chosen, choose, own } = space.analysis;
  const at = moves.findIndex(({ move }) => move === chosen?.move);
  const ref = useFollow<HTMLTableElement>("[aria-selected=true]", `${chosen?.move} ${at < 0}`);
  const headings = top === undefined ? ["Equity"] : ["Win", "Spread"];
  return (
    <table
      ref={ref}
      class="moves"
      role="grid"
      aria-label={label}
      tabIndex={0}
      aria-activedescendant={at < 0 ? undefined : `move-${at}`}
    >
      <thead>
        <tr>
          <th class="rank" aria-label="Rank">#</th>
          <th>Move</th>
          <th class="number">Score</th>
          <th class="leave">Leave</th>
          {headings.map((heading) => (
            <th key={heading} class={`number ${heading.toLowerCase()}`} title={MEANINGS[heading]}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {moves.map((move, row) => (
          <tr
            key={move.move}
            id={`move-${row}`}
            class={move.played ? "played" : ""}
            aria-selected={row === at}
            onClick={() => choose(move)}
            onDblClick={() => playOn(space, move)}
          >
            <td class="rank">{move.rank ?? `>${top}`}</td>
            <td class="label">
              <span class={move.withdrawn ? "struck" : ""}>{move.label}</span>
              {move.phonies && (
                <abbr title={`Not in the lexicon: ${move.phonies.join(", ")}`}>*</abbr>
              )}
              {move.played
                ? <mark>played</mark>
                : own.includes(move.move) && <mark class="own">yours</mark>}
            </td>
            <td class="number">{move.score}</td>
            <td class="leave">{move.leave}</td>
            {top === undefined
              ? <td class="number">{move.kind === "pass" ? "" : move.equity.toFixed(1)}</td>
              : (
                <>
                  <td class="number win" style={{ "--share": move.win ?? 0 }}>
                    <WinChance move={move} />
                  </td>
                  <td class="number" title={move.spreadError ? `±${move.spreadError}` : undefined}>
                    {spreadOf(move)}
                  </td>
                </>
              )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
