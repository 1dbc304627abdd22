import { Board } from "../../../page/board.tsx";
import { type JSX, useLayoutEffect, useState } from "../../../page/preact.ts";
import { TopBar } from "../../../page/top_bar.tsx";
import type { Request } from "../../message_schema.ts";
import type { Connection } from "../state/connection.ts";
import { type SetupState, useSetup } from "../state/setup.ts";
import { VERBATIM } from "./parts.tsx";
import { makeUpOf } from "./unseen.tsx";

const whole = (text: string, least: number, most: number): number =>
  Math.max(least, Math.min(most, parseInt(text) || 0));

function Player(
  { state: { setup, reply, change }, seat }: { state: SetupState; seat: 0 | 1 },
): JSX.Element {
  const name = reply.names[seat];
  return (
    <div class={`player seat-${seat}`}>
      <label class="check">
        <input
          type="radio"
          name="onTurn"
          checked={setup.onTurn === seat}
          onChange={() => change({ onTurn: seat })}
        />
        <span>{name} to move</span>
      </label>
      <input
        aria-label={`${name}'s rack`}
        placeholder="Rack"
        maxLength={60}
        {...VERBATIM}
        value={setup.racks[seat]}
        onInput={({ currentTarget }) =>
          change({ racks: setup.racks.with(seat, currentTarget.value) as [string, string] })}
      />
      <input
        type="number"
        aria-label={`${name}'s score`}
        defaultValue={setup.scores[seat]}
        onInput={({ currentTarget: { value } }) =>
          change({
            scores: setup.scores.with(seat, whole(value, -99_999, 99_999)) as [number, number],
          })}
      />
    </div>
  );
}

/** The tiles that are left, each of which can be put under the arrow. */
function Spare(
  { state: { reply: { spare }, lay, erase, change } }: { state: SetupState },
): JSX.Element {
  const [isBlank, setBlank] = useState(false);
  return (
    <section aria-label="Unseen tiles">
      <h2>Unseen: {makeUpOf(spare)}</h2>
      <div class="spare" onMouseDown={(event) => event.preventDefault()}>
        {spare.map(({ letter, count }) => (
          <button
            key={letter}
            type="button"
            tabIndex={-1}
            class={count < 0 ? "over" : count === 0 ? "gone" : ""}
            aria-label={letter === "?"
              ? `Make the next tile a blank, ${count} left`
              : `${letter}, ${count} left`}
            aria-pressed={letter === "?" ? isBlank : undefined}
            onClick={() => {
              if (letter !== "?") lay(isBlank ? letter.toLowerCase() : letter);
              setBlank(letter === "?" && !isBlank);
            }}
          >
            {letter}
            <small>{count}</small>
          </button>
        ))}
      </div>
      <div class="toolbar">
        <p class="muted roomy">
          Click a square and type; Shift makes a blank, and Space turns the arrow. On a rack, ? is a
          blank.
        </p>
        <button type="button" onClick={erase}>Erase</button>
        <button type="button" onClick={() => change({ tiles: [] })}>Clear the board</button>
      </div>
    </section>
  );
}

function Editor({ state, fault }: { state: SetupState; fault?: string }): JSX.Element {
  const { reply, setup, cursor, point, press, change, open } = state;
  const { board, faults, lexicon, lexica } = reply;
  useLayoutEffect(() => document.querySelector<HTMLElement>(".board")!.focus(), []);
  return (
    <main class="setup">
      <TopBar current="board">
        <span class="title muted">Set up a position</span>
        <a class="button quiet" href="#games">Games</a>
      </TopBar>
      <div class="stage" onKeyDown={press}>
        <Board
          view={{ ...board, tiles: board.tiles.map((_, square) => setup.tiles[square] ?? "") }}
          label="Board. Arrow keys move, letters lay tiles, Shift makes a blank, and Space turns the arrow"
          cursor={cursor}
          onSquare={point}
        />
      </div>
      <form class="panel fields" onSubmit={(event) => (event.preventDefault(), open())}>
        <Player state={state} seat={0} />
        <Player state={state} seat={1} />
        <div class="toolbar">
          <label>
            Lexicon
            <select
              value={lexicon}
              onChange={({ currentTarget }) => state.setLexicon(currentTarget.value)}
            >
              {lexica.map((name) => <option key={name}>{name}</option>)}
            </select>
          </label>
          <label>
            Scoreless turns
            <input
              type="number"
              min={0}
              defaultValue={setup.scorelessTurns}
              onInput={({ currentTarget }) =>
                change({ scorelessTurns: whole(currentTarget.value, 0, 99) })}
            />
          </label>
          <button type="submit" class="primary" aria-disabled={faults.length > 0}>Analyse</button>
        </div>
        <div role="alert" class="fault">
          {[...faults, fault].map((text) => text && <p key={text}>{text}.</p>)}
        </div>
        <Spare state={state} />
      </form>
    </main>
  );
}

export function SetupScreen(
  { connection, from }: { connection: Connection; from: Request<"setup">["from"] },
): JSX.Element {
  const { state, fault } = useSetup(connection, from);
  if (state) return <Editor state={state} fault={fault} />;
  return (
    <>
      <TopBar current="board" />
      <main class="waiting">
        {fault && (
          <p role="alert">
            {fault}. <a href="#games">See the games</a>
          </p>
        )}
      </main>
    </>
  );
}
