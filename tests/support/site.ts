// The static site on a plain file server, and its pages as their user works them.
import { boardPage } from "./board_page.ts";
import { assert } from "./libraries.ts";
import { eventually, tilepipe } from "./run.ts";

const SUB_PATH = "/games/tilepipe/";
const TYPES = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  json: "application/json",
  svg: "image/svg+xml",
  png: "image/png",
  txt: "text/plain",
};

export async function writeSite(folder: string, ...flags: string[]) {
  const written = await tilepipe(["site", "--out", folder, ...flags]);
  assert.equal(written.code, 0, written.stderr);
  return written;
}

/**
 * It sends no header but the type, and compresses nothing. `sent` lists each answer's size.
 * `prefixes` puts text before a file, to stand in for a browser's faults.
 */
export function fileServer(folder: string) {
  const host = { folder, missing: /^$/, prefixes: {}, sent: [] as [string, number][] };
  const answer = async ({ url }: Request) => {
    const { pathname } = new URL(url);
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const isThere = pathname.startsWith(SUB_PATH) && !host.missing.test(path);
    const bytes = isThere && await Deno.readFile(`${host.folder}/${path}`).catch(() => undefined);
    if (!bytes) return new Response("Not found", { status: 404 });
    host.sent.push([path, bytes.length]);
    const type = TYPES[path.split(".").at(-1)] ?? "application/octet-stream";
    return new Response(new Blob([host.prefixes[path] ?? "", bytes]), {
      headers: { "Content-Type": type },
    });
  };
  const stopping = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {}, signal: stopping.signal },
    answer,
  );
  const stop = () => stopping.abort();
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.addr.port}${SUB_PATH}`,
    stop,
    [Symbol.dispose]: stop,
  });
}

export async function sitePage(page, url: string) {
  const user = await boardPage(page, url);
  const { see, texts } = user;
  const press = (label: RegExp) => user.click("button", label);
  const isOver = async () => (await texts(".result")).length > 0;
  const sheet = () => texts("[role=log] tr");
  const yourTurn = () => see(".result, .dock [role=status]", /Your turn|Drag tiles|Play again/);
  return {
    ...user,
    button: press,
    isOver,
    sheet,
    yourTurn,
    rack: async () => (await see(".rack .tile"), (await texts(".rack .tile")).sort().join(" ")),
    /** Takes the hint, and waits for the answer. */
    async move() {
      await yourTurn();
      const before = `${await sheet()}`;
      await press(/^Hint$/);
      await user.click("button.primary", /^(Play for|Exchange \d|Pass$)/);
      await eventually(async () => `${await sheet()}` !== before);
      await yourTurn();
    },
    async newGame(opponent: string, lexicon?: string) {
      await user.click("body:not(:has(#loading)) button:enabled", /^New game$/);
      await user.click(".opponents strong", new RegExp(`^${opponent}$`));
      if (lexicon) await page.select("select[aria-label=Lexicon]", lexicon);
      await press(/^Start$/);
      await eventually(async () => (await texts("dialog")).length === 0);
    },
    /** Gives what the settings page then says. */
    async upload(name: string, ...paths: string[]) {
      await see(`#${name}`);
      const before = `${await texts(`#${name} [role=status] li`)}`;
      await (await page.$(`input[name=${name}]`)).uploadFile(...paths);
      return await eventually(async () => {
        const said = await texts(`#${name} [role=status] li`);
        return ![before, "Working…"].includes(`${said}`) && said;
      });
    },
  };
}

/** Takes the page's place in its conversation, so the page must be loaded again afterwards. */
export function askEngine(page, message) {
  return page.evaluate((message) =>
    new Promise((resolve) => {
      const onMessage = (line) => {
        const reply = JSON.parse(line);
        if (reply.id === "test" && reply.done !== false) resolve(reply);
      };
      globalThis.tilepipeSite.connect({ onMessage }).send(
        JSON.stringify({ ...message, id: "test" }),
      );
    }), message);
}
