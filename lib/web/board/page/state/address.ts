// The page's address says what is shown, so that reload and Back keep it.
import type { Place } from "../../../../study/study.ts";
import { useLayoutEffect, useState } from "../../../page/preact.ts";

export const TABS = ["game", "analysis", "moves", "opponent", "review", "edit"] as const;
export type Tab = typeof TABS[number];

export interface StudyAddress {
  readonly study: string;
  readonly place?: Place;
  readonly tab?: Tab;
}

export type Address =
  | { readonly screen: "last" | "games" }
  | {
    readonly screen: "handed";
    /** A GCG or a CGP. */
    readonly text: string;
    readonly source: string;
    readonly place?: Place;
    readonly reviews: boolean;
  }
  | ({ readonly screen: "study" } & StudyAddress)
  | { readonly screen: "setup"; readonly from?: { study: string; place: Place } };

function parseAddress(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  const [text, study] = [fields.get("gcg") ?? fields.get("cgp"), fields.get("game")];
  const count = (name: string): number => Math.max(0, parseInt(fields.get(name) ?? "") || 0);
  const place = { line: count("line"), at: count("at") };
  if (text !== null) {
    const isShared = fields.has("at") || fields.has("cgp");
    return {
      screen: "handed",
      text,
      source: isShared ? "Shared link" : "Game table",
      place: fields.has("at") ? place : undefined,
      reviews: fields.has("review"),
    };
  }
  if (fields.has("setup")) return { screen: "setup", from: study ? { study, place } : undefined };
  if (!study) return { screen: fields.has("games") ? "games" : "last" };
  const tab = TABS.find((tab) => tab === fields.get("tab"));
  return { screen: "study", study, place: fields.has("at") ? place : undefined, tab };
}

export function studyHash({ study, place, tab }: StudyAddress): string {
  return `#game=${study}` + (place?.line ? `&line=${place.line}` : "") +
    (place ? `&at=${place.at}` : "") + (tab && tab !== "analysis" ? `&tab=${tab}` : "");
}

/** An address that holds a whole game or position, and nothing of this visit such as a token. */
export function sharedAddress(fields: { gcg: string; at: string } | { cgp: string }): string {
  // A chat program would take a full stop or a star at the end for punctuation.
  const hash = `${new URLSearchParams(fields)}`.replaceAll("*", "%2A").replace(/\.$/, "%2E");
  return `${location.origin}${location.pathname}#${hash}`;
}

/** What the page last read from the address, or wrote there. */
let known = location.hash;

/** Writes where the user is, unless they have just left for somewhere else. */
export function noteInAddress(hash: string): void {
  if (location.hash === known) history.replaceState(null, "", known = hash);
}

/** `visit` counts the user's own moves through the history, and not the page's notes in it. */
export function useAddress(): { address: Address; visit: number } {
  const [state, setState] = useState({ address: parseAddress(location.hash), visit: 0 });
  useLayoutEffect(() => {
    addEventListener("hashchange", () => {
      const address = parseAddress(known = location.hash);
      setState(({ visit }) => ({ address, visit: visit + 1 }));
    });
  }, []);
  return state;
}
