// Where a review saves work.
import { reviewGame } from "../../lib/analysis/review/game.ts";
import { defaultsWithTime, REVIEW_DEFAULTS, reviewTurn } from "../../lib/analysis/review/turn.ts";
import { AnalysisService } from "../../lib/analysis/service.ts";
import { sum } from "../../lib/base/numbers.ts";
import { Random } from "../../lib/base/random.ts";
import { transcriptOfGame } from "../../lib/game/transcript.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { sameMove } from "../../lib/rules/move.ts";
import { bagSize } from "../../lib/rules/position.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";

const engine = await engineNamed();

Deno.test("brisk analysis takes fewer rollouts, and finds the same loss", async () => {
  using service = new AnalysisService({ threads: 2 });
  const positions = staticGame(engine, 3).slice(2, 10).map(({ position }) => position);
  const [brisk, careful] = await Array.fromAsync(
    [true, false],
    (isBrisk) =>
      Array.fromAsync(positions, async (position) => {
        const named = generatorOf(engine).top(position, 6).slice(-1);
        const request = { top: 12, iterations: 300, named, isBrisk };
        const { moves, rollouts } = await service.analyse(engine, position, request);
        const played = moves.find(({ rated }) => sameMove(rated.move, named[0].move));
        assert.ok(Math.min(played.tally.win.count, moves[0].tally.win.count) >= 48);
        return { rollouts, loss: moves[0].win - played.win };
      }),
  );
  const total = (answers) => sum(answers.map(({ rollouts }) => rollouts));
  assert.ok(total(brisk) < 0.7 * total(careful), `${total(brisk)} of ${total(careful)}`);
  brisk.forEach(({ loss }, at) => assert.ok(Math.abs(loss - careful[at].loss) < 0.01, `${at}`));
});

/** Whether the review of a turn with a lead of 400 goes on until it is told to stop. */
async function outlasts(milliseconds, settings) {
  using service = new AnalysisService({ threads: 1 });
  const { position } = [1, 2, 3, 4, 5, 6].flatMap((seed) => staticGame(engine, seed))
    .find(({ position }) => [5, 6].includes(bagSize(position)));
  const found = {
    turn: 1,
    position: { ...position, scores: [800, 400] },
    isRackWhole: true,
    event: { action: generatorOf(engine).best(position).move },
  };
  const signal = AbortSignal.timeout(milliseconds);
  const review = await service.consult(
    engine,
    (analyst) => reviewTurn(analyst, found, { ...settings, signal }),
  );
  return signal.aborted || (assert.equal(review.played.win, 1), false);
}

Deno.test("a decided game ends a turn's search, unless the user chose its time", async () => {
  const patient = { ...REVIEW_DEFAULTS, solverSeconds: 1e4, preEndgameSeconds: 1e4 };
  assert.equal(await outlasts(120_000, patient), false);
  assert.equal(await outlasts(2000, defaultsWithTime(1e4)), true);
});

Deno.test("turns that are reviewed side by side come in order, as each would alone", async () => {
  const game = new Game(engine.rules, new Random(4));
  while (game.turns.length < 12) game.apply(generatorOf(engine).best(game.position()).move);
  const transcript = transcriptOfGame(game, { id: "a", players: [{ name: "a" }, { name: "b" }] });
  const [alone, together] = await Array.fromAsync([1, 3], async (threads) => {
    using service = new AnalysisService({ threads });
    const told = [];
    const onTurn = ({ turn }) => told.push(turn);
    const settings = { ...REVIEW_DEFAULTS, iterations: 50, sharesThreads: threads > 1, onTurn };
    const review = await service.consult(engine, (one) => reviewGame(one, transcript, settings));
    return { review, told };
  });
  assert.deepEqual(together, alone);
  assert.deepEqual(alone.told, Array.from({ length: 12 }, (_, at) => at + 1));
});
