// The ways in, the games of the files that were last read, and the recent ones.
import type { ListedStudy } from "../../../../study/kept.ts";
import { type JSX, useState } from "../../../page/preact.ts";
import { TopBar } from "../../../page/top_bar.tsx";
import { studyHash } from "../state/address.ts";
import type { Connection } from "../state/connection.ts";
import { type LibraryState, useLibrary } from "../state/library.ts";
import { GAME_EXTENSIONS, isGameFile, type Opening } from "../state/opening.ts";
import { NameFields } from "./dialogs.tsx";
import { counted, whole } from "./figures.ts";
import { Dialog, IconButton, onFields } from "./parts.tsx";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Games(
  { heading, games, onForget }: {
    heading: string;
    games: readonly ListedStudy[];
    onForget?(game: ListedStudy): void;
  },
): JSX.Element {
  return (
    <section class="panel games" aria-label={heading}>
      <h2>{heading}</h2>
      <ul>
        {games.map((game) => {
          const { id, names, scores, source, title, variations, isReviewed, usedAt } = game;
          const facts = [
            source,
            title,
            variations > 0 && counted(variations, "variation"),
            isReviewed && "reviewed",
          ];
          return (
            <li key={id}>
              <a href={studyHash({ study: id })}>
                <b>{names.join(" v ")}</b>
                <span class="final">{scores.map(whole).join(" – ")}</span>
                <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
                <span class="muted roomy">{usedAt && WHEN.format(usedAt)}</span>
              </a>
              {onForget && (
                <IconButton
                  icon="close"
                  label={`Forget ${names.join(" v ")}`}
                  onClick={() => onForget(game)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function WaysIn({ library, opening }: { library: LibraryState; opening: Opening }): JSX.Element {
  const [dialog, setDialog] = useState<"paste" | "enter">();
  const close = (): void => setDialog(undefined);
  const picker = (label: string, isFolder: boolean): JSX.Element => (
    <label class={isFolder ? "button" : "button primary"}>
      {label}
      <input
        class="spoken"
        type="file"
        multiple
        {...isFolder ? { webkitdirectory: true } : { accept: `${GAME_EXTENSIONS},.txt` }}
        onChange={({ currentTarget: input }) => {
          opening.openFiles([...input.files!].filter((file) =>
            !isFolder || isGameFile(file)
          ));
          input.value = "";
        }}
      />
    </label>
  );
  return (
    <section class="panel ways" aria-label="Open">
      <p>
        <b>Drop or paste a game anywhere.</b>{" "}
        <span class="muted">GCG, CGP or Woogles JSON; one file, several, or a folder.</span>
      </p>
      <div class="toolbar">
        {picker("Open files…", false)}
        {picker("Open a folder…", true)}
        <button type="button" onClick={() => setDialog("paste")}>Paste…</button>
        <button type="button" onClick={() => setDialog("enter")}>Enter a game…</button>
        <a class="button" href="#setup">Set up a position</a>
      </div>
      {dialog === "paste" && (
        <Dialog title="Paste a game or a position" onClose={close}>
          <form
            class="fields"
            onSubmit={onFields((field) => (opening.openText(field("text")), close()))}
          >
            <textarea name="text" rows={8} required aria-label="GCG, CGP or Woogles JSON" />
            <button type="submit" class="primary">Open</button>
          </form>
        </Dialog>
      )}
      {dialog === "enter" && (
        <Dialog title="Enter a game from its score sheet" onClose={close}>
          <form
            class="fields"
            onSubmit={onFields((field) => {
              library.create({
                names: [field("first"), field("second")],
                title: field("title"),
                lexicon: field("lexicon"),
              });
              close();
            })}
          >
            <NameFields />
            <label>
              Lexicon
              <select name="lexicon">
                {library.lexica.map((name) => <option key={name}>{name}</option>)}
              </select>
            </label>
            <button type="submit" class="primary">Start</button>
          </form>
        </Dialog>
      )}
    </section>
  );
}

export function LibraryScreen(
  { connection, opening }: { connection: Connection; opening: Opening },
): JSX.Element {
  const library = useLibrary(connection, opening.lists);
  const { offered, recent, leftOut, fault, query, setQuery, isLong } = library;
  const forget = (game: ListedStudy): void => {
    const question = `Forget ${game.names.join(" v ")}, with your changes, variations and review?`;
    if (!game.hasWork || confirm(question)) library.forget(game.id);
  };
  return (
    <>
      <TopBar current="board" />
      <main class="library">
        <WaysIn library={library} opening={opening} />
        {fault && <p class="fault" role="alert">{fault}</p>}
        {leftOut.length > 0 && (
          <details class="panel caution" open={leftOut.length <= 3}>
            <summary>{leftOut.length} left out</summary>
            {leftOut.map((reason, at) => <p key={at}>{reason}</p>)}
          </details>
        )}
        {isLong && (
          <input
            type="search"
            aria-label="Find a game"
            placeholder="Find a player or a file"
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
        )}
        <div class="lists">
          {offered.length > 0 && (
            <Games heading={`${counted(offered.length, "game")} in the files`} games={offered} />
          )}
          {recent.length > 0 && <Games heading="Recent" games={recent} onForget={forget} />}
        </div>
      </main>
    </>
  );
}
