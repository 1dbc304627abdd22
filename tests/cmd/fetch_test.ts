import { fetchGames, parseGameAddress } from "../../lib/formats/game_sites.ts";
import { assert } from "../support/libraries.ts";
import { shell } from "../support/run.ts";

const GCG = "#player1 a a\n#player2 b b\n>a: ACT 8G CAT +10 10\n";

const endless = (chunk: Uint8Array, milliseconds: number) => {
  let [timer, sent] = [0, 0];
  return new Response(
    new ReadableStream({
      pull: (stream) =>
        new Promise((resolve) => timer = setTimeout(resolve, milliseconds))
          .then(() => ++sent < 200 ? stream.enqueue(chunk) : stream.close()),
      cancel: () => clearTimeout(timer),
    }),
  );
};

const ANSWERS = {
  good: () => Response.json({ gcg: GCG }),
  playing: () => Response.json({ code: "invalid_argument", message: "not over" }, { status: 400 }),
  broken: () => new Response("<html>", { status: 502 }),
  empty: () => new Response(""),
  hollow: () => Response.json({}),
  html: () => new Response("<!DOCTYPE html>\n<title>Sign in</title>"),
  slow: () => endless(Uint8Array.of(32), 20),
  large: () => endless(new Uint8Array(2 ** 20), 0),
  "/annotated/selfgcg/123/anno12345.gcg": () => new Response(GCG),
  "/annotated/selfgcg/12/anno1234.gcg": () => new Response(GCG),
  "/annotated/selfgcg/987/anno9876.gcg": () => new Response(GCG),
};

function serve() {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    const isWoogles = pathname === "/api/game_service.GameMetadataService/GetGCG" &&
      request.method === "POST" && request.headers.get("content-type") === "application/json";
    const answer = ANSWERS[isWoogles ? (await request.json()).game_id : pathname];
    return answer?.() ?? new Response("", { status: 404 });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

Deno.test("an address or an id names a site's game", () => {
  for (
    const [text, site, id] of [
      ["https://woogles.io/game/aB3dE5gH?turn=4", "Woogles", "aB3dE5gH"],
      ["www.woogles.io/anno/aB3dE5gH/", "Woogles", "aB3dE5gH"],
      ["https://woogles.io/game/23456789", "Woogles", "23456789"],
      [" aB3dE5gH ", "Woogles", "aB3dE5gH"],
      ["http://www.cross-tables.com/annotated.php?u=12345#7#", "cross-tables", "12345"],
      ["cross-tables.com/annotated/selfgcg/123/anno12345.gcg", "cross-tables", "12345"],
      ["12345", "cross-tables", "12345"],
    ]
  ) assert.deepEqual(parseGameAddress(text), { site, id });
  for (const text of ["", "a.gcg", "woogles.io/profile/a", "https://example.com/game/aB3dE5gH"]) {
    assert.throws(() => parseGameAddress(text), /address/);
  }
});

Deno.test("each way that a download fails is named", async () => {
  await using server = serve();
  const get = (id: string, seconds = 30) =>
    fetchGames(parseGameAddress(id), { server: server.url, seconds });
  for (const id of ["good", "12345", "1234", "9876"]) {
    assert.deepEqual((await get(id)).map(({ scores }) => scores), [[10, 0]]);
  }
  for (
    const [id, cause] of [
      ["missing", /No Woogles game "missing".*404/],
      ["55555", /No cross-tables game "55555".*404/],
      ["playing", /HTTP 400, "not over"/],
      ["broken", /HTTP 502/],
      ["empty", /is empty/],
      ["hollow", /Expected a game/],
      ["html", /an HTML page/],
      ["large", /over 4194304 bytes/],
    ]
  ) await assert.rejects(get(id), cause);
  await assert.rejects(get("slow", 0.3), /0\.3 s/);
});

Deno.test("fetch feeds review, and goes on after a bad address", async () => {
  await using server = serve();
  const { stdout, stderr } = await shell(
    `tilepipe fetch --url ${server.url} html https://woogles.io/game/good 12345 |
      tilepipe review --iterations 2 --summary
    tilepipe fetch --url ${server.url}/ good --format gcg`,
  );
  assert.match(stdout, /"games":2[^]*>a: ACT 8G CAT \+10 10/);
  assert.match(stderr, /^tilepipe fetch: html: .*an HTML page/m);
});
