import { findProgram } from "../../lib/host/programs.ts";
import { assert } from "../support/libraries.ts";
import { eventually, ROOT, scratchFolder, tilepipe } from "../support/run.ts";

const TMUX = findProgram("tmux");

Deno.test({
  name: `a whole game through a real 80×24 terminal${
    TMUX ? "" : " (skipped: tmux is not installed)"
  }`,
  ignore: !TMUX,
  async fn() {
    await using folder = await scratchFolder();
    const path = `${folder.path}/game.gcg`;
    const tmux = async (...args: string[]) => {
      const { stdout } = await new Deno.Command(TMUX, {
        args: ["-u", "-f", "/dev/null", "-S", `${folder.path}/socket`, ...args],
      }).output();
      return new TextDecoder().decode(stdout);
    };
    const screen = (pattern: RegExp) =>
      eventually(async () => pattern.exec(await tmux("capture-pane", "-p")));
    const type = (line: string) => tmux("send-keys", "-l", "--", `${line}\r`);
    const command =
      `'${Deno.execPath()}' run -A --config '${ROOT}deno.json' '${ROOT}cmd/play.ts' --seed 2 --save '${path}'; sleep 60`;
    await tmux("new-session", "-d", "-x", "80", "-y", "24", command);
    try {
      await screen(/Rack: [^\n]{13}\n/);
      await type("help");
      assert.match((await screen(/q to quit/)).input, /^ +A B C .*\n 1 = \. \. '/);
      for (let turn = 0; turn < 60; turn++) {
        await type("hint");
        const [found, move] = await screen(/Game over|Hint: (.*?) for/);
        if (found === "Game over") break;
        await type(/[A-Z].*[a-z]/.test(move) ? move : move.toLowerCase());
        await screen(/^(?![^]*(Hint:|thinking))/);
      }
      const [, high, low] = await screen(/Game over.*, (\d+) to (\d+)\.[^]*Saved as/);
      const { records: [game] } = await tilepipe(["games", "--strict", path]);
      assert.deepEqual(game.scores.toSorted((a, b) => b - a), [+high, +low]);
    } finally {
      await tmux("kill-server");
    }
  },
});

Deno.test("two people share the keyboard, a word list serves as a lexicon, and names stay text", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  await Deno.writeTextFile(`${cwd}/words.txt`, "My words\n\nAT\nCAT\nCATS\nTA\n");
  const players = ["--player", "human:name=\x1b[31mRed", "--player", "human"];
  const { stdout, code } = await tilepipe([
    "play",
    ...players,
    "--lexicon",
    "words.txt",
    "--first",
    "1",
    "--save",
    "a.gcg",
  ], {
    cwd,
    stdin: "pas\n8h zzz\npass\nundo\n" + "pass\n".repeat(6),
  });
  assert.ok(code === 0 && !stdout.includes("\x1b") && stdout.includes("\\u001b[31mRed"));
  assert.match(stdout, /did you mean "pass"[^]*The rack lacks[^]*taken back[^]*Game over/);
  assert.ok(stdout.split("\n").every((line) => line.length <= 80));
  const again = await tilepipe(["play", "--save", "a.gcg"], { cwd });
  assert.deepEqual([again.code, /exists/.test(again.stderr)], [2, true]);
});

Deno.test("a bot challenges a phony off", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(`${folder.path}/a.gcg`, "#player1 a A\n#player2 b B\n#rack1 ACTIIII\n");
  const args = ["play", "--resume", "a.gcg", "--challenge", "double", "--save", "b.gcg"];
  assert.match(
    (await tilepipe(args, { cwd: folder.path, stdin: "8g tca\n" })).stdout,
    /TCA is not valid/,
  );
  assert.match(await Deno.readTextFile(`${folder.path}/b.gcg`), / -- -10 0\n/);
});
