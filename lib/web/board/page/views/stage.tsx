// The board, the scores, the rack and the buttons that step through the game.
import { Board, Tile } from "../../../page/board.tsx";
import type { JSX } from "../../../page/preact.ts";
import { drawnOn, shownStep } from "../state/drawn.ts";
import { lineAt, rowAt } from "../state/study.ts";
import type { Workspace } from "../state/workspace.ts";
import { IconButton } from "./parts.tsx";

export function Scores({ space }: { space: Workspace }): JSX.Element {
  const [{ names }, step] = [space.view, shownStep(space)];
  return (
    <section class="scores" aria-label="Scores">
      {names.map((name, seat) => (
        <p
          key={seat}
          class={`seat-${seat}`}
          aria-current={step.turn !== undefined && seat === step.onTurn}
        >
          <span title={name}>{name}</span> <b>{step.totals[seat]}</b>
        </p>
      ))}
    </section>
  );
}

export function StudyBoard({ space }: { space: Workspace }): JSX.Element {
  const { view: { step }, draft } = space;
  return (
    <Board
      view={step.board}
      label="Board. Space puts an arrow on it, and letters then lay tiles"
      {...drawnOn(space)}
      cursor={draft.cursor}
      onSquare={draft.point}
    />
  );
}

function Rack({ space }: { space: Workspace }): JSX.Element {
  const { draft, say } = space;
  const { rack, rackSize, spent, board: { points } } = shownStep(space);
  const lay = (letter: string): void =>
    draft.cursor ? draft.lay(letter) : say("First choose a square; a second click turns the arrow");
  const unknown = Array.from({ length: rackSize - rack.length });
  return (
    <div class="rack" role="group" aria-label={`Rack: ${rack.join(" ") || "unknown"}`}>
      {rack.map((letter, at) => (
        <span key={at} class={spent[at] ? "slot spent" : "slot"}>
          <Tile letter={letter} points={points} />
          {letter === "?" && draft.cursor
            ? (
              <select
                aria-label="The blank's letter"
                value=""
                onChange={({ currentTarget }) => lay(currentTarget.value)}
              >
                <option value="" />
                {Object.keys(points).map((name) => (
                  <option key={name} value={name.toLowerCase()}>{name}</option>
                ))}
              </select>
            )
            : (
              <button
                type="button"
                tabIndex={-1}
                aria-label={`Lay ${letter}`}
                disabled={spent[at]}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => lay(letter)}
              />
            )}
        </span>
      ))}
      {unknown.map((_, at) => <span key={`gap${at}`} class="slot unknown" title="Not known" />)}
    </div>
  );
}

export function Controls({ space }: { space: Workspace }): JSX.Element {
  const { view, step, go } = space;
  const { id: line, from, rows } = lineAt(view);
  const [isFirst, isLast] = [view.place.at === 0, !rowAt(view)];
  return (
    <div class="controls">
      <IconButton
        icon="first"
        label="Start"
        aria-disabled={isFirst}
        onClick={() => go({ line, at: 0 })}
      />
      <IconButton icon="back" label="Back" aria-disabled={isFirst} onClick={() => step(-1)} />
      <Rack space={space} />
      <IconButton icon="on" label="Forward" aria-disabled={isLast} onClick={() => step(1)} />
      <IconButton
        icon="last"
        label="End"
        aria-disabled={isLast}
        onClick={() => go({ line, at: from + rows.length })}
      />
    </div>
  );
}
