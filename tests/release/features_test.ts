// A model of feature version 1 is only as good as its inputs, so they stay the same to the bit.
import { crc32 } from "node:zlib";
import * as tilepipe from "../../lib/mod.ts";
import { FEATURES, FeatureWriter } from "../../lib/evaluation/features.ts";
import { assert } from "../support/libraries.ts";
import { HERE, pinsIn } from "./pins.ts";

const RATED_PASS = { move: { kind: "pass" }, score: 0, equity: 0 };

const placed = ({ tiles }) => tiles.filter(Boolean).length;
const nameOf = (move) => move.kind === "play" ? `play of ${placed(move)}` : move.kind;

/** Adding 0 makes -0 into 0, which no model can tell apart. */
const digestOf = (values) => crc32(new Uint8Array(Float32Array.from(values, (x) => x + 0).buffer));

/** The best move of each kind and length that leaves the game open. */
function candidatesOf(generator, game, position) {
  const kinds = Map.groupBy(generator.all(position), ({ move }) => nameOf(move));
  return [...kinds.values()].map(([best]) => best).filter(({ move }) =>
    game.bag.length > 0 || move.kind !== "play" || placed(move) < position.rack.length
  );
}

async function open(options?) {
  const engine = await tilepipe.openEngine(tilepipe.STANDARD_RULES, options);
  await tilepipe.useWordMap(engine);
  return { engine, writer: await FeatureWriter.open(engine, await tilepipe.openWinTable()) };
}

Deno.test("the features of version 1 keep their values", async () => {
  const { engine, writer } = await open();
  const { writer: stuck } = await open({ lexicon: `${HERE}samples/small.kwg` });
  const generator = tilepipe.generatorOf(engine);
  const [rows, turns, lastMoves, bags] = [[], {}, new Set(), new Set()];
  const write = (writer, name, position, moves) => {
    const written = new Float32Array(moves.length * FEATURES);
    writer.write(position, moves, written, 0);
    rows.push(...moves.map((_, row) => written.subarray(row * FEATURES, (row + 1) * FEATURES)));
    turns[name] = digestOf(written);
    return moves;
  };
  for (let seed = 1; seed <= 8; seed++) {
    const game = new tilepipe.Game(engine.rules, new tilepipe.Random(seed));
    const random = new tilepipe.Random(seed, 1);
    while (game.end === "unfinished" && game.scorelessTurns < 5) {
      const position = game.position();
      // Now and then, some of the other rack is known.
      if (game.bag.length > 0 && random.below(5) === 0) {
        position.opponentRack = game.racks[1 - game.onTurn].slice(0, 1 + random.below(7));
      }
      const name = `game ${seed}, turn ${game.turns.length + 1}`;
      const moves = write(writer, name, position, candidatesOf(generator, game, position));
      // With few words, players are stuck.
      if (game.bag.length === 0) write(stuck, `${name}, stuck`, position, [RATED_PASS]);
      const last = position.history.at(-1);
      lastMoves.add(last ? nameOf(last.kind === "play" ? last.play : last) : "none");
      bags.add(game.bag.length);

      const { move } = random.below(2)
        ? generator.best(position)
        : moves[random.below(moves.length)];
      if (move.kind === "play" && random.below(12) === 0) game.forfeit(move);
      else game.apply(move);
    }
  }
  // None, a pass, an exchange, a withdrawn play, and plays of one to seven tiles.
  assert.equal(lastMoves.size, 11);
  assert.ok([86, 7, 1, 0].every((bag) => bags.has(bag)), `${[...bags]}`);
  // Columns first, so that a failure names the feature.
  const columns = Array.from({ length: FEATURES }, (_, at) => digestOf(rows.map((row) => row[at])));
  // All vary but the places for six more letters: kept, unseen, and open on the board.
  assert.equal(columns.filter((_, at) => rows.every((row) => row[at] === rows[0][at])).length, 18);
  pinsIn("features")("version 1", { rows: rows.length, columns, turns });
});
