// The first script of each of the site's pages. It gets threads if it can, then starts the engine
// and the page itself.
import type { Site } from "../../page/site.ts";
import type { PageName } from "../messages.ts";
import { startEngine, type TabEngine } from "./engine.ts";
import { notify } from "./notices.ts";
import { isolate, keepOffline, watchForUpdates } from "./offline.ts";
import { isFirstTime, readPreferences } from "./preferences.ts";

/** What the settings page has beyond the others. */
export interface Shell extends Site, Pick<TabEngine, "ask"> {
  /** Whether every file is now on the device. */
  readonly isKept: Promise<boolean>;
}

const RELOAD = { label: "Reload", act: () => location.reload() };

/** Two tabs would save over each other, so the later one takes the page from the earlier. */
async function holdPage(page: PageName, onLoss: () => void): Promise<void> {
  if (page === "settings" || !navigator.locks) return;
  const held = Promise.withResolvers<void>();
  const hold = (): Promise<never> => new Promise(() => held.resolve());
  navigator.locks.request(`${new URL(".", location.href)} ${page}`, { steal: true }, hold)
    .catch(({ name }) => name === "AbortError" ? onLoss() : held.resolve());
  await held.promise;
}

function seedOfAddress(): number | undefined {
  const seed = new URLSearchParams(location.search).get("seed") ?? "";
  return /^\d{1,15}$/.test(seed) ? Number(seed) : undefined;
}

function halt(text: string, action = RELOAD): void {
  document.getElementById("app")!.inert = true;
  document.getElementById("loading")?.remove();
  notify(text, { action, stays: true });
}

async function start(): Promise<void> {
  const { page, script, engine: engineScript } = document.body.dataset as {
    page: PageName;
    script: string;
    engine: string;
  };
  document.getElementById("needs")!.remove();
  // The browser may bring back a page that it had put by: one whose engine knows nothing of what was
  // saved since or, at a reload in Chromium, the one that was waiting for isolation.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  await isolate();
  const engine = startEngine(engineScript, {
    onWarning: notify,
    onFailure: (cause) => halt(`The engine has stopped: ${cause}`),
  });
  // A page that is put by would keep all its memory.
  addEventListener("pagehide", engine.stop);
  await holdPage(page, () => {
    engine.stop();
    halt("This page is now open in another tab.", { ...RELOAD, label: "Use it here" });
  });
  watchForUpdates(engine.close);
  const preferences = readPreferences();
  const threads = crossOriginIsolated ? preferences.threads : 1;
  const opening = engine.open({ ...preferences, threads, page, seed: seedOfAddress() });
  const kept = Promise.withResolvers<boolean>();
  const shell: Shell = { connect: engine.connect, ask: engine.ask, isKept: kept.promise };
  Object.assign(globalThis, { tilepipeSite: shell });
  await Promise.all([opening, import(new URL(script, location.href).href)]);
  document.getElementById("loading")?.remove();
  kept.resolve(keepOffline());
  if (!crossOriginIsolated && page !== "settings" && isFirstTime("one thread")) {
    notify("The engine has only one thread here, so analysis is slower. Settings says why.");
  }
}

start().catch(({ message }) => halt(`tilepipe cannot start: ${message}`));
