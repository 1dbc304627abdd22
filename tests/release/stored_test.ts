// Files that the release wrote open whole, go on, and give the same answers.
import { parseCgp, positionOfCgp, readGcg } from "../../lib/mod.ts";
import { assert } from "../support/libraries.ts";
import { startServer } from "../support/run.ts";
import { connect } from "../support/socket.ts";
import { HERE, pinsIn, scriptTestsIn, workspace } from "./pins.ts";

const [pin, scriptTest] = [pinsIn("stored"), scriptTestsIn("stored")];

scriptTest(
  "a .slog reads the same, and is written again byte for byte",
  `tilepipe games games.slog
  tilepipe gcg2slog games.slog --out again.slog; cmp again.slog games.slog
  tilepipe gcg2slog games.jsonl --out again.slog; cmp again.slog games.slog`,
);

scriptTest(
  "games as GCG and as records read the same, and summaries merge",
  `tilepipe games game.gcg events.gcg events.jsonl saved.gcg
  tilepipe stats games.jsonl stats.jsonl`,
);

scriptTest(
  "a model gives the same ratings",
  "tilepipe eval position.jsonl --model runs/position/model.onnx --provider wasm",
);

// The match and the truth judge the model by other players and positions, which may improve.
scriptTest(
  "a run that was stopped within a generation goes on to the same model",
  `train='tilepipe train position --run runs/position --games 50 --match-games 4 --no-dashboard'
  $train --generations 2
  $train --generations 2 --scheduler slurm --scheduler-option=--nice
  cat runs/position/metrics.jsonl
  tilepipe eval position.jsonl --model runs/position/model.onnx --provider wasm`,
  ["match", "truth"],
);

scriptTest(
  "runs of leaves and of a win table go on, and their files are used",
  `few='--lexicon few --tiles inputs/few.csv'
  tilepipe train leaves --run runs/leaves $few --games 80 --generations 2
  tilepipe sim $few --cgp '15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 AAESSTT/ 0/0 0' --top 2 \\
    --iterations 20 --seed 1 --win-table runs/win-table/win_table.csv
  tilepipe train win-table --run runs/win-table $few --games 40`,
);

scriptTest(
  "a saved game goes on with its players, racks and rule",
  `mkdir -p data/tilepipe/games; cp saved.gcg data/tilepipe/games
  printf '%s\\n' '12a xt' q | alone play --resume last --seed 1 > screen
  tilepipe games data/tilepipe/games/saved.gcg`,
);

Deno.test("a game saved with its settings as JSON goes on with them, and with its clocks", async () => {
  await using space = await workspace();
  await using server = await startServer(["--resume", "timed.gcg"], space.options);
  using seat = await connect(server.url);
  const free = ["version", "premiums", "points", "terms"];
  pin("a timed game", { ...seat.state(), menu: (await seat.ask({ type: "menu" })).choice }, free);
});

Deno.test("a built lexicon holds the words that it was made from", async () => {
  await using space = await workspace();
  for (
    const [lexicon, list, tiles] of [["small", "small", "english"], [
      "palabras",
      "spanish",
      "spanish",
    ], ["paraules", "catalan", "catalan"]]
  ) {
    const { records } = await space.run(
      `tilepipe lexicon words --lexicon ${lexicon} --tiles ${tiles}`,
    );
    const words = Deno.readTextFileSync(`${HERE}inputs/${list}.txt`).toUpperCase().trim().split(
      "\n",
    );
    assert.deepEqual(records.map(({ word }) => word).sort(), words.sort());
  }
});

/** How tiles are written may change, so these are compared tile by tile: "C H" is not "CH". */
function spell({ tiles: { letters } }, tiles, zero = "?") {
  const letterOf = (tile) => letters[tile] ?? letters[tile - 0x80].toLowerCase();
  return [...tiles].map((tile) => tile === 0 ? zero : letterOf(tile)).join(" ");
}

async function spelledGames(gcg: string) {
  return (await readGcg(gcg)).map(({ rules, events, scores, end, racks, warnings }) => ({
    tiles: rules.tiles.name,
    events: events.map(({ player, rack, action, score, total, computedScore = score }) => {
      const { kind, row, column, down, tiles = [] } = action;
      const move = spell(rules, tiles, kind === "play" ? "." : "?");
      return [
        player,
        spell(rules, rack),
        kind,
        row,
        column,
        down,
        move,
        score,
        computedScore,
        total,
      ];
    }),
    scores,
    end,
    racks: end === "unfinished" ? racks.map((rack) => spell(rules, rack)) : [],
    warnings: warnings.length,
  }));
}

for (const tiles of ["spanish", "catalan"]) {
  Deno.test(`${tiles} games and positions keep their tiles of several letters`, async () => {
    await using space = await workspace();
    const gcg = Deno.readTextFileSync(`${HERE}samples/${tiles}.gcg`);
    const games = await spelledGames(gcg);
    pin(`${tiles} games`, games);
    const { stdout } = await space.run(`tilepipe games --strict ${tiles}.{gcg,jsonl} --format gcg`);
    assert.deepEqual(await spelledGames(stdout), [...games, ...games]);

    const [{ rules }] = await readGcg(gcg);
    const lines = Deno.readTextFileSync(`${HERE}samples/${tiles}_positions.jsonl`).trim();
    const spelled = ({ cgp }) => {
      const { board, rack } = positionOfCgp(parseCgp(cgp), rules);
      return [spell(rules, board.squares, "."), spell(rules, rack)];
    };
    const positions = lines.split("\n").map((line) => spelled(JSON.parse(line)));
    pin(`${tiles} positions`, positions);
    const { records } = await space.run(
      `tilepipe movegen --sort score --all ${tiles}_positions.jsonl`,
    );
    assert.deepEqual(records.map(spelled), positions);
    pin(
      `${tiles} plays`,
      records.map(({ moves }) =>
        moves.filter(({ kind }) => kind === "play").map(({ score }) => score)
      ),
    );
  });
}
