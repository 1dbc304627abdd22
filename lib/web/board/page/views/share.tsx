// Links that hold the game or the position itself, so that nothing need be stored anywhere.
import { type JSX, useEffect, useState } from "../../../page/preact.ts";
import { sharedAddress } from "../state/address.ts";
import type { Workspace } from "../state/workspace.ts";
import { Dialog } from "./parts.tsx";

function Link({ label, address }: { label: string; address: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  // A browser gives the clipboard only to a secure page. Elsewhere the field is there to copy from.
  const copy = (): unknown =>
    navigator.clipboard.writeText(address).then(() => setCopied(true), () => {});
  return (
    <>
      <label>
        {label}
        <input readOnly value={address} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      {navigator.clipboard && (
        <div class="toolbar">
          <button type="button" onClick={copy}>{isCopied ? "Copied" : "Copy"}</button>
        </div>
      )}
    </>
  );
}

export function ShareDialog({ space }: { space: Workspace }): JSX.Element {
  const { view: { study, place, isPosition, step: { cgp } }, connection, report, setDialog } =
    space;
  const [gcg, setGcg] = useState<string>();
  useEffect(() => {
    if (!isPosition) {
      report(connection.ask("gcg", { study, place }).then(({ text }) => setGcg(text)));
    }
  }, []);
  return (
    <Dialog title="Share a link" onClose={() => setDialog(undefined)}>
      <div class="fields">
        {cgp && (
          <Link
            label="This position, without the names and earlier turns"
            address={sharedAddress({ cgp })}
          />
        )}
        {gcg && (
          <Link
            label="The game, with its racks and notes, opening at this turn"
            address={sharedAddress({ gcg, at: `${place.at}` })}
          />
        )}
        <p class="muted">
          The link holds it all, but not the lexicon. It opens for anyone who can reach this
          address.
        </p>
      </div>
    </Dialog>
  );
}
