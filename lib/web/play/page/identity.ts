// Who is at this page. A person's key stays in its address, so a reload or a bookmark keeps the seat.
import { useState } from "../../page/preact.ts";
import { SITE } from "../../page/site.ts";

const [OWN, KNOWN] = ["tilepipe.visitor", "tilepipe.keys"];
const MOST_KEYS = 8;

export type Visitor = { key: string } | { seat: string } | Record<string, never>;

/** Has the seat of a lone person, and is shown neither rack of two. */
export const STRANGER: Visitor = { key: "" };
/** Has the seat of whoever is on turn. */
export const EVERYONE: Visitor = {};

// A browser may refuse its storage. The address alone then says who this is.
function recall<Value>(storage: () => Storage, name: string, fallback: Value): Value {
  try {
    return JSON.parse(storage().getItem(name)!) ?? fallback;
  } catch {
    return fallback;
  }
}

function keep(storage: () => Storage, name: string, value: unknown): void {
  try {
    storage().setItem(name, JSON.stringify(value));
  } catch {
    return;
  }
}

/** The keys that this browser has held, which let it take those seats again. */
export function knownKeys(): string[] {
  return recall(() => localStorage, KNOWN, []);
}

function remember(visitor: Visitor): Visitor {
  keep(() => sessionStorage, OWN, "seat" in visitor ? STRANGER : visitor);
  if ("key" in visitor && visitor.key) {
    keep(
      () => localStorage,
      KNOWN,
      [...new Set([visitor.key, ...knownKeys()])].slice(0, MOST_KEYS),
    );
  }
  return visitor;
}

export function addressFault(): string {
  const seat = new URLSearchParams(location.search).get("seat") ?? "0";
  if (seat === "0" || seat === "1") return "";
  return `There is no seat ${seat.slice(0, 20)}; the seats are 0 and 1.`;
}

function firstVisitor(): Visitor {
  if (SITE) return EVERYONE;
  const { key, seat } = Object.fromEntries(new URLSearchParams(location.search));
  if (key) return { key };
  if (seat !== undefined) return addressFault() ? STRANGER : { seat };
  return recall(() => sessionStorage, OWN, STRANGER);
}

export function useVisitor(): [Visitor, (visitor: Visitor) => void] {
  const [visitor, setVisitor] = useState(() => remember(firstVisitor()));
  return [visitor, (next) => {
    const address = new URL(location.href);
    for (const name of ["seat", "key"]) address.searchParams.delete(name);
    if ("key" in next && next.key) address.searchParams.set("key", next.key);
    history.replaceState(null, "", address);
    setVisitor(remember(next));
  }];
}
