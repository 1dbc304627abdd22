// A game of two people: who is at this page, the other's link, and what both must agree to.
import type { SessionView } from "../../../session/view_types.ts";
import { type JSX, useEffect, useState } from "../../page/preact.ts";
import { SITE } from "../../page/site.ts";
import { type Ask, useAnswer } from "./connection.ts";
import { Dialog } from "./dialogs.tsx";
import { EVERYONE, knownKeys, STRANGER, type Visitor } from "./identity.ts";

type Seat = 0 | 1;

interface TableProps {
  state: SessionView;
  ask: Ask;
}

function Invitation({ state: { players, seat }, ask }: TableProps): JSX.Element {
  const other = (1 - seat!) as Seat;
  const { name, linked } = players[other];
  const { reply } = useAnswer<"link">(ask, linked ? undefined : { type: "link", seat: other });
  if (linked) return <p>{`${name} has joined.`}</p>;
  const isLocal = reply && /^(localhost|127\.|\[::1\])/.test(new URL(reply.url).hostname);
  return (
    <label class="invitation">
      {`Send this link to ${name}:`}
      <input readOnly value={reply?.url} onFocus={({ currentTarget }) => currentTarget.select()} />
      {isLocal && (
        <small>It works on this machine. For another, start tilepipe serve with --host.</small>
      )}
    </label>
  );
}

export function Seating(
  { state, ask, visitor, setVisitor, fault: addressFault }: TableProps & {
    visitor: Visitor;
    setVisitor(visitor: Visitor): void;
    fault: string;
  },
): JSX.Element | null {
  const { players, seat } = state;
  const [dialog, setDialog] = useState<"who" | "own">();
  const [fault, setFault] = useState(addressFault);
  const areTwo = players.every(({ human }) => human);
  const areApart = players.some(({ linked }) => linked);
  const own = seat !== undefined && areApart ? players[seat] : undefined;
  const become = (visitor: Visitor, next?: "own"): void => {
    setVisitor(visitor);
    setFault("");
    setDialog(next);
  };
  const sit = (seat: Seat, next?: "own"): unknown =>
    ask<"link">({ type: "link", seat, keys: knownKeys() })
      .then(({ key }) => become({ key }, next), ({ message }) => setFault(message));
  const isSeatless = areTwo && seat === undefined;
  useEffect(() => setDialog((open) => isSeatless ? "who" : open === "own" ? open : undefined), [
    isSeatless,
  ]);
  useEffect(() => {
    if (areTwo && "seat" in visitor) sit((seat ?? Number(visitor.seat)) as Seat);
  }, [areTwo]);
  useEffect(() => void (document.title = own ? `${own.name} · tilepipe` : "tilepipe"), [own?.name]);
  // No other device can reach an engine in a tab.
  if (!areTwo || SITE) return null;
  const close = (): void => setDialog(undefined);
  const leave = (): unknown => ask({ type: "unlink" }).then(() => setVisitor(STRANGER), close);
  return (
    <>
      <button type="button" class="plain link" onClick={() => setDialog(own ? "own" : "who")}>
        {own ? `You are ${own.name}` : isSeatless ? "You are watching" : "Both play here"}
      </button>
      {dialog === "who" && (
        <Dialog
          title="Who plays on this device?"
          closeLabel={isSeatless ? "Just watch" : "Cancel"}
          fault={fault}
          onClose={close}
        >
          <div class="who">
            {players.map(({ name, linked }, seat) => (
              <button
                key={seat}
                type="button"
                onClick={() => sit(seat as Seat, players[1 - seat].linked ? undefined : "own")}
              >
                {`${name}${linked ? " (seated)" : ""}`}
              </button>
            ))}
            {!areApart && (
              <button type="button" onClick={() => become(EVERYONE)}>Both, taking turns</button>
            )}
          </div>
        </Dialog>
      )}
      {dialog === "own" && own && (
        <Dialog title={`You are ${own.name}`} closeLabel="Close" onClose={close}>
          <Invitation state={state} ask={ask} />
          <button type="button" class="plain link" onClick={leave}>Leave this seat</button>
        </Dialog>
      )}
    </>
  );
}

/** Not a dialog, which would catch a key or a click that was meant for the board. */
export function Proposal(
  { state: { proposal, seat, players, version }, ask }: TableProps,
): JSX.Element {
  const { by, text } = proposal!;
  const button = (label: string, agrees: boolean): JSX.Element => (
    <button
      type="button"
      class={agrees ? "primary" : ""}
      // It is refused only if the question has gone, and then so has this button.
      onClick={() => ask({ type: "answer", agrees, version }).catch(() => {})}
    >
      {label}
    </button>
  );
  return (
    <p role="alert" class="panel">
      {seat === by ? `Waiting for ${players[1 - by].name} to agree.` : text}
      <span class="actions">
        {seat === by && button("Withdraw", false)}
        {seat === 1 - by && button("Refuse", false)}
        {seat === 1 - by && button("Agree", true)}
      </span>
    </p>
  );
}
