// The files that `serve` is given.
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
