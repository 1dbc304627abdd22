// The score sheet: every event with its running total, and the variations between them.
import type { JSX } from "../../../page/preact.ts";
import type { Row, SheetLine } from "../../view_schema.ts";
import type { Workspace } from "../state/workspace.ts";
import { signed, whole } from "./figures.ts";
import { IconButton, useFollow } from "./parts.tsx";

const MARKS = { small: "?!", medium: "?", large: "??" };

interface LineProps {
  space: Workspace;
  line: SheetLine;
}

function stepProps(
  { space: { view: { place }, go }, line }: LineProps,
  at: number,
): JSX.ButtonHTMLAttributes {
  const isHere = place.line === line.id && place.at === at;
  return {
    "aria-current": isHere ? "step" : undefined,
    tabIndex: isHere ? 0 : -1,
    onClick: () => go({ line: line.id, at }),
  };
}

function Event({ row, at, ...props }: LineProps & { row: Row; at: number }): JSX.Element {
  const { space: { view: { names }, review }, line } = props;
  const { player, kind, label, rack, turn, score, total, note, isWithdrawn, phonies, warnings } =
    row;
  const { mistake, uncertain } =
    review.reply?.rows.find((reviewed) => line.id === 0 && reviewed.at === at) ?? {};
  const looks = [
    `seat-${player}`,
    kind,
    isWithdrawn && "struck",
    score === undefined && "stranded",
  ];
  return (
    <button
      type="button"
      class={`event ${looks.filter(Boolean).join(" ")}`}
      title={`${names[player]} ${rack}`}
      {...stepProps(props, at)}
    >
      <span class="turn">{turn}</span>
      <span class="spoken">{names[player]}{isWithdrawn && ", challenged off"}</span>
      <span class="held">{turn && rack}</span>
      <span class="label">
        <span>{label}</span>
        {phonies && <abbr title={`Not in the lexicon: ${phonies.join(", ")}`}>*</abbr>}
        {mistake && (
          <abbr
            class={`mark ${mistake}`}
            title={`${uncertain ? "Perhaps a" : "A"} ${mistake} mistake`}
          >
            {uncertain ? `(${MARKS[mistake]})` : MARKS[mistake]}
          </abbr>
        )}
      </span>
      <span class="score">{score !== undefined && signed(score)}</span>
      <b class="total">{total !== undefined && whole(total)}</b>
      {warnings.map((warning) => <span key={warning} class="remark caution">{warning}</span>)}
      {note && !review.isPractising && <span class="remark note">{note}</span>}
    </button>
  );
}

/** The rows whose variations are listed after this one. None comes between a play and its challenge. */
function forksAfter(rows: readonly Row[], index: number): number[] {
  const isChallenge = (at: number): boolean => /withdrawn|challenge/.test(rows[at]?.kind);
  if (isChallenge(index + 1)) return [];
  const forks = [index];
  while (forks[0] > 0 && isChallenge(forks[0])) forks.unshift(forks[0] - 1);
  return forks;
}

function LineRows(props: LineProps): JSX.Element {
  const { space, line } = props;
  const { id, from, rows, result, fault } = line;
  const branches = (at: number): JSX.Element[] =>
    space.view.lines.filter((other) => other.parent === id && other.from === at).map((other) => (
      <div key={other.id} class="variation" role="group" aria-label="Variation">
        <LineRows space={space} line={other} />
        <IconButton
          icon="close"
          label="Delete this variation"
          onClick={() =>
            space.edit({ kind: "deleteVariation", line: other.id })}
        />
      </div>
    ));
  const end = from + rows.length;
  const open = id === 0
    ? space.view.isPosition ? "The position as set up" : "The next move"
    : "Play on…";
  return (
    <>
      {rows.map((row, index) => (
        <div key={index}>
          <Event {...props} row={row} at={from + index} />
          {forksAfter(rows, index).map((fork) => branches(from + fork))}
        </div>
      ))}
      <button type="button" class={result ? "ending result" : "ending"} {...stepProps(props, end)}>
        {fault ? `A move no longer fits: ${fault}` : result ?? open}
      </button>
      {branches(end)}
    </>
  );
}

export function Sheet({ space }: { space: Workspace }): JSX.Element {
  const { view: { lines, place, version, warnings }, tab } = space;
  const ref = useFollow<HTMLDivElement>(
    "[aria-current]",
    `${place.line} ${place.at} ${version} ${tab}`,
  );
  return (
    <div ref={ref} class="sheet" role="group" aria-label="Score sheet">
      {warnings.map((warning, at) => <p key={at} class="caution">{warning}</p>)}
      <LineRows space={space} line={lines[0]} />
    </div>
  );
}
