import { type JSX, render } from "../../page/preact.ts";
import { TopBar } from "../../page/top_bar.tsx";
import { useAddress } from "./state/address.ts";
import { useConnection } from "./state/connection.ts";
import { useOpening } from "./state/opening.ts";
import { TRANSPORT } from "./state/transport.ts";
import { LibraryScreen } from "./views/library_screen.tsx";
import { SetupScreen } from "./views/setup_screen.tsx";
import { StudyScreen } from "./views/study_screen.tsx";

function App(): JSX.Element {
  const connection = useConnection(TRANSPORT);
  const { address, visit } = useAddress();
  const opening = useOpening(connection, address);
  return (
    <>
      {address.screen === "study"
        ? <StudyScreen key={visit} connection={connection} address={address} />
        : address.screen === "setup"
        ? <SetupScreen key={visit} connection={connection} from={address.from} />
        : address.screen === "games"
        ? <LibraryScreen connection={connection} opening={opening} />
        : <TopBar current="board" />}
      {opening.fault && (
        <p class="toast" role="alert">
          {opening.fault}
          <button type="button" class="quiet" aria-label="Dismiss" onClick={opening.dismiss}>
            ×
          </button>
        </p>
      )}
      {!connection.isOnline && <p class="toast offline" role="status">Connecting to the server…</p>}
    </>
  );
}

render(<App />, document.getElementById("app")!);
