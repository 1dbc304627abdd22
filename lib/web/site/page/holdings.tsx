// What the user keeps in this browser, and bringing more in.
import { download } from "../../page/download.ts";
import { type JSX, useRef, useState } from "../../page/preact.ts";
import type { Holdings, ListedLexicon, Outcome } from "../messages.ts";
import type { Shell } from "./shell.ts";

const MOST_OUTCOMES = 20;

interface Props {
  ask: Shell["ask"];
  holdings: Holdings;
  refresh(): Promise<void>;
}

interface Work {
  readonly isBusy: boolean;
  run(work: Promise<Outcome[] | void>): void;
  readonly report: JSX.Element;
}

function useWork(refresh: Props["refresh"]): Work {
  const [outcomes, setOutcomes] = useState<readonly Outcome[] | "busy">([]);
  const isBusy = outcomes === "busy";
  const shown: readonly Outcome[] = isBusy ? [{ text: "Working…" }] : outcomes;
  return {
    isBusy,
    async run(work): Promise<void> {
      setOutcomes("busy");
      const found = await work.catch(({ message }) => [{ text: message, isFault: true }]);
      await refresh();
      setOutcomes(found ?? []);
    },
    report: (
      <ul role="status">
        {shown.slice(0, MOST_OUTCOMES).map(({ text, isFault }) => (
          <li key={text} class={isFault ? "fault" : "good"}>{text}</li>
        ))}
        {shown.length > MOST_OUTCOMES && <li>{`And ${shown.length - MOST_OUTCOMES} more`}</li>}
      </ul>
    ),
  };
}

/** It names no kinds of file, as a phone would grey out those that it does not know. */
function FileButton(
  { name, label, work, take }: {
    name: string;
    label: string;
    work: Work;
    take(files: File[]): Promise<Outcome[]>;
  },
): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const choose = (): void => {
    work.run(take([...input.current!.files!]));
    input.current!.value = "";
  };
  return (
    <>
      <button type="button" disabled={work.isBusy} onClick={() => input.current!.click()}>
        {label}
      </button>
      <input ref={input} name={name} type="file" multiple hidden onChange={choose} />
    </>
  );
}

function describe({ isBundled, hasLeaves }: ListedLexicon): string {
  return (isBundled ? "Comes with this site" : "From your device") +
    (hasLeaves ? "" : ", without leave values of its own");
}

export function Lexica({ ask, holdings, refresh }: Props): JSX.Element {
  const work = useWork(refresh);
  const remove = (name: string): unknown =>
    confirm(`Remove ${name} from this browser? Your games stay.`) &&
    work.run(ask("removeLexicon", name));
  return (
    <section class="panel" id="lexica">
      <h2>Lexica</h2>
      <ul class="rows">
        {holdings.lexica.map((lexicon) => (
          <li key={lexicon.name}>
            <div>
              <strong>{lexicon.name}</strong>
              <small>{describe(lexicon)}</small>
            </div>
            {!lexicon.isBundled && (
              <button
                type="button"
                disabled={work.isBusy}
                onClick={() => remove(lexicon.name)}
              >
                Remove
              </button>
            )}
          </li>
        ))}
      </ul>
      <p class="muted">
        Add a .kwg with its .klv2, or a text file with a word on each line. It is then offered for
        new games and for analysis. The file's name tells the tiles: FRA20 has the French ones.
      </p>
      <div class="buttons">
        <FileButton
          name="lexica"
          label="Add a lexicon…"
          work={work}
          take={(files) => ask("addLexica", files)}
        />
      </div>
      {work.report}
    </section>
  );
}

export function Games({ ask, holdings: { games, studies }, refresh }: Props): JSX.Element {
  const work = useWork(refresh);
  const save = async (): Promise<Outcome[]> => {
    const name = `tilepipe-games-${new Date().toLocaleDateString("sv")}.zip`;
    download(name, new Blob([await ask("exportGames")], { type: "application/zip" }));
    return [{ text: `Saved as ${name}` }];
  };
  return (
    <section class="panel" id="games">
      <h2>Games</h2>
      <p>{`${games} at the table, and ${studies} on the analysis board.`}</p>
      <p class="muted">
        They are only in this browser, and clearing its data removes them. Export gives a zip of all
        of them. Import takes such a zip, or GCG files, and replaces nothing.
      </p>
      <div class="buttons">
        <button
          type="button"
          disabled={work.isBusy || games + studies === 0}
          onClick={() => work.run(save())}
        >
          Export all
        </button>
        <FileButton
          name="games"
          label="Import…"
          work={work}
          take={(files) => ask("importGames", files)}
        />
      </div>
      {work.report}
    </section>
  );
}
