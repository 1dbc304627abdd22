// What the opponent probably kept, and the option to say what they hold.
import type { JSX } from "../../../page/preact.ts";
import type { Workspace } from "../state/workspace.ts";
import { counted, percent } from "./figures.ts";
import { onFields, VERBATIM } from "./parts.tsx";

function Inference({ space }: { space: Workspace }): JSX.Element {
  const { view: { step }, inference: { reply, fault }, edit } = space;
  if (!reply) return <p class="empty">{fault ?? "Working out what their last moves suggest…"}</p>;
  if (!reply.inference) {
    return (
      <p class="empty">
        {step.theirs
          ? `They hold ${step.theirs}.`
          : "Their moves tell nothing of their tiles here."}
      </p>
    );
  }
  const { kept, tiles, leaves } = reply.inference;
  return (
    <div class="inference">
      <table aria-label="Tiles that they probably kept">
        <caption>They kept {counted(kept, "tile")}. An estimate, from their last moves:</caption>
        <thead>
          <tr>
            <th>Tile</th>
            <th class="number">Kept</th>
            <th class="number">By chance</th>
          </tr>
        </thead>
        <tbody>
          {tiles.toSorted((a, b) => b.posterior - a.posterior).map(({ tile, prior, posterior }) => (
            <tr key={tile}>
              <th scope="row">{tile}</th>
              <td class="number win" style={{ "--share": posterior }}>{percent(posterior, 0)}</td>
              <td class="number muted">{percent(prior, 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="replies">
        <h4>Likeliest leaves; choose one to assume it</h4>
        {leaves.map(({ leave, probability }) => (
          <button
            key={leave}
            type="button"
            onClick={() => edit({ kind: "try", text: `opp ${leave}` })}
          >
            <span>{leave}</span> <span class="muted">{percent(probability)}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

export function OpponentPanel({ space }: { space: Workspace }): JSX.Element {
  const { view: { step, place }, analysis, edit } = space;
  const { answer: { reply }, infers, setInfers, opponent, setOpponent } = analysis;
  const { obstacle, theirs, isAssumed, recorded } = step;
  if (obstacle) return <p class="empty">{obstacle}.</p>;
  const assume = (tiles: string): void => edit({ kind: "try", text: `opp ${tiles}` });
  return (
    <div class="scroller">
      <form
        key={`${place.line} ${place.at} ${theirs}`}
        class="toolbar"
        onSubmit={onFields((field) => assume(field("theirs")))}
      >
        <input
          name="theirs"
          aria-label="The opponent's tiles"
          placeholder="Their tiles"
          maxLength={40}
          {...VERBATIM}
          defaultValue={isAssumed ? theirs : ""}
        />
        <button type="submit">Set</button>
        {isAssumed
          ? <button type="button" onClick={() => assume("")}>Clear</button>
          : recorded && (
            <button type="button" onClick={() => assume(recorded)}>As in the game</button>
          )}
      </form>
      <label class="check">
        <input type="checkbox" checked={infers} onChange={() => setInfers(!infers)} />{" "}
        Let the analysis use what their moves suggest
      </label>
      {reply?.solves && step.bag > 0 && (
        <select
          aria-label="How the solver takes the opponent to play"
          value={opponent ?? ""}
          onChange={({ currentTarget }) =>
            setOpponent((currentTarget.value || undefined) as typeof opponent)}
        >
          <option value="">The solver's opponent: as suits the bag</option>
          <option value="worst-case">Worst case: they see every tile</option>
          <option value="rational">Rational: static moves until the bag is empty</option>
        </select>
      )}
      <Inference space={space} />
    </div>
  );
}
