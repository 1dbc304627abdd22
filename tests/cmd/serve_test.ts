// The files that `serve` is given.
import { once } from "node:events";
import { PLAYERS } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, startServer, tilepipe } from "../support/run.ts";
import { SAMPLE_GAME } from "../support/sample_game.ts";

Deno.test("serve opens one game straight into the board, and refuses a file that holds none", async () => {
  await using folder = await scratchFolder();
  const options = { cwd: folder.path, env: { XDG_DATA_HOME: folder.path } };
  await Deno.writeTextFile(`${folder.path}/game.gcg`, SAMPLE_GAME);
  await Deno.writeTextFile(`${folder.path}/letter.gcg`, "Dear Ann");
  await using server = await startServer(["game.gcg", "--token", "t", "--threads", "1"], options);
  assert.match(server.url, /\/analysis\?token=t#game=[0-9a-f]{24}$/);
  assert.match(await (await fetch(server.url)).text(), /assets\/board\.js/);
  const { code, stderr } = await tilepipe(
    ["serve", "letter.gcg", "--port", "0", "--no-open"],
    options,
  );
  assert.equal(code, 1);
  assert.match(stderr, /^tilepipe serve: letter\.gcg:1: [^\n]+\n$/);
});

Deno.test("a lexicon that is installed while the server runs is then used, or guessed", async () => {
  await using folder = await scratchFolder();
  const env = { XDG_DATA_HOME: folder.path, TILEPIPE_LEXICA: folder.path };
  await using server = await startServer(["--threads", "1"], { env });
  const socket = new WebSocket(`${server.url.replace("http", "ws")}analysis/ws`);
  await once(socket, "open");
  const ask = async (message) => {
    socket.send(JSON.stringify(message));
    return JSON.parse((await once(socket, "message"))[0].data);
  };
  const lexiconOf = async (header: string) => {
    const text = `${header}${PLAYERS}>a: ACEQTXZ 8G ZQX +56 56`;
    const { study } = await ask({ type: "open", files: [{ name: "game.gcg", text }] });
    const { summary, fault } = (await ask({ type: "show", study })).lexicon;
    return fault ? "missing" : summary;
  };
  const both = () => Array.fromAsync(["#lexicon CLUB\n", ""], lexiconOf);
  assert.deepEqual(await both(), ["missing", "free, as none is named"]);
  await Deno.writeTextFile(`${folder.path}/list`, "zqx\n");
  await tilepipe(["lexicon", "build", "list", "--out", "CLUB.kwg"], { cwd: folder.path, env });
  assert.deepEqual(await both(), [
    "CLUB, named by the record",
    "CLUB, guessed from the words played",
  ]);
  socket.close();
});
