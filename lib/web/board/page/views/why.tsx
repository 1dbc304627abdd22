// Why a move is worth what it is: the replies to it, an endgame's line, or a pre-endgame's draws.
import type { JSX } from "../../../page/preact.ts";
import type { Candidate } from "../../view_schema.ts";
import type { Workspace } from "../state/workspace.ts";
import { Draws } from "./draws.tsx";
import { counted, percent } from "./figures.ts";
import { spreadOf, WinChance } from "./move_table.tsx";

interface WhyProps {
  space: Workspace;
  move: Candidate;
}

function Line({ space: { analysis, view: { step, names } }, move }: WhyProps): JSX.Element {
  const { chosen, ply, look } = analysis;
  const reached = chosen?.move === move.move && move.steps![ply];
  return (
    <div class="line wide" role="group" aria-label="The best line">
      <h4>
        The best line <span class="roomy">(Shift and an arrow steps through it)</span>
      </h4>
      {move.steps!.map(({ label }, at) => (
        <button
          key={at}
          type="button"
          class={`seat-${(step.onTurn + at) % 2}`}
          aria-pressed={chosen?.move === move.move && at === ply}
          onClick={() => look({ chosen: move, ply: at, reply: undefined })}
        >
          {label}
        </button>
      ))}
      {reached && (
        <p class="muted left" aria-live="polite">
          {reached.left.map((tiles, side) =>
            `${names[(step.onTurn + side) % 2]} ${tiles ? `has ${tiles} left` : "is out"}.`
          ).join(" ")}
        </p>
      )}
    </div>
  );
}

function Replies(
  { space: { analysis }, move, kind }: WhyProps & { kind: "likeliest" | "dangerous" },
): JSX.Element {
  const { chosen, reply, look } = analysis;
  return (
    <div class="replies">
      <h4>
        {kind === "likeliest"
          ? `Replies in ${counted(move.why!.deals, "deal")}`
          : "Dangerous places"}
      </h4>
      {move.why![kind].map(({ move: text, label, score, chance }) => {
        const isDrawn = chosen?.move === move.move && reply === text;
        return (
          <button
            key={text}
            type="button"
            aria-pressed={isDrawn}
            onClick={() => look({ chosen: move, ply: 0, reply: isDrawn ? undefined : text })}
          >
            <span>{label}</span> <span>{score}</span> <span class="muted">{percent(chance)}</span>
          </button>
        );
      })}
    </div>
  );
}

export function Why({ space, move }: WhyProps): JSX.Element {
  const { label, why, steps, draws, phonies, withdrawn } = move;
  const isSampled = why && why.deals > 0 && !steps;
  return (
    <section class="why" aria-label={`Why ${label}`}>
      <h3 class="wide">
        {label}{" "}
        <span class="muted">
          <WinChance move={move} /> {spreadOf(move)}
        </span>
      </h3>
      {phonies && (
        <p class="wide caution">
          A phony. Not in {space.view.lexicon.name}: {phonies.join(", ")}. {withdrawn
            ? "It came off, so it is ranked as a pass."
            : "It is ranked as if nobody challenged it."}
        </p>
      )}
      {steps && <Line space={space} move={move} />}
      {draws && <Draws move={move} />}
      {isSampled && (
        <>
          {why.plies.slice(0, 2).map(({ meanScore, bingoRate }, ply) => (
            <p key={ply}>
              <span class="muted">{ply === 0 ? "Reply" : "Next turn"}:</span> {meanScore.toFixed(0)}
              {" "}
              points, {percent(bingoRate, 0)} bingos
            </p>
          ))}
          <Replies space={space} move={move} kind="likeliest" />
          {why.dangerous.length > 0 && <Replies space={space} move={move} kind="dangerous" />}
        </>
      )}
    </section>
  );
}
