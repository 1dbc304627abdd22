// Every route and message of `serve`.
import { assert } from "../support/libraries.ts";
import { startServer } from "../support/run.ts";
import { connect } from "../support/socket.ts";
import { pinsIn, workspace } from "./pins.ts";

const pin = pinsIn("server");

const TABLE = "--player human:name=First --player human:name=Second --first 1 --challenge double " +
  "--save table.gcg --lexicon free --tiles english --board standard15 --variant classic " +
  "--leaves english.klv2.gz --end-scoring tournament --seed 2";

/** The board's fixed parts are pinned once, in the first state. */
const STATE = ["version", "premiums", "points", "gcg"];

Deno.test("the WebSocket's messages", async () => {
  await using space = await workspace();
  await using server = await startServer(TABLE.split(" "), space.options);
  using table = await connect(server.url);
  const ask = async (name, message, free = STATE) => pin(name, await table.ask(message), free);
  pin("first state", table.state(), ["version"]);

  const placements = [..."HEX"].map((letter, at) => ({ square: 112 + at, letter }));
  await ask("check", { type: "check", placements, id: 1 });
  await ask("check by notation", { type: "check", move: "8H WHEW", id: "two" });
  await ask("check off the centre", { type: "check", placements: placements.slice(1) });
  await ask("moves", { type: "moves", top: 3 });
  await ask("moves by score", { type: "moves", sort: "score", top: 2 });
  await ask("hint", { type: "hint" }, ["moves", "total"]);
  await ask("sim", { type: "sim" }, ["moves", "total"]);
  await ask("error", { type: "nonsense", id: 3 });
  await ask("play", { type: "play", move: "8H WHIX" });
  await ask("challenge", { type: "challenge" });
  await ask("exchange", { type: "exchange", tiles: table.state().rack[0] });
  await ask("play by placements", { type: "play", placements });
  for (const seat of [0, 1]) {
    using own = await connect(server.url, `?seat=${seat}`);
    pin(`seat ${seat}`, own.state(), STATE);
  }
  await ask("undo", { type: "undo" });
  for (let turn = 0; turn < 3; turn++) await table.ask({ type: "pass" });
  await ask("the last pass", { type: "pass" });
  await ask("open the finished game", { type: "open", gcg: table.state().gcg });
  await ask("new", { type: "new" });

  const gcg = Deno.readTextFileSync(`${space.path}/events.gcg`);
  await ask("open", { type: "open", gcg }, ["board"]);
  await ask("moves of a game", { type: "moves", gcg, turn: 3, top: 2 });
  await ask("hint in a game", { type: "hint", gcg, turn: 3 }, ["moves", "total"]);
  const short = "#lexicon small\n#player1 a\n#player2 b\n>a: AEESSTT 8H TE +4 4\n";
  await ask("sim of a game", { type: "sim", gcg: short, turn: 1 }, ["moves", "total"]);
  await ask("review", { type: "review", gcg: short }, ["turns", "summary", "curve"]);
});

Deno.test("the HTTP routes, with a token, a saved game and a stored run", async () => {
  await using space = await workspace();
  const flags = "--resume saved.gcg --player hasty --run runs/position --host 127.0.0.1 --token t";
  await using server = await startServer([...flags.split(" "), "--format", "json"], space.options);
  const { origin, search } = new URL(server.url);
  const request = (path, init = {}) =>
    fetch(origin + path, { headers: { Authorization: "Bearer t" }, ...init });
  const kindOf = async (path, init?) => {
    const response = await request(path, init);
    const isEmpty = await response.text() === "";
    return [path, response.status, response.headers.get("content-type").split(";")[0], isEmpty];
  };
  const assets = ["play", "dashboard"].flatMap((page) =>
    ["js", "css", "svg"].map((ending) => `/assets/${page}.${ending}`)
  );
  pin("pages", [
    ...await Array.fromAsync(["/", "/dashboard", ...assets], (path) => kindOf(path)),
    await kindOf(`/${search}`, { headers: {} }),
    await kindOf("/", { headers: {} }),
  ]);
  const body = JSON.stringify({ paused: true, learningRate: 0.01, checkpoint: 1 });
  pin("control", await (await request("/api/run/control", { method: "POST", body })).json());
  pin("run", await (await request("/api/run")).json(), ["folder", "moves"]);
  pin("board", await (await request("/api/run/board/3")).json());

  using table = await connect(`${origin}/`, search);
  pin("resumed state", table.state(), STATE);
  using watcher = await connect(`${origin}/`, `${search}&seat=1`);
  assert.deepEqual([watcher.state().seat, watcher.state().rack], [undefined, []]);
});

Deno.test("a run alone is served at the root, and the server says where it is", async () => {
  await using space = await workspace();
  const { records } = await space.run(
    `first_line() { coproc { exec deno run -A -q --config "$ROOT/deno.json" "$ROOT/cmd/serve.ts" "$@"; }
      read -r line <&"$COPROC"; echo "$line"; kill $COPROC_PID; wait || true; }
    first_line --port 0 --no-open --save new.gcg`,
  );
  pin("server", records, ["url"]);
  await using server = await startServer(["--run", "runs/position"], space.options);
  assert.match(await (await fetch(server.url)).text(), /assets\/dashboard\.js/);
});
