import { Random } from "../../lib/base/random.ts";
import { Census } from "../../lib/match/census.ts";
import { Fingerprint, Seen } from "../../lib/match/repeats.ts";
import { Stats } from "../../lib/match/stats.ts";
import { drawStats } from "../../lib/terminal/stats.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, shell } from "../support/run.ts";

/** Games among these names, in random seats. */
function gamesOf(seed, count, names, more = {}) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const first = random.below(names.length);
    const second = (first + 1 + random.below(names.length - 1)) % names.length;
    return {
      names: [names[first], names[second]],
      scores: [300 + 10 * random.below(20), 300 + 10 * random.below(20)],
      bingos: [random.below(4), random.below(4)],
      turns: 20 + random.below(9),
      exchanges: random.below(2),
      firstMoverSeat: 0,
      fingerprint: new Fingerprint().number(seed).number(index).finish(),
      ...more,
    };
  });
}

function summaryOf(games) {
  const stats = new Stats();
  for (const game of games) stats.addGame(game);
  return stats.record();
}

function censusOf(inputs, options = {}) {
  const census = new Census(options);
  for (const [index, input] of inputs.entries()) {
    if (input.sums) census.addSummary(`${index}`, input);
    else census.addGame(`${index}`, input.names.map((name) => ({ name })), input);
  }
  return census.result();
}

const seatedFor = (name) => (game) => ({ ...game, firstPlayerSeat: game.names.indexOf(name) });
const asReleased = ({ players, sums }) => ({ players, sums });

Deno.test("each player's row is a plain count of that player's games, however they are cut up", () => {
  const games = gamesOf(1, 300, ["a", "b", "c", "d"]);
  const { record, remarks } = censusOf(games);
  assert.match(remarks.join("\n"), /^The games are of 6 different pairings[^\n]*$/);
  const parts = [games.slice(200), games.slice(0, 7), games.slice(7, 200)].map(summaryOf);
  assert.deepEqual(censusOf(parts), { record, remarks });
  assert.equal(record.byPlayer.length, 4);
  for (const row of record.byPlayer) {
    const own = games.filter(({ names }) => names.includes(row.name)).map(seatedFor(row.name));
    const spreads = own.map(({ scores, firstPlayerSeat: seat }) => scores[seat] - scores[1 - seat]);
    const counts = [1, 0, -1].map((sign) => spreads.filter((s) => Math.sign(s) === sign).length);
    assert.deepEqual([row.wins, row.draws, row.losses], counts);
    const plain = summaryOf(own);
    assert.deepEqual([row.winRateError, row.meanScore], [plain.winRateError, plain.meanScore[0]]);
    const player = [row.name.toUpperCase()];
    assert.deepEqual(censusOf(games, { player }).record.sums, plain.sums);
    const { winRate, meanBingos } = censusOf(parts, { player }).record;
    assert.deepEqual([winRate, meanBingos], [plain.winRate, plain.meanBingos]);
  }
});

Deno.test("summaries of two players merge in either order, pairs and all", () => {
  const games = gamesOf(2, 80, ["a", "b"]).map((game, at) => ({ ...game, pair: `${at >> 1}` }));
  const whole = summaryOf(games.map(seatedFor("b")));
  const halves = [games.slice(0, 30).map(seatedFor("b")), games.slice(30).map(seatedFor("a"))];
  assert.deepEqual(censusOf(halves.map(summaryOf)), { record: whole, remarks: [] });
  assert.deepEqual(censusOf(halves.flat()).record, whole);
  const { sums, byPlayer } = censusOf(halves.map(summaryOf).map(asReleased)).record;
  assert.deepEqual([sums, byPlayer], [whole.sums, whole.byPlayer]);
});

Deno.test("what is given twice is left out or noticed", () => {
  const games = gamesOf(3, 40, ["a", "b"]).map(seatedFor("a"));
  const [whole, half] = [games, games.slice(20)].map(summaryOf);
  const lone = asReleased(summaryOf(games.slice(0, 1)));
  for (
    const [inputs, options, count, remark] of [
      [[whole, whole], {}, 40, /^Left out 1 summary given twice \(at 1\)$/],
      [[whole, whole].map(asReleased), {}, 40, /^Left out 1 summary/],
      [[lone, lone], {}, 2, /counted already/],
      [[whole, half], {}, 60, /counted already/],
      [[...games, whole], {}, 80, /counted already/],
      [[...games, ...games], {}, 80, /^Counted 40 games given twice \(as at 40\)/],
      [[...games, ...games], { unique: true, player: ["b"] }, 40, /Left out 40 games given/],
    ]
  ) {
    const { record, remarks } = censusOf(inputs, options);
    assert.equal(record.games, count);
    assert.match(remarks.join("\n"), remark);
  }
});

Deno.test("a million different fingerprints raise no alarm, and all are remembered", () => {
  const seen = new Seen();
  const repeatsIn = () => {
    let repeats = 0;
    for (let index = 0; index < 1e6; index++) {
      const print = new Fingerprint().number(index % 100).number(index / 100 % 100 | 0);
      repeats += Number(seen.add(print.number(index / 1e4 | 0).finish()));
    }
    return repeats;
  };
  assert.equal(repeatsIn(), 0);
  assert.ok(repeatsIn() > 0.9999e6);
});

Deno.test("mixed lexica and variants are named", () => {
  const [first, second] = [["A", "classic"], ["B", "wordsmog"]].map(([lexicon, variant], seed) =>
    summaryOf(gamesOf(seed, 5, ["a", "b"], { lexicon, variant }).map(seatedFor("a")))
  );
  assert.deepEqual(censusOf([first, second]).remarks, [
    "The rates mix different lexica: A, B",
    "The rates mix different variants: classic, wordsmog",
  ]);
});

Deno.test("games saved as GCG come back with each player's own rates", async () => {
  await using folder = await scratchFolder();
  const { records: [played, bySeat, own, both], stderr } = await shell(
    `tilepipe selfplay --games 20 --seed 1 --player hasty --player greedy --log-dir logs > games
    tilepipe stats games; tilepipe stats logs ./logs; tilepipe stats logs --player Hasty
    tilepipe stats logs games --unique --player hasty`,
    { cwd: folder.path },
  );
  assert.deepEqual(bySeat.players, ["player 1", "player 2"]);
  assert.deepEqual(bySeat.byPlayer, played.byPlayer);
  assert.deepEqual([own, both], Array(2).fill({ ...played, playerNames: ["hasty"] }));
  assert.match(stderr, /"\.\/logs", which is given twice\n.*change seats[^]*Left out 20 games/);
});

Deno.test("no table claims an error of 0, for a sweep or for draws alone", () => {
  for (
    const [scores, shown] of [[[400, 300], /100\.00% ± 21\.52%/], [[300, 300], /50\.00% ± 16\.67%/]]
  ) {
    const stats = new Stats();
    const games = gamesOf(1, 2, ["a", "b"]);
    for (const game of games) stats.addGame({ ...game, names: ["a", "b"], scores });
    const text = drawStats(stats.record()).join("\n");
    assert.match(text, shown);
    assert.doesNotMatch(text, /± 0\.00%|± 0\.0 Elo/);
  }
});
