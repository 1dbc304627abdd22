import { findProgram } from "../../lib/host/programs.ts";
import { assert } from "../support/libraries.ts";
import { eventually, ROOT, scratchFolder, tilepipe } from "../support/run.ts";

const TMUX = findProgram("tmux");

/** A test with `play` in a real 80×24 terminal, whose folder is also the user's data folder. */
function terminalTest(name: string, flags: string, fn, files = {}) {
  Deno.test({
    name: name + (TMUX ? "" : " (skipped: tmux is not installed)"),
    ignore: !TMUX,
    async fn() {
      await using folder = await scratchFolder();
      const { path } = folder;
      for (const name in files) await Deno.writeTextFile(`${path}/${name}`, files[name]);
      const tmux = async (...args: string[]) => {
        const { stdout } = await new Deno.Command(TMUX, {
          args: ["-u", "-f", "/dev/null", "-S", `${path}/socket`, ...args],
        }).output();
        return new TextDecoder().decode(stdout);
      };
      const screen = (pattern: RegExp) =>
        eventually(async () => pattern.exec(await tmux("capture-pane", "-p"))).catch(async () =>
          assert.fail(`No ${pattern} in\n${await tmux("capture-pane", "-p")}`)
        );
      const type = async (line: string, pattern?: RegExp) => {
        await tmux("send-keys", "-l", "--", `${line}\r`);
        return pattern && await screen(pattern);
      };
      const command = `XDG_DATA_HOME='${path}' '${Deno.execPath()}' run -A ` +
        `--config '${ROOT}deno.json' '${ROOT}cmd/play.ts' --threads 1 ${flags}; sleep 60`;
      await tmux("new-session", "-d", "-c", path, "-x", "80", "-y", "24", command);
      try {
        await screen(/Rack: [^\n]{13}\n/);
        await fn({ screen, type, path });
      } finally {
        await tmux("kill-server");
      }
    },
  });
}

terminalTest(
  "a whole game in a terminal",
  "--seed 2 --save game.gcg",
  async ({ screen, type, path }) => {
    assert.match(
      (await type("help", /q to quit/)).input,
      /^ +A B C .*\n 1 = \. \. '[^]*Lexicon free/,
    );
    for (let turn = 0; turn < 60; turn++) {
      const [found, move] = await type("hint", /Game over|Hint: (.*?) for/);
      if (found === "Game over") break;
      await type(
        /[A-Z].*[a-z]/.test(move) ? move : move.toLowerCase(),
        /^(?![^]*(Hint:|thinking))/,
      );
    }
    const [, high, low] = await screen(/Game over.*, (\d+) to (\d+)\.\n.* went out: /);
    await type("", /Review the game\? \(y\/n\)/);
    await type("n", /Saved as/);
    const { records: [game] } = await tilepipe(["games", "--strict", `${path}/game.gcg`]);
    assert.deepEqual(game.scores.toSorted((a, b) => b - a), [+high, +low]);
  },
);

const GUIRO = "#player1 a A\n#player2 b B\n>a: GIORU 8H GUIRO +14 14\n>b: EEEEIII - +0 0\n" +
  "#rack1 AENPRSW\n";

terminalTest(
  "a typed play that forms another word is asked about; then the commands, and a review",
  "--resume a.gcg --player beginner --challenge double --save b.gcg",
  async ({ type, path }) => {
    await type("8c prawn", /That is 8C PRAWNGUIRO for \d+\. Play it\?/);
    await type("", /Nothing was played/);
    await type("8m s", /That is 8H GUIROS for 7\./);
    await type("n", /Nothing was played/);
    assert.equal(Deno.readTextFileSync(`${path}/b.gcg`).match(/^>/gm).length, 2);
    await type("check prawn", /cannot be looked up/);
    await type("unseen", /Vowels: 37[^]*E×11[^]*Blanks: 2[^]*88 tiles are unseen/);
    await type("analyse 0.2", /Move +Leave +Score +Win\n.*%\n/);
    await type("shuffle\rshuffle", /Rack: (?!A E N P R S W)([AENPRSW] ?){7}/);
    await type("resign", /Resign, and lose/);
    await type("y", /Game over. beginner wins.\nA resigned.\nReview the game\?/);
    await type("check prawn wnp", /PRAWN is valid, WNP is not valid in free/);
    await type("y", /Figures are estimates[^]*GUIRO[^]*Enter shows the board/);
  },
  { "a.gcg": GUIRO },
);

terminalTest(
  "a new game is chosen at the prompt, its clock runs and pauses, and a saved game comes back",
  "--first 1 --seed 2",
  async ({ screen, type }) => {
    await type("8h hex", /hasty +\S+ \S+ +\+\d+/);
    await type("new", /^New game.*\nbeginner +\d+ +0 [^]*champion +\d+ +\d+ /);
    await type("opponent clubb", /did you mean "club"|Expected.*club/);
    const settings = "opponent Casual,name Ann,challenge ten-point,clock 3+2,first you,passes 2";
    await type(settings.replaceAll(",", "\r"), /passes +2 /);
    await type("", /casual +3:00[^]*ten-point challenge · 3 min \+ 2 s a move/);
    await screen(/> Ann +[0-2]:\d\d/);
    await type("pause", /^(?![^]*Rack)[^]*clocks are stopped/);
    await type("", /Rack: /);
    await type("new", /opponent +casual[^]*name +Ann[^]*challenge +ten-point/);
    await type(
      "cancel\rgames",
      /1 .*Ann 0, casual 0.*on the table\n +2 .*You 26, hasty \d+.*turn 3/,
    );
    await type("2", /You +8H HEX[^]*The game goes on/);
  },
);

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
    env: { XDG_DATA_HOME: cwd },
    stdin: "pas\n8h zzz\npass\nundo\n" + "pass\n".repeat(6),
  });
  assert.ok(code === 0 && !stdout.includes("\x1b") && stdout.includes("[31mRed"));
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
    (await tilepipe(args, {
      cwd: folder.path,
      env: { XDG_DATA_HOME: folder.path },
      stdin: "8g tca\n",
    })).stdout,
    /TCA is not valid/,
  );
  assert.match(await Deno.readTextFile(`${folder.path}/b.gcg`), / -- -10 0\n/);
});
