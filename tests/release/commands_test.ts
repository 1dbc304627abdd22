// The other commands, with every flag and player option that they had.
import { spawnSync } from "node:child_process";
import { assert } from "../support/libraries.ts";
import { pinsIn, scriptTestsIn, workspace } from "./pins.ts";

const [pin, scriptTest] = [pinsIn("commands"), scriptTestsIn("commands")];

const RULES = "--tiles english --board standard15 --variant classic";
const READING = `--lexicon free ${RULES} --encoding utf-8 --strict --threads 1 --seed 1`;
const FEW = "--lexicon few --tiles inputs/few.csv --board inputs/nine.txt --variant classic";

scriptTest(
  "seeded static self-play",
  `alone selfplay --games 4 --pairs --seed 4 --player hasty --player greedy \\
    --random-opening-mean 2 --random-handicap-max 9 --threads 2
  tilepipe selfplay --games 6 --shard 2/2 --seed 5 --player random --end-scoring split --no-shadow \\
    --player "hastybot:temperature=2,top-k=3,leaves=english.klv2.gz" --lexicon free ${RULES} \\
    --leaves english.klv2.gz --summary --log-dir gcg --threads 1 --format json
  test $(ls gcg/*.gcg | wc -l) = 3
  tilepipe selfplay --games 3 --seed 6 --summary --binary-log-dir logs --games-per-file 2
  test $(ls logs/*.slog | wc -l) = 2
  tilepipe selfplay --seed 7 --lexicon few --tiles inputs/few.csv --board inputs/nine.txt \\
    --variant wordsmog`,
);

scriptTest(
  "players that think",
  `tilepipe selfplay --summary --seed 1 --player sim:plies=1,iterations=2,top=2,stop=95,time=5 \\
    --player neural:model=runs/position/model.onnx,top-k=2,margin=9,provider=wasm,any-lexicon=true
  tilepipe selfplay --summary --seed 1 --player best:time=0.01,plies=1 --exec-timeout 60 \\
    --player 'exec:while read -r position; do echo -; done'`,
  [
    ...["wins", "draws", "losses", "winRate", "winRateError", "meanScore", "scoreDeviation"],
    ...[
      "meanBingos",
      "firstMoverWinRate",
      "firstMoverSpread",
      "meanTurns",
      "meanExchanges",
      "sums",
    ],
  ],
);

scriptTest(
  "games, stats and gcg2slog",
  `alone games game.gcg ${READING} --format gcg | tilepipe games --format json
  alone stats game.gcg ${READING} --format json
  alone gcg2slog game.gcg games.slog ${READING} --out all.slog --split test=0.4 --format json
  echo '{"type":"game","id":"x","players":[{"name":"a"},{"name":"b"}],"turns":[],"scores":[0,0],' \\
    '"end":"unfinished","board":"standard21","bingoBonus":40,"exchangeMinimum":1,"scorelessLimit":4}' |
    tilepipe games
  tilepipe gcg2slog game.gcg events.gcg --out one.slog | grep '"games":2,"skipped":1' > /dev/null`,
);

scriptTest(
  "play",
  `printf '%s\\n' help hint '8h whix' challenge undo 'H8 hex' pass 'exchange W' q |
    tilepipe play --player human:name=First --player human:name=Second --first 1 --challenge single \\
      --save kept.gcg --lexicon free ${RULES} --leaves english.klv2.gz --end-scoring split --seed 2 > screen
  tilepipe games kept.gcg`,
  ["description"],
);

scriptTest(
  "lexicon",
  `small='--lexicon small --tiles english --format json'
  printf 'tea\\nno-go\\neat\\n' | alone lexicon build --out two.kwg --tiles english --skip-invalid --format json
  tilepipe lexicon check $small tea tae
  tilepipe lexicon words $small --pattern '[^T]*S' --length 3-5
  tilepipe lexicon anagram $small 'AT?S' --partial --pattern '*T' --length 3-
  tilepipe lexicon phony $small --seed 1 --out phonies.kwg
  mkdir only; cp few.k* only; TILEPIPE_LEXICA=only tilepipe lexicon list --format json`,
  ["bytes"],
);

Deno.test("lexicon fetch", async () => {
  await using space = await workspace();
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      url.endsWith("/SMALL.kwg")
        ? new Response(Deno.readFileSync(`${space.path}/small.kwg`))
        : new Response(null, { status: 404 }),
  );
  const { records } = await space.run(
    `tilepipe lexicon fetch SMALL --url http://127.0.0.1:${server.addr.port}/ --dir got --force --format json
    cmp got/SMALL.kwg small.kwg`,
  );
  pin("lexicon fetch", records);
});

const RUN = "--seed 2 --threads 1 --format json";
const LOOP =
  `${RUN} --generations 1 --learning-rate 0.002 --port 0 --host 127.0.0.1 --token t --no-open`;
const PROBE = `${LOOP} --rows 50 --lexicon small ${RULES} --leaves english.klv2.gz`;

scriptTest(
  "train",
  `alone train position --run net ${LOOP} --games 26 --window 1 --match-games 2 --shards 2 \\
    --player hasty --lexicon free --leaves english.klv2.gz --no-dashboard
  tilepipe train leaves --run leaves ${RUN} ${FEW} --games 40 --generations 1 --start few.klv2 --out l.klv2.gz
  tilepipe train win-table --run wins ${RUN} ${FEW} --games 20 --leaves l.klv2.gz --out wins.csv
  tilepipe train word-validity --run a ${PROBE} --tool --no-dashboard
  tilepipe train rack-best --run b ${PROBE} --tool
  tilepipe train rack-best --run b ${PROBE} --tool --no-dashboard
  tilepipe train max-move-per-lane --run c ${PROBE} --no-dashboard
  ls net/model.onnx net/metrics.jsonl wins.csv {a,b,c}/model.onnx > /dev/null`,
  ["rows", "loss", "heldOut", "match", "truth", "tiles", "calibration", "accuracy", "baseline"],
);

scriptTest(
  "bench",
  `tilepipe positions game.gcg --turn 18 > endgame.jsonl
  alone bench --only endgame --endgames endgame.jsonl --rounds 2 --no-shadow --lexicon free ${RULES} \\
    --leaves english.klv2.gz --format json \\
    $(printf -- '--without %s ' shadow word-map playable-table key-filter span-cache hook-cache)`,
  ["perSecond"],
);

Deno.test("exit codes tell refused input from bad usage", async () => {
  await using space = await workspace();
  const { stdout } = await space.run(
    `code() { tilepipe "$@" > /dev/null && echo 0 || echo $?; }
    code --version; code help sim; code games --strict events.gcg; code games --no-such-flag
    code bench --peer ./absent`,
  );
  assert.equal(stdout, "0\n0\n1\n2\n1\n");
});

Deno.test("completions, and text on request", async () => {
  await using space = await workspace();
  await space.run(
    `for shell in bash zsh fish; do alone completions $shell > script; grep -q movegen script; done
    tilepipe games game.gcg --format text > sheet; grep -q hasty sheet; test "$(head -c1 sheet)" != {`,
  );
});

const hasRomTools = spawnSync("bash", [
  "-c",
  `PATH=$PATH:/usr/games; type cc blastem mame && { type m68k-elf-gcc || type m68k-linux-gnu-gcc; }`,
]).status === 0;

Deno.test({
  name: `rom${hasRomTools ? "" : " (skipped: no compilers or emulators)"}`,
  ignore: !hasRomTools,
  async fn() {
    await using space = await workspace();
    const { records } = await space.run(
      `alone rom --out r.bin --lexicon small --leaves english.klv2.gz --leaves-out r.klv2 --no-shadow --format json
      tilepipe rom run r.bin --emulator native --seed 3 --games 2 --format json
      tilepipe rom run r.bin --emulator mame --pad 'start' --screenshot r.png
      tilepipe rom profile r.bin --emulator blastem --seed 3 --games 1 --format json
      test -s r.klv2 -a -s r.png`,
    );
    const figures = ["bytes", "checksum", "sizes", "ramBytes", "rom", "samples", "functions"];
    pin("rom", records, [...figures, "turns", "scores", "end", "racks"]);
  },
});
