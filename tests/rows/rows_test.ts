import { Random } from "../../lib/base/random.ts";
import { AT, FEATURES } from "../../lib/evaluation/columns.ts";
import { Encoder } from "../../lib/evaluation/encoder.ts";
import { openModel } from "../../lib/evaluation/model.ts";
import { encodeGame } from "../../lib/formats/slog/encode.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { isTurn } from "../../lib/game/transcript.ts";
import { RowMaker } from "../../lib/rows/row_maker.ts";
import { Shuffle } from "../../lib/rows/shuffle.ts";
import { tdOfRows } from "../../lib/rows/td.ts";
import { allocateRows, rowsBetween } from "../../lib/rows/tensors.ts";
import { transposedMove } from "../../lib/rows/transpose.ts";
import { Game } from "../../lib/rules/game.ts";
import { scorePlay } from "../../lib/rules/scoring.ts";
import { engineNamed } from "../support/engines.ts";
import { selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";

const engine = await engineNamed();
const model = await openModel(engine);
const { winTable } = model;
const games = await selfplayed(150, { randomOpeningMean: 1, randomHandicapMax: 30 });
const sources = games.map((transcript, index) => ({ number: index + 1, transcript }));
const few = sources.slice(0, 6);

async function made(plan, given = few) {
  const maker = await RowMaker.open({ engine, winTable, model, encoder: "planes", ...plan });
  const rows = await maker.rowsOf(given);
  const each = Array.from(
    { length: rows.count },
    (_, row) => rowsBetween(maker.layout, rows, row, row + 1),
  );
  return { rows, each, layout: maker.layout };
}

const keyOf = ({ game, turn, transposed }) => `${game} ${turn} ${transposed}`;
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const variance = (values) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

Deno.test("a game gives the same rows from a .slog as from its record", async () => {
  const logs = few.map(({ number, transcript }) => ({ number, slog: encodeGame(transcript) }));
  assert.deepEqual((await made({}, logs)).rows, (await made({})).rows);
});

Deno.test("the targets are what the record says happened", async () => {
  const { each } = await made({});
  const expectedKeys = games.slice(0, 6).flatMap(({ events, header: { randomPlies = 0 } }, game) =>
    events.filter(({ action }) => isTurn(action)).map((_, turn) => turn + 1).slice(0, -1)
      .filter((turn) => turn >= randomPlies).map((turn) => `${game + 1} ${turn} 0`)
  );
  assert.deepEqual(each.map(keyOf), expectedKeys);
  for (const row of each) {
    const { events, scores } = games[row.game[0] - 1];
    const [own, ...later] = events.filter(({ action }) => isTurn(action)).slice(row.turn[0] - 1);
    const spread = scores[own.player] - scores[1 - own.player];
    assert.deepEqual(
      [row.player, row.score, row.spread, row.result, row.played].map(([value]) => value),
      [own.player, own.score, spread, (Math.sign(spread) + 1) / 2, 1],
    );
    assert.deepEqual([...row.nextScores], [0, 1].map((at) => later[at]?.score ?? 0));
    const squares = later.slice(0, 2).flatMap((
      { action: { kind, row, column, down, tiles } },
      side,
    ) =>
      kind !== "play"
        ? []
        : tiles.flatMap((tile, at) =>
          tile ? [225 * side + 15 * row + column + at * (down ? 15 : 1)] : []
        )
    );
    assert.deepEqual([...row.nextSquares.keys()].filter((at) => row.nextSquares[at]), squares);
    const { kind, row: first = 0, column = 0, down = 0, tiles = [] } = own.action;
    const head = [["play", "exchange", "pass"].indexOf(kind), first, column, +down];
    assert.deepEqual([...row.move], [...head, ...tiles, ...Array(15 - tiles.length).fill(0)]);
  }
});

Deno.test("td follows its formula, and taking off the luck removes noise and adds no bias", async () => {
  const { rows, each } = await made({ encoder: "features" }, sources);
  const byKey = new Map(each.map((row) => [keyOf(row), row]));
  const valuesOf = ({ rating: [win, draw, , spread] }) => [win + draw / 2, draw, spread];
  for (const row of each) {
    const next = byKey.get(keyOf({ ...row, turn: row.turn[0] + 2 }));
    const [chance] = valuesOf(row);
    const worths = [chance * (1 - chance) * row.features[AT.slope] / 10, 0, 1];
    const last = [row.result[0], +(row.spread[0] === 0), row.spread[0]];
    for (const at of [0, 1, 2]) {
      const later = next ? 0.7 * valuesOf(next)[at] + 0.3 * next.td[at] : last[at];
      assert.ok(Math.abs(row.td[at] - later + row.luck[0] * worths[at]) < 1e-3);
    }
  }
  const errors = each.map(({ td, rating }) => td[2] - rating[3]);
  assert.ok(variance(errors) < 0.9 * variance(errors.map((error, at) => error + rows.luck[at])));
  assert.ok(Math.abs(mean(rows.luck)) < 3 * Math.sqrt(variance(rows.luck) / rows.count));
  const ratings = each.map(({ rating: [win, draw, loss, spread] }) => ({
    win,
    draw,
    loss,
    spread,
  }));
  tdOfRows(rows, ratings).forEach((value, at) => assert.ok(Math.abs(value - rows.td[at]) < 1e-3));
});

Deno.test("a sample, or more candidates, leave the other rows as they were", async () => {
  const whole = new Map((await made({})).each.map((row) => [keyOf(row), row]));
  const { each } = await made({ sample: 0.4, top: 3, seed: 5 });
  const played = each.filter((row) => row.played[0]);
  assert.ok(played.length > 0.25 * whole.size && played.length < 0.55 * whole.size);
  for (const row of played) assert.deepEqual(row, whole.get(keyOf(row)));
  const others = each.filter((row) => !row.played[0]);
  assert.ok(others.length > 1.8 * played.length);
  for (const { result, spread, td, nextScores, rating } of others) {
    assert.ok([...result, ...spread, ...td, ...nextScores].every(Number.isNaN));
    assert.ok(rating.every(Number.isFinite));
  }
  assert.notDeepEqual(
    (await made({ sample: 0.4, top: 3, seed: 6 })).each.map(keyOf),
    each.map(keyOf),
  );
});

Deno.test("a transposed row is what a player is fed in the game played the other way", async () => {
  const { each } = await made({ transpose: "both" }, few.slice(0, 1));
  const transposed = new Map(
    each.filter((row) => row.transposed[0]).map((row) => [row.turn[0], row]),
  );
  assert.equal(2 * transposed.size, each.length);
  const encoder = await Encoder.open("planes", engine, winTable);
  // Only its board and history are used.
  const mirror = new Game(engine.rules, new Random(1), [0, 0], Array(1000).fill(1));
  for (const { turn, position, event } of positionsOfGame(games[0])) {
    const move = transposedMove(event.action);
    const { board, history } = mirror.position();
    if (move.kind === "play") assert.equal(scorePlay(engine.rules, board, move), event.score);
    const row = transposed.get(turn);
    if (row) {
      const inputs = encoder.allocate(1);
      encoder.write({ ...position, board, history }, [{ move, score: event.score }], inputs, 0);
      assert.deepEqual([row.features, row.planes], [inputs.features, inputs.planes]);
      const upright = each.find((other) => other.turn[0] === turn);
      const swapped = (at) => at - at % 225 + at % 15 * 15 + Math.floor(at % 225 / 15);
      assert.ok(row.nextSquares.every((cell, at) => cell === upright.nextSquares[swapped(at)]));
      assert.deepEqual([row.luck, row.spread], [upright.luck, upright.spread]);
    }
    mirror.racks[mirror.onTurn] = position.rack;
    mirror.apply(move);
  }
  const halves =
    (await made({ transpose: "half", encoder: "features" }, sources.slice(0, 40))).rows;
  assert.ok(Math.abs(mean([...halves.transposed]) - 0.5) < 0.3);
  assert.equal(halves.features.length, halves.count * FEATURES);
});

Deno.test("a shuffle keeps every row, whatever its room, and ignores how they arrive", async () => {
  const { rows, layout } = await made({ encoder: "features" });
  const shuffled = async (capacity: number, piece: number) => {
    const out = [];
    const shuffle = new Shuffle(layout, capacity, new Random(1), {
      add(some) {
        for (let row = 0; row < some.count; row++) {
          out.push(rowsBetween(layout, some, row, row + 1));
        }
      },
      finish() {},
    });
    await shuffle.add(allocateRows(layout, 0));
    for (let start = 0; start < rows.count; start += piece) {
      await shuffle.add(rowsBetween(layout, rows, start, Math.min(rows.count, start + piece)));
    }
    await shuffle.finish();
    return out;
  };
  const inOrder = await shuffled(1, 1000);
  for (const capacity of [20, 1e9]) {
    const mixed = await shuffled(capacity, 7);
    assert.deepEqual(mixed, await shuffled(capacity, 50));
    assert.ok(mixed.filter((row, at) => keyOf(row) === keyOf(inOrder[at])).length < 15);
    mixed.sort((a, b) => a.game[0] - b.game[0] || a.turn[0] - b.turn[0]);
    assert.deepEqual(mixed, inOrder);
  }
});
