// The user's files, in IndexedDB. Their names and times are also held here, to be listed at once.
import { createStore, delMany, get, getMany, keys, setMany } from "npm:idb-keyval@6.3.0";
import { InputError, OutputError } from "../../base/errors.ts";
import { SITE_NAME } from "./assets.ts";
import { clearCache } from "./cache.ts";

/** Before a path, in the key of its time. */
const TIME = "time ";

const store = createStore(SITE_NAME, "files");
const times = new Map<string, number>();
let otherTabs: BroadcastChannel | undefined;
let report = (_fault: string): void => {};

/** When each file was saved, by its path. */
export const SAVED_AT: ReadonlyMap<string, number> = times;

function isFull(error: unknown): boolean {
  return (error as Error | null)?.name === "QuotaExceededError";
}

function faultOf(error: unknown): string {
  return isFull(error)
    ? "The browser's storage is full"
    : "The browser refuses this site its storage";
}

function note(path: string, time: number | undefined): void {
  if (time === undefined) times.delete(path);
  else times.set(path, time);
}

/** Never fails. `onFault` hears whenever the storage does. */
export async function openStorage(onFault: (fault: string) => void): Promise<void> {
  report = onFault;
  try {
    otherTabs = new BroadcastChannel(SITE_NAME);
    otherTabs.onmessage = ({ data: [path, time] }) => note(path, time);
    const timed = (await keys<string>(store)).filter((key) => key.startsWith(TIME));
    const found = await getMany<number>(timed, store);
    timed.forEach((key, index) => note(key.slice(TIME.length), found[index]));
  } catch (error) {
    report(faultOf(error));
  }
}

export async function readStored(path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    return await get(path, store);
  } catch (error) {
    throw new InputError(faultOf(error));
  }
}

async function change(path: string, time: number | undefined, act: () => Promise<void>) {
  try {
    // What can be built again makes way for what cannot.
    await Promise.try(act).catch(async (error) => {
      if (!isFull(error)) throw error;
      await clearCache();
      await act();
    });
  } catch (error) {
    report(faultOf(error));
    throw new OutputError(faultOf(error));
  }
  note(path, time);
  otherTabs?.postMessage([path, time]);
}

/** Whole or not at all. */
export function writeStored(path: string, bytes: Uint8Array, time = Date.now()): Promise<void> {
  // A view would be stored with all that lies around it.
  const entries: [string, unknown][] = [[path, bytes.slice()], [TIME + path, time]];
  return change(path, time, () => setMany(entries, store));
}

export function removeStored(path: string): Promise<void> {
  return change(path, undefined, () => delMany([path, TIME + path], store));
}
