import { assert } from "../support/libraries.ts";
import { scratchFolder, shell, tilepipe } from "../support/run.ts";

const CGP = `${"15/".repeat(14)}15 AEINRST/ 0/0 0`;
const TURN = { player: 0, rack: "ACT", move: "8G CAT", kind: "play", score: 10, total: 10 };
const PLAYERS = [{ name: "a" }, { name: "b" }];
const GAME = {
  type: "game",
  id: 7,
  players: PLAYERS,
  turns: [TURN],
  scores: [10, 0],
  end: "unfinished",
};
const ODD_VALUES = [{ toString: 1 }, [{ toString: 1 }], null, 1.5, "x"];

const { $defs } = JSON.parse(
  Deno.readTextFileSync(new URL("../../docs/records.schema.json", import.meta.url)),
);
const fieldsOf = (name: string) => Object.keys($defs[name].properties);
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const spoilt = (record, fields) =>
  fields.flatMap((field) => ODD_VALUES.map((value) => ({ ...record, [field]: value })));

Deno.test("no value in any published field ends a stream", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  const position = { cgp: CGP, moves: [{ move: "-" }] };
  const [summary] = (await shell("tilepipe selfplay --games 1 --summary")).records;
  const games = [
    ...spoilt(GAME, fieldsOf("game")),
    ...spoilt(TURN, fieldsOf("turn")).map((turn) => ({ ...GAME, turns: [turn] })),
    ...spoilt(PLAYERS[0], ["name", "nick"]).map((a) => ({ ...GAME, players: [a, PLAYERS[1]] })),
  ];
  const inputs = {
    games,
    stats: [...games, ...spoilt(summary, fieldsOf("stats"))],
    positions: [
      ...spoilt(position, fieldsOf("position")),
      ...spoilt(position.moves[0], fieldsOf("move")).map((move) => ({ cgp: CGP, moves: [move] })),
    ],
  };
  for (const [name, records] of Object.entries(inputs)) {
    await Deno.writeTextFile(`${cwd}/${name}`, `${lines(records)}{"last"}\n`);
  }
  for (
    const command of [
      "games games --format text",
      "games games --format gcg",
      "gcg2slog games --out a.slog",
      "encode games positions --encoder planes --top 2 --out a.safetensors",
      "review games --iterations 1 --top 1 --format text --html a.html",
      "stats stats --format text",
      "positions games positions --format text",
      "sim positions --iterations 1 --top 1 --format text",
      "eval positions --provider wasm --top 1 --format text",
    ]
  ) {
    const { stderr, code } = await tilepipe([...command.split(" "), "--threads", "1"], { cwd });
    assert.equal(code, 1, command);
    assert.match(stderr, /Bad JSON/, `${command}: ${stderr.slice(-300)}`);
    assert.match(stderr, /:\d+: The \w+'s "id" should be text or a number, not an object/);
  }
});

Deno.test("scores, totals, kinds and an end that contradict the moves are reported", async () => {
  const stdin = lines([
    GAME,
    { ...GAME, scores: [500, 0], warnings: [] },
    { ...GAME, end: "out" },
    { ...GAME, turns: [{ ...TURN, total: 12 }], scores: [12, 0] },
    { ...GAME, turns: [{ ...TURN, kind: "pass" }] },
  ]);
  const causes =
    /^.*:2: .*"scores" is \[500,0\].*\[10,0\]\n.*:3: .*"end".*\n.*:4: .*total is 12.*\n.*:5: .*"kind"/;
  for (const command of [["games"], ["games", "--strict"], ["stats"], ["stats", "--strict"]]) {
    const { stderr, code, records } = await tilepipe(command, { stdin });
    const isStrict = command.length > 1;
    assert.match(stderr, causes);
    assert.equal(code, Number(isStrict));
    if (command[0] === "games") assert.equal(records.length, isStrict ? 1 : 5);
    else assert.equal(records[0].games, isStrict ? 0 : 1);
  }
});
