// What --save and --resume find in files, from one run to the next.
import { assert } from "../support/libraries.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

async function home() {
  const folder = await scratchFolder();
  const options = { cwd: folder.path, env: { XDG_DATA_HOME: folder.path } };
  return Object.assign(folder, {
    /** The last screen that starts so. */
    async play(flags: string, stdin = "", from = "   A B C D") {
      const args = ["play", "--threads", "1", ...flags.split(" ")];
      const { code, stdout, stderr } = await tilepipe(args, { ...options, stdin });
      assert.equal(code, 0, stderr);
      return stdout.slice(stdout.lastIndexOf(from));
    },
    read: (name: string) => Deno.readTextFileSync(`${folder.path}/${name}`),
  });
}

/** The board, the score sheet and the rack. */
const gameIn = (screen: string) => screen.replace(/^Lexicon.*/m, "").match(/^[^]*Rack:.*/)[0];

Deno.test("a game resumes with everyone in their seat, in whatever order they are named", async () => {
  await using user = await home();
  const [me, bot] = ["--player human:name=Me", "--player greedy"];
  const before = gameIn(await user.play(`${me} ${bot} --first 2 --save a.gcg`, "pass\n"));
  const saved = user.read("a.gcg");
  for (const players of [`${me} ${bot} --save a.gcg`, `${bot} ${me}`, bot, me]) {
    assert.equal(gameIn(await user.play(`${players} --resume last`)), before, players);
    assert.equal(user.read("a.gcg"), saved);
  }
});

Deno.test("--save holds the newest game from its deal on, and the one before is kept", async () => {
  await using user = await home();
  const dealt = gameIn(await user.play("--first 1 --save a.gcg"));
  assert.equal(gameIn(await user.play("--resume last")), dealt);
  const script = "pass\nnew\nname A>B; v {x}\nchallenge triple\nfirst you\nboard standard21\n\n";
  const second = await user.play("--resume a.gcg --save a.gcg", script);
  assert.match(second, /A>B; v \{x\}[^]*21×21 · triple challenge/);
  for (const source of ["a.gcg", "last"]) {
    const again = await user.play(`--resume ${source}`);
    assert.deepEqual([gameIn(again), /triple challenge/.test(again)], [gameIn(second), true]);
  }
  assert.match(await user.play("--resume last", "games\n2\n"), /You +pass/);
  assert.match(await user.play("--first 1", "new\n", "New game"), /name +A>B[^]*challenge +triple/);
});
