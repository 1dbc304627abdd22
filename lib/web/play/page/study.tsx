// A GCG to step through, analyse and review.
import type { ListedMove, StudyStep } from "../../../session/view_types.ts";
import { Board, Tile } from "../../page/board.tsx";
import { Chart, percent } from "../../page/chart.tsx";
import { type JSX, useEffect, useMemo, useState } from "../../page/preact.ts";
import type { Ask } from "./connection.ts";
import { MoveList } from "./move_list.tsx";
import { Scores } from "./panels.tsx";

export interface Studied {
  gcg: string;
  names: string[];
  steps: StudyStep[];
  warnings: { line: number; message: string }[];
  reviewsAtOnce: boolean;
}

interface Review {
  turns: { remarks: string; mistake?: string; winLoss?: number; best?: { move: string } }[];
  summary: { headings: string[]; rows: string[][] };
  curve: { turn: number; win: number }[];
}

function ReviewPanel(
  { review: { summary, curve }, name, onTurn }: {
    review: Review;
    name: string;
    onTurn(turn: number): void;
  },
): JSX.Element {
  const points = curve.map(({ turn, win }) => ({ x: turn, y: win }));
  return (
    <section class="panel" aria-label="Review">
      <h2>Review</h2>
      <Chart
        label="Chance of winning"
        series={[{ name: `Chance for ${name}, by turn`, points }]}
        formatY={percent}
        onChoose={(index) => onTurn(curve[index].turn)}
      />
      <table>
        {summary.headings.map((heading, column) => (
          <tr key={heading}>
            <th>{heading}</th>
            {summary.rows.map((row, seat) => <td key={seat} class="number name">{row[column]}</td>)}
          </tr>
        ))}
      </table>
    </section>
  );
}

export function Study(
  { studied, ask, onClose }: { studied: Studied; ask: Ask; onClose(): void },
): JSX.Element {
  const { gcg, names, steps, warnings } = studied;
  const [turn, setTurn] = useState(1);
  const [preview, setPreview] = useState<ListedMove>();
  const [showsMoves, setShowsMoves] = useState(false);
  const [review, setReview] = useState<Review | string>("");
  const goTo = (turn: number): void => setTurn(Math.max(1, Math.min(steps.length, turn)));
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);
  const startReview = (): void => {
    setReview("Reviewing…");
    ask<Review>({ type: "review", gcg }, leaving.signal).catch(({ message }) => message).then(
      setReview,
    );
  };
  useEffect(() => void (studied.reviewsAtOnce && startReview()), []);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void =>
      goTo(turn + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [turn]);
  const step = steps[turn - 1];
  const verdicts = typeof review === "string" ? [] : review.turns;
  const verdict = verdicts[turn - 1];
  const advice = verdict?.mistake
    ? ` ${verdict.best!.move} wins ${percent(verdict.winLoss!, 1)} more often.`
    : "";
  return (
    <main>
      <Scores names={names} scores={step.scores} onTurn={step.player} />
      <div class="table">
        <Board view={step.board} placements={preview?.placements ?? step.placements} />
        <div class="rack">
          {step.rack.map((letter, slot) => (
            <span key={slot} class="slot">
              <Tile letter={letter} points={step.board.points} />
            </span>
          ))}
        </div>
        <p role="status">
          {`Turn ${turn} of ${steps.length}: ${step.played ?? "to move"}.${advice} ${
            typeof review === "string" ? review : ""
          }`}
        </p>
        <div class="actions">
          <button type="button" disabled={turn === 1} onClick={() => goTo(turn - 1)}>
            Previous
          </button>
          <button type="button" disabled={turn === steps.length} onClick={() => goTo(turn + 1)}>
            Next
          </button>
          <button type="button" onClick={() => setShowsMoves(!showsMoves)}>
            {showsMoves ? "Hide legal moves" : "Show legal moves"}
          </button>
          <button type="button" disabled={typeof review !== "string"} onClick={startReview}>
            Review
          </button>
          <button type="button" onClick={onClose}>Back to the game</button>
        </div>
      </div>
      <aside>
        {showsMoves && (
          <MoveList ask={ask} place={{ gcg, turn }} onPreview={setPreview} onChoose={setPreview} />
        )}
        <section class="panel">
          <h2>Turns</h2>
          <div class="scroll">
            <table>
              {steps.map(({ turn: number, player, played }, index) => (
                <tr
                  key={number}
                  class="choice"
                  aria-current={number === turn}
                  onClick={() => goTo(number)}
                >
                  <td class="muted name">{`${number}. ${names[player]}`}</td>
                  <td>
                    <button type="button" class="plain">{played ?? "to move"}</button>
                  </td>
                  <td class="warning">{verdicts[index]?.remarks}</td>
                </tr>
              ))}
            </table>
          </div>
          {warnings.map(({ line, message }, index) => (
            <p key={index} class="warning">{`Line ${line}: ${message}`}</p>
          ))}
        </section>
        {typeof review !== "string" && (
          <ReviewPanel
            review={review}
            name={names[0]}
            onTurn={goTo}
          />
        )}
      </aside>
    </main>
  );
}
