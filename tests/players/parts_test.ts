import { Random } from "../../lib/base/random.ts";
import { SILENT } from "../../lib/base/reporter.ts";
import { wordJudge } from "../../lib/lexicon/judge.ts";
import { createPlayer } from "../../lib/players/loading.ts";
import { parsePlayerSpec, preparePlayer } from "../../lib/players/registry.ts";
import { phoniesOf } from "../../lib/rules/legality.ts";
import { bagSize } from "../../lib/rules/position.ts";
import { entrantOf } from "../../lib/session/seats.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { referenceTest } from "../support/reference.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

const prepared = (spec: string, engine) =>
  preparePlayer(parsePlayerSpec(spec), { engine, reporter: SILENT });

async function movesOf(spec: string, turns, engine?) {
  engine ??= await engineNamed();
  const player = await createPlayer(await prepared(spec, engine), engine);
  const moves = await Array.fromAsync(
    turns,
    ({ position }, seed) => player.choose(position, new Random(seed)),
  );
  player[Symbol.dispose]?.();
  return moves;
}

async function turnsWhere(games: number, isWanted) {
  const engine = await engineNamed();
  return Array.from({ length: games }, (_, seed) => staticGame(engine, seed)).flat()
    .filter(({ position }) => isWanted(bagSize(position), position));
}

const staticMoves = (turns) => turns.map(({ rated }) => rated.move);

Deno.test("endgame= says who moves on an empty bag, and changes nothing before", async () => {
  const early = await turnsWhere(1, (bag) => bag > 0);
  assert.deepEqual(await movesOf("hasty:endgame=on", early), staticMoves(early));
  assert.deepEqual(await movesOf("neural:endgame=hasty", early), await movesOf("neural", early));

  const late = await turnsWhere(40, (bag, { rack }) => bag === 0 && rack.length <= 3);
  const solved = await movesOf("hasty:endgame=on,solver-time=60", late);
  assert.notDeepEqual(solved, staticMoves(late));
  assert.deepEqual(await movesOf("best:time=60,traps=off", late), solved);
  const endgames = await turnsWhere(10, (bag) => bag === 0);
  assert.notDeepEqual(await movesOf("neural", endgames), staticMoves(endgames));
  for (const type of ["neural", "sim", "best"]) {
    assert.deepEqual(await movesOf(`${type}:endgame=hasty`, endgames), staticMoves(endgames));
  }
});

Deno.test("with a count of iterations a search repeats, and each part changes it", async () => {
  const turns = await turnsWhere(8, (bag) => bag > 0 && bag <= 7);
  const parts = {
    "best:iterations=32,pre-endgame=off": ["model=none", "sim=off", "infer=off"],
    "neural:provider=wasm": ["sim=off"],
    "sim:iterations=8,top=4": ["model=shipped", "infer=on"],
  };
  for (const [spec, options] of Object.entries(parts)) {
    const usual = await movesOf(spec, turns);
    assert.deepEqual(await movesOf(spec, turns), usual);
    for (const option of options) {
      assert.notDeepEqual(await movesOf(`${spec},${option}`, turns), usual, option);
    }
  }
});

Deno.test("a player with its own lexicon plays only those words", async () => {
  await using folder = await scratchFolder();
  const words = ["AN", "AT", "IN", "IT", "NO", "ON", "TO", "EAT", "TEA", "TEN", "NET", "ONE"];
  const path = `${folder.path}/few.txt`;
  await Deno.writeTextFile(path, words.join("\n"));
  const engine = await engineNamed();
  const { lexicon, rules } = (await prepared(`hasty:lexicon=${path}`, engine)).engine;
  const turns = await turnsWhere(1, () => true);
  const moves = await movesOf(`greedy:lexicon=${path}`, turns);
  assert.ok(moves.some(({ kind }) => kind === "play"));
  for (const [turn, move] of moves.entries()) {
    if (move.kind !== "play") continue;
    const isWord = wordJudge(lexicon.graph, rules.variant);
    assert.deepEqual(phoniesOf(turns[turn].position.board, move, isWord), []);
  }
});

referenceTest(
  "the shipped model is taken with any English lexicon, and no other tiles",
  async () => {
    const run = (...args: string[]) => tilepipe(["selfplay", "--threads", "1", ...args]);
    const { records: [game] } = await run(
      ...[
        "--lexicon",
        "NWL23",
        "--player",
        "neural",
        "--player",
        "neural:lexicon=CSW24,name=Collins",
      ],
    );
    assert.deepEqual(game.players.map(({ name }) => name), ["neural", "Collins"]);
    assert.match(
      (await run("--lexicon", "FRA20", "--player", "neural")).stderr,
      /is for the tiles/,
    );
    assert.match((await run("--player", "hasty:lexicon=FRA20")).stderr, /french tiles/);
  },
);

Deno.test("options that make no sense are refused, and a command keeps its commas", async () => {
  const engine = await engineNamed();
  for (
    const [spec, message] of [
      ["neural:model=none", /needs a model/],
      ["hasty:solver-time=1", /needs endgame=on/],
      ["hasty:traps=on", /needs endgame=on/],
      ["best:infer=maybe", /"maybe"/],
      ["greedy:name=", /Expected a value/],
      ["hasty:infer=on", /Unknown option "infer"/],
    ]
  ) await assert.rejects(prepared(spec, engine), message);
  assert.equal(entrantOf(parsePlayerSpec("best:time=1,name=Ada")).name, "Ada");
  const { name, setup } = await prepared("exec:name=peer,./engine a,name=b", engine);
  assert.deepEqual([name, setup.command], ["peer", "./engine a,name=b"]);
});
