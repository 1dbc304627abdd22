// What the engine has on this device, and why if it is less than usual.
import { type JSX, useEffect, useState } from "../../page/preact.ts";
import type { Preferences } from "../messages.ts";
import { MOST_THREADS, readPreferences, writePreferences } from "./preferences.ts";

function whyNoWorker(): string {
  return isSecureContext
    ? "this browser or window does not let the site's service worker do its job"
    : "this address is not HTTPS";
}

function offlineText(isKept: boolean | undefined): string {
  if (isKept === undefined) return "Downloading the rest of the site…";
  if (isKept) return "Ready to use offline. The browser's menu can add it to your home screen.";
  return navigator.serviceWorker?.controller
    ? "Not ready to use offline: a download failed, or the browser's storage is full."
    : `Not available offline, since ${whyNoWorker()}.`;
}

function Storage(): JSX.Element | null {
  const [state, setState] = useState<{ megabytes: number; isLasting: boolean }>();
  const [wasAsked, setAsked] = useState(false);
  const look = async (): Promise<void> => {
    const { usage = 0 } = await navigator.storage.estimate();
    setState({ megabytes: Math.ceil(usage / 1e6), isLasting: await navigator.storage.persisted() });
  };
  // Without HTTPS a browser does not tell.
  useEffect(() => void look().catch(() => {}), []);
  if (!state) return null;
  const ask = (): unknown => navigator.storage.persist().then(look).then(() => setAsked(true));
  return (
    <div class="choice">
      <div>
        {`Storage: ${state.megabytes} MB`}
        <small>
          {state.isLasting
            ? "The browser keeps it until you clear it."
            : wasAsked
            ? "The browser said no. It may agree once the site is installed."
            : "The browser may clear it when space is short, or after weeks unused."}
        </small>
      </div>
      {!state.isLasting && <button type="button" onClick={ask}>Ask to keep it</button>}
    </div>
  );
}

export function Device({ isKept: keeping }: { isKept: Promise<boolean> }): JSX.Element {
  const [preferences, setPreferences] = useState(readPreferences);
  const [isRefused, setRefused] = useState(false);
  const [isKept, setKept] = useState<boolean>();
  useEffect(() => void keeping.then(setKept), []);
  const change = (changes: Partial<Preferences>): void => {
    setRefused(!writePreferences({ ...preferences, ...changes }));
    setPreferences(readPreferences());
  };
  const counts = Array.from({ length: MOST_THREADS }, (_, index) => index + 1);
  return (
    <section class="panel" id="device">
      <h2>This device</h2>
      <p id="offline" class={isKept ? "good" : ""}>{offlineText(isKept)}</p>
      <label class="choice">
        <div>
          Threads
          <small>
            {crossOriginIsolated
              ? "More analyse faster, and take more memory and battery."
              : `Only one, since ${whyNoWorker()}.`}
          </small>
        </div>
        <select
          name="threads"
          disabled={!crossOriginIsolated}
          value={crossOriginIsolated ? preferences.threads : 1}
          onChange={({ currentTarget: { value } }) => change({ threads: Number(value) })}
        >
          {counts.map((count) => <option key={count} value={count}>{count}</option>)}
        </select>
      </label>
      <label class="choice">
        <div>
          Word map
          <small>
            About 55 MB of memory and of storage. Without it, analysis is several times slower and
            cannot use the network that judges positions.
          </small>
        </div>
        <input
          type="checkbox"
          name="word-map"
          checked={preferences.usesWordMap}
          onChange={({ currentTarget: { checked } }) => change({ usesWordMap: checked })}
        />
      </label>
      {isRefused && <p class="fault" role="alert">The browser refuses to keep this choice.</p>}
      <Storage />
      <p class="muted">
        Everything runs on this device, and nothing is sent anywhere.{" "}
        <a href="licences.txt">Licences</a>
      </p>
    </section>
  );
}
