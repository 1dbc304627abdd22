// What this device remembers beside games and lexica. A browser may refuse to, and the site goes on.
import type { Preferences } from "../messages.ts";

/** Each takes memory, and a phone's further cores are slow ones. */
export const MOST_THREADS = Math.min(navigator.hardwareConcurrency || 1, 4);

const SITE_NAME = `tilepipe ${new URL(".", location.href).pathname}`;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function readPreferences(): Preferences {
  const { deviceMemory: gigabytes = Infinity } = navigator as { deviceMemory?: number };
  const chosen: Partial<Preferences> = attempt(() => JSON.parse(localStorage[SITE_NAME])) ?? {};
  return {
    threads: Math.min(chosen.threads || (gigabytes <= 2 ? 1 : 2), MOST_THREADS),
    usesWordMap: chosen.usesWordMap ?? gigabytes > 1,
  };
}

/** Returns whether they are kept. */
export function writePreferences(preferences: Preferences): boolean {
  return attempt(() => (localStorage.setItem(SITE_NAME, JSON.stringify(preferences)), true)) ??
    false;
}

/** In this tab, across reloads. `ifUnknown` is the answer where that cannot be remembered. */
export function isFirstTime(event: string, ifUnknown: boolean = true): boolean {
  return attempt(() => {
    const isFirst = sessionStorage.getItem(`${SITE_NAME} ${event}`) === null;
    sessionStorage.setItem(`${SITE_NAME} ${event}`, "");
    return isFirst;
  }) ?? ifUnknown;
}

export function forgetTime(event: string): void {
  attempt(() => sessionStorage.removeItem(`${SITE_NAME} ${event}`));
}
