import { analysisFields } from "../../lib/analysis/record.ts";
import { AnalysisService } from "../../lib/analysis/service.ts";
import { sum } from "../../lib/base/numbers.ts";
import { RATED_PASS } from "../../lib/movegen/generator.ts";
import { rateMove } from "../../lib/movegen/rate_move.ts";
import { formatMove, parseMove } from "../../lib/rules/notation.ts";
import { bagSize } from "../../lib/rules/position.ts";
import { parseRack } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { parseTiles } from "../../lib/rules/tiles.ts";
import { leadOf } from "../../lib/rules/turn.ts";
import { drawsInWords } from "../../lib/search/solve/draw_words.ts";
import { Deals } from "../../lib/search/solve/pre_endgame/deals.ts";
import { solutionRecord } from "../../lib/search/solve/record.ts";
import { OPPONENTS } from "../../lib/search/solve/opponents.ts";
import { Solver } from "../../lib/search/solve/solver.ts";
import { drawFullAnalysis } from "../../lib/terminal/analysis.ts";
import { drawSolution } from "../../lib/terminal/solution.ts";
import {
  CAT,
  engineNamed,
  positionOf,
  staticGame,
  toyEngine,
  toyRules,
} from "../support/engines.ts";
import { plainValues, smallPreEndgame, TooLarge } from "../support/information_sets.ts";
import { assert } from "../support/libraries.ts";
import { referenceLines, referenceTest } from "../support/reference.ts";
import { forSeeds } from "../support/small_worlds.ts";

const assertNear = (found: number, expected: number, within = 1e-4) =>
  assert.ok(Math.abs(found - expected) <= within, `${found} is not ${expected}`);

for (const opponent of OPPONENTS) {
  Deno.test(`against the ${opponent} opponent, values are those of trying every plan`, async () => {
    let [checked, unlikePeeking] = [0, 0];
    await forSeeds(45, async (seed) => {
      const { engine, position } = await smallPreEndgame(seed, 1 + seed % 3);
      let expected, peeking;
      try {
        expected = plainValues(engine, position, opponent, 8000);
        peeking = plainValues(engine, position, "open", 8000);
      } catch (error) {
        if (error instanceof TooLarge) return;
        throw error;
      }
      checked++;
      if (peeking.some(({ lead }, rank) => lead > expected[rank].lead)) unlikePeeking++;
      using solver = await Solver.open(engine);
      for (const top of [1, 2, 100]) {
        const solution = await solver.solve(position, { top, opponent, seconds: 600 });
        const { moves, exact, winProved } = solutionRecord(position, solution);
        assert.ok(exact && winProved);
        assert.deepEqual(
          moves.map(({ move }) => move),
          expected.slice(0, top).map(({ rated }) => formatMove(position.rules.tiles, rated.move)),
        );
        for (const [rank, { win, value, winError, valueError }] of moves.entries()) {
          assertNear(win, expected[rank].win);
          assertNear(leadOf(position) + value, expected[rank].lead);
          assert.deepEqual([winError, valueError], [0, 0]);
        }
      }
    });
    assert.ok(checked >= 30 && unlikePeeking >= 3, `${checked} and ${unlikePeeking}`);
  });
}

/** CATS wins if the X is in the bag, and SCAT if the Z is. */
async function coinToss(changes = {}) {
  const rules = { ...toyRules("CAT" + "SVVVVVV" + "WWWWWW" + "XZ"), ...changes };
  const engine = await toyEngine(["CAT", "CATS", "SCAT", "CATSX", "ZSCAT"], rules);
  const position = positionOf(`${CAT} SVVVVVV/WWWWWW 0/15 0`, rules);
  const solve = async (options) => {
    using solver = await Solver.open(engine);
    return solutionRecord(position, await solver.solve(position, options));
  };
  return { engine, position, solve };
}

Deno.test("a pass that would always win by peeking wins half the time", async () => {
  const { engine, position, solve } = await coinToss();
  const peeking = plainValues(engine, position, "open")[0];
  assert.deepEqual([peeking.rated.move.kind, peeking.win], ["pass", 1]);
  for (const opponent of OPPONENTS) {
    const solution = await solve({ top: 3, opponent });
    assert.deepEqual(solution.moves.map(({ win }) => win), [0.5, 0.5, 0.5]);
    assert.deepEqual([solution.exact, solution.opponent], [true, opponent]);
  }
});

Deno.test("a game that every legal move loses can still be won by a named phony", async () => {
  const { engine, position } = await coinToss();
  const behind = { ...position, scores: [0, 100] };
  const phony = rateMove(engine, behind, parseMove(ENGLISH, "8G ...VVVVVV"));
  using solver = await Solver.open(engine);
  for (const [named, win] of [[[], 0], [[phony], 1]]) {
    const solution = solutionRecord(behind, await solver.solve(behind, { named, top: 2 }));
    assert.deepEqual([solution.win, solution.moves[1].win, solution.exact], [win, 0, true]);
  }
});

Deno.test("beliefs weight the deals, and rule none out", async () => {
  const { solve } = await coinToss();
  for (const [kept, move] of [["WZ", "8G ...S"], ["X", "8F S..."]]) {
    const solution = await solve({ beliefs: [parseRack(ENGLISH, kept)] });
    assert.deepEqual([solution.move, solution.win, solution.inferred], [move, 0.975, true]);
  }
});

Deno.test("where exchanges are legal they are ranked, and nothing is called proved", async () => {
  const { solve } = await coinToss({ exchangeMinimum: 1 });
  for (const opponent of OPPONENTS) {
    const { moves, exact, winProved } = await solve({ top: 9, opponent });
    assert.deepEqual([exact, winProved], [false, false]);
    assert.deepEqual(moves.map(({ move }) => move).sort(), ["-", "-S", "-V", "8F S...", "8G ...S"]);
    assert.ok(moves.every(({ valueError }) => valueError > 0));
  }
});

Deno.test("an analysis keeps the solver's grounds, errors and draws", async () => {
  using service = new AnalysisService({ threads: 1 });
  const analysed = async (changes, request) => {
    const { engine, position } = await coinToss(changes);
    const analysis = await service.analyse(engine, position, { seconds: 600, ...request });
    const fields = analysisFields(position, analysis);
    return { ...fields, text: drawFullAnalysis(fields, position, 0, []).join("\n") };
  };
  const { analysis, moves: [best], text } = await analysed({}, { opponent: "rational" });
  assert.deepEqual(
    [analysis.exact, analysis.winProved, analysis.opponent, best.winError, best.spreadError],
    [true, true, "rational", undefined, undefined],
  );
  assert.match(text, /^Exact: .*\n.*\(rational\)\.\n[^]*8F SCAT .* wins unless the bag holds X/);

  const exchange = { move: parseMove(ENGLISH, "-V"), score: 0, equity: 0 };
  const open = await analysed({ exchangeMinimum: 1 }, { named: [exchange] });
  assert.deepEqual([open.analysis.exact, open.analysis.winProved], [false, false]);
  assert.ok(open.moves.some(({ move }) => move === "-V"));
  assert.ok(open.moves.every(({ winError, spreadError }) => winError > 0 && spreadError > 0));
  assert.match(open.text, /^Estimate: later exchanges are not searched; .*\s.*\(worst\scase\)/);
});

Deno.test("the text has the verdict first, and spells moves out", async () => {
  const { position, solve } = await coinToss();
  const lines = drawSolution({}, position, await solve({ top: 2 }));
  assert.deepEqual([lines[0], lines.slice(1, 3).join(" ")], [
    "8F SCAT wins unless the bag holds X: 50.0%.",
    "Exact: the pre-endgame is solved; the opponent is taken to see every tile (worst case).",
  ]);
  assert.match(lines.join("\n"), /8G CATS .* wins unless the bag holds Z/);
});

Deno.test("draws are grouped by what decides them", () => {
  const words = (drawCount: number, pointsOf: (bag: string) => number, sampled?: number) => {
    const bags = [..."ABEIQ"].flatMap((first, _, all) =>
      all.filter((second) => second !== first).map((second) => first + second)
    );
    const deals = bags.map((bag) => ({
      drawn: parseRack(ENGLISH, bag.slice(0, drawCount)),
      left: parseTiles(ENGLISH, bag.slice(drawCount)),
      chance: 1 / bags.length,
      points: pointsOf(bag),
    }));
    return drawsInWords(ENGLISH, { deals, sampled });
  };
  const unlessQ = (bag: string) => bag.includes("Q") ? 0 : 2;
  assert.equal(words(2, () => 2), "wins whatever the bag holds");
  assert.equal(words(2, () => 0, 20), "loses all 20 deals tried");
  assert.equal(words(2, unlessQ), "wins unless the bag holds Q");
  assert.equal(
    words(2, (bag) => /AB|BA|EI|IE/.test(bag) ? 2 : 0),
    "loses unless the bag holds AB or EI",
  );
  assert.equal(words(1, (bag) => bag === "IE" ? 0 : 2), "wins unless I is drawn and E is left");
  assert.equal(
    words(1, (bag) => bag[0] === "Q" ? 0 : /AB|BA/.test(bag) ? 1 : 2),
    "wins unless Q is drawn (a loss), or the bag holds AB (a tie)",
  );
  assert.match(words(2, unlessQ, 100), /^wins 60% of 100 deals tried: 75% .* 0% if it holds Q$/);
});

async function withBag(bag: number) {
  const engine = await engineNamed();
  for (let seed = 1;; seed++) {
    const turn = staticGame(engine, seed).find(({ position }) => bagSize(position) === bag);
    if (turn) return { engine, position: turn.position };
  }
}

Deno.test("a sample of deals has the chances of the list", async () => {
  const { position } = await withBag(3);
  const [tile] = new Deals(position, 1).listed(0)[0].bag;
  for (const beliefs of [undefined, [[tile], []]]) {
    const deals = new Deals(position, 1, beliefs);
    const chanceIn = (list, holds) =>
      sum(list.filter(holds).map(({ weight }) => weight)) / sum(list.map(({ weight }) => weight));
    for (const taken of [0, 1, 2, 3, 7]) {
      assert.equal(sum(deals.listed(taken).map(({ weight }) => weight)), deals.total);
    }
    for (const holds of [({ bag }) => bag.includes(tile), ({ bag }) => bag[2] === tile]) {
      assertNear(chanceIn(deals.sample(4000), holds), chanceIn(deals.listed(0), holds), 0.015);
    }
  }
});

Deno.test("six in the bag are sampled, and a search that is stopped still ranks the named moves", async () => {
  const { engine, position } = await withBag(6);
  using solver = await Solver.open(engine, 2);
  const stop = new AbortController();
  const options = { top: 3, named: [RATED_PASS], seconds: 600, signal: stop.signal };
  const onProgress = ({ moves }) => moves.every(({ deals }) => deals) && stop.abort();
  for (const _ of ["under way", "before it starts"]) {
    const { moves, exact } = solutionRecord(
      position,
      await solver.solve(position, { ...options, onProgress }),
    );
    const pass = moves.find(({ kind }) => kind === "pass");
    assert.ok(!exact && moves.length >= 3);
    assert.ok(pass.winError > 0 && pass.valueError > 0);
    if (pass.draws) assertNear(sum(pass.draws.map(({ chance }) => chance)), 1, 1e-3);
  }
});

Deno.test("threads change no pre-endgame's answer", () =>
  forSeeds(3, async (seed) => {
    const { engine, position } = await smallPreEndgame(seed, 2);
    using alone = await Solver.open(engine);
    using together = await Solver.open(engine, 3);
    for (const opponent of OPPONENTS) {
      const options = { top: 3, opponent, seed };
      assert.deepEqual(
        await together.solve(position, options),
        await alone.solve(position, options),
      );
    }
  }));

referenceTest("pre-endgames that other solvers got wrong have their chances proved", async () => {
  const cases = referenceLines("reference", "hard.jsonl").filter(({ kind, expected }) =>
    kind === "pre-endgame" && (expected.drawWith || expected.move === "-")
  );
  for (const { cgp, lexicon, expected } of cases) {
    const engine = await engineNamed(lexicon);
    const position = positionOf(cgp, engine.rules);
    using solver = await Solver.open(engine);
    const stop = new AbortController();
    const onProgress = ({ winProved }) => winProved && stop.abort();
    const solution = await solver.solve(position, { signal: stop.signal, onProgress });
    const { move, win, winProved, draws } = solutionRecord(position, solution);
    const tie = draws.find(({ outcome }) => outcome === "draw");
    assert.deepEqual(
      [
        parseMove(engine.rules.tiles, move).kind === "pass",
        win,
        winProved,
        tie && tie.tiles + tie.left,
      ],
      [expected.move === "-", expected.win, true, expected.drawWith],
    );
  }
});
