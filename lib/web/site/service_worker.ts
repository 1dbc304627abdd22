// Serves the site from the device, with the headers that let a page have threads. It holds the
// pages themselves, and every other file is named for its contents, so versions never mix.

/** `tilepipe site` fills these in: the HTML by its path, and each file's path with its hash. */
declare const SITE_PAGES: Record<string, string>;
declare const SITE_FILES: Record<string, string>;
declare const SITE_POLICY: string;

interface WorkerEvent {
  readonly request: Request;
  readonly data: unknown;
  readonly ports: readonly MessagePort[];
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Response | Promise<Response>): void;
}

const worker = self as unknown as {
  readonly registration: { readonly scope: string; readonly active: object | null };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = worker.registration;
const CACHE = `tilepipe ${new URL(scope).pathname} site`;
const [PAGES, FILES] = [SITE_PAGES, SITE_FILES].map((table) => new Map(Object.entries(table)));
const HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Content-Security-Policy": `${SITE_POLICY}; frame-ancestors 'none'`,
};

interface Download {
  readonly body: Blob;
  readonly isKept: boolean;
}

const downloads = new Map<string, Promise<Download>>();

/** The manifest keeps its name, so the key holds the hash. */
function keyOf(path: string): string {
  return `${scope}${path}?${encodeURIComponent(FILES.get(path)!)}`;
}

async function download(path: string): Promise<Download> {
  const response = await fetch(scope + path, { integrity: FILES.get(path), cache: "no-store" });
  const body = await response.blob();
  const isKept = await caches.open(CACHE)
    .then((cache) => cache.put(keyOf(path), new Response(body))).then(() => true, () => false);
  return { body, isKept };
}

async function obtain(path: string): Promise<Download> {
  const kept = await caches.match(keyOf(path), { cacheName: CACHE }).catch(() => undefined);
  if (kept) return { body: await kept.blob(), isKept: true };
  if (!downloads.has(path)) {
    downloads.set(path, download(path).finally(() => downloads.delete(path)));
  }
  return await downloads.get(path)!;
}

async function keepAll(): Promise<void> {
  for (const path of FILES.keys()) {
    if (!(await obtain(path)).isKept) throw new Error("There is no room");
  }
}

async function dropOthers(): Promise<void> {
  const [cache, wanted] = [await caches.open(CACHE), new Set([...FILES.keys()].map(keyOf))];
  for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
}

function answer(body: Blob | string, type: string): Response {
  return new Response(body, { headers: { ...HEADERS, "Content-Type": type } });
}

// A first visit must not wait for what it does not need. A later version must work offline at once.
worker.addEventListener("install", (event) => {
  if (worker.registration.active) event.waitUntil(keepAll());
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOthers().catch(() => {}).then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  if (event.data === "take over") return event.waitUntil(worker.skipWaiting());
  const kept = keepAll().then(() => true, () => false);
  event.waitUntil(kept.then((isKept) => event.ports[0].postMessage(isKept)));
});

worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!address.startsWith(scope)) return;
  const path = address.slice(scope.length);
  // Some hosts drop ".html" from an address.
  const page = PAGES.get(path || "index.html") ?? PAGES.get(`${path}.html`);
  if (page !== undefined) event.respondWith(answer(page, "text/html;charset=utf-8"));
  else if (FILES.has(path)) {
    const unavailable = (): Response => new Response(null, { status: 503, headers: HEADERS });
    event.respondWith(obtain(path).then(({ body }) => answer(body, body.type), unavailable));
  }
});
