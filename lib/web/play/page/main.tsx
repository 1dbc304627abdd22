import { type JSX, render, useEffect, useState } from "../../page/preact.ts";
import { TopBar } from "../../page/top_bar.tsx";
import { linkOfFile } from "./analysis_link.ts";
import { useConnection } from "./connection.ts";
import { ignoreDoublePresses } from "./double_press.ts";
import { Game } from "./game.tsx";
import { addressFault, useVisitor } from "./identity.ts";
import { NewGame } from "./new_game.tsx";
import { SavedGames } from "./saved_games.tsx";
import { Proposal, Seating } from "./seating.tsx";

function App(): JSX.Element {
  const [visitor, setVisitor] = useVisitor();
  const { state, hasDropped, ask } = useConnection(visitor);
  const [dialog, setDialog] = useState<"new" | "saved">();
  const [fault, setFault] = useState(addressFault);
  useEffect(() => {
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      linkOfFile(file).then((link) => location.assign(link), ({ message }) => setFault(message));
    };
  }, []);
  const close = (): void => setDialog(undefined);
  return (
    <>
      <TopBar current="play">
        <button type="button" class="quiet" disabled={!state} onClick={() => setDialog("saved")}>
          Games
        </button>
        <button type="button" disabled={!state} onClick={() => setDialog("new")}>New game</button>
      </TopBar>
      {state && (
        <Game state={state} ask={ask} onNewGame={() => setDialog("new")}>
          <Seating
            state={state}
            ask={ask}
            visitor={visitor}
            setVisitor={setVisitor}
            fault={fault}
          />
        </Game>
      )}
      <div class="banners">
        {hasDropped && (
          <p role="alert" class="panel">
            The server does not answer. If it was started again, open the address that it printed.
          </p>
        )}
        {fault && (
          <p role="alert" class="panel">
            {fault}
            <button type="button" onClick={() => setFault("")}>Dismiss</button>
          </p>
        )}
        {state?.proposal && <Proposal state={state} ask={ask} />}
      </div>
      {dialog === "new" && <NewGame ask={ask} state={state!} onClose={close} />}
      {dialog === "saved" && <SavedGames ask={ask} onClose={close} />}
    </>
  );
}

ignoreDoublePresses();
render(<App />, document.getElementById("app")!);
