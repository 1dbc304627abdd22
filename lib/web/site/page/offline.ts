// The page's dealings with the service worker: isolation, keeping the site, and new versions.
import { notify } from "./notices.ts";
import { forgetTime, isFirstTime } from "./preferences.ts";

const SERVICE_WORKER = "service_worker.js";
/** After this long without one, the page goes on with a single thread. */
const PATIENCE_MILLISECONDS = 15_000;

/** A page has none without HTTPS, nor in some private windows. */
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;

/** Returns once the page is isolated, or cannot be. On a first visit it reloads instead. */
export async function isolate(): Promise<void> {
  if (!workers) return;
  if (workers.controller || crossOriginIsolated) {
    forgetTime("reload");
    return void workers.register(SERVICE_WORKER).catch(() => {});
  }
  const isActive = await Promise.race([
    workers.register(SERVICE_WORKER).then(() => workers.ready).then(() => true, () => false),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, false)),
  ]);
  if (!isActive || !isFirstTime("reload", false)) return;
  location.reload();
  await new Promise(() => {});
}

/** Whether the whole site is now on the device. */
export async function keepOffline(): Promise<boolean> {
  const worker = workers?.controller ??
    (await workers?.getRegistration().catch(() => undefined))?.active;
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("keep all", [port2]);
  return await new Promise((resolve) => port1.onmessage = ({ data }) => resolve(data));
}

/** A new version waits until the user takes it, or closes every tab. Each tab then saves and reloads. */
export async function watchForUpdates(save: () => Promise<void>): Promise<void> {
  if (!workers?.controller) return;
  workers.addEventListener("controllerchange", () => save().then(() => location.reload()));
  const registration = await workers.ready;
  const offer = (): void => {
    if (!registration.waiting) return;
    const act = (): void => registration.waiting?.postMessage("take over");
    notify("A new version is ready. Your game stays as it is.", {
      action: { label: "Update", act },
    });
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
