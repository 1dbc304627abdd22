import { openToolkit, playMatch } from "../../lib/mod.ts";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell } from "../support/run.ts";

Deno.test("a module plays on every thread, with its options", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(
    `${folder.path}/my bot.ts`,
    `export const options = { nthBest: 2 };
    export default (kit, { nthBest }) =>
      ({ choose: (position) => kit.moves(position, nthBest).at(-1).move });`,
  );
  const match = "tilepipe selfplay --games 40 --seed 1 --summary --threads 2 --player";
  const { records: [own, hasty, second], stderr } = await shell(
    `${match} './my bot.ts:nthBest=1,name=x'; ${match} hasty:name=x; ${match} 'my bot.ts'`,
    { cwd: folder.path },
  );
  assert.equal(stderr, "");
  assert.deepEqual(own, hasty);
  assert.ok(second.players[0] === "my bot.ts" && second.winRate < hasty.winRate);
});

Deno.test("a bot's fault is one line that names it", async () => {
  await using folder = await scratchFolder();
  using kit = await openToolkit(undefined, { threads: 1 });
  const choosing = (body: string) => `export default (kit) => ({\n choose: ${body} });`;
  const word = "({ kind: 'play', row: 7, column: 7, down: false, tiles: position.rack })";
  const faults: [string, RegExp, string?][] = [
    ["export default 3", /default export must be a function/],
    ["export default () => 3", /must return an object with "choose"/],
    ["export default (", /Cannot load: /],
    [choosing("() => undefined"), /, given 15\/15.* not a move$/],
    [choosing("(position) => kit.moves(position, 1)[0]"), /return its "move"$/],
    [choosing(`async (position) => ${word}`), /Not in the lexicon|Another tile|must touch/],
    [choosing("() => ({ kind: 'exchange', tiles: [26, 26] })"), /The rack lacks Z/],
    [choosing("(position) => position.no.such"), /Cannot read properties .* \(line 2\)$/],
    ["export const options = { depth: 1 }; export default () => 3", /"depth"/, ":dept=2"],
  ];
  for (const [index, [source, message, options = ""]] of faults.entries()) {
    const path = `${folder.path}/bot${index}.ts`;
    await Deno.writeTextFile(path, source);
    await assert.rejects(
      playMatch(kit, { players: [path + options, "hasty"], games: 1, seed: 1 }),
      (error) => message.test(error.message) && /^[^\n]*bot\d\.ts[^\n]*$/.test(error.message),
      source,
    );
  }
  await assert.rejects(playMatch(kit, { players: ["none.ts", "hasty"], games: 1 }), /No file/);
});

Deno.test("a program cannot wait for ever on its own module, nor a saved game load one", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(
    `${folder.path}/main.ts`,
    `import { openToolkit, playMatch } from "${ROOT}lib/mod.ts";
    await playMatch(await openToolkit(), { players: [import.meta.url, "hasty"], games: 1 });`,
  );
  await Deno.copyFile(`${ROOT}docs/examples/wary_bot.ts`, `${folder.path}/bot.ts`);
  const { stderr } = await shell(
    `deno run -A main.ts
    echo pass | tilepipe play --player ./bot.ts --save saved.gcg --seed 1
    tilepipe play --resume saved.gcg < /dev/null`,
    { cwd: folder.path, env: { XDG_DATA_HOME: folder.path } },
  );
  assert.match(stderr, /A bot needs a module of its own[^]*A file may not start a program/);
});
