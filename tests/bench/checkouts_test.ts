import { compared } from "../../lib/bench/checkouts.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, shell } from "../support/run.ts";

const timed = (rates: number[], signature = "a") =>
  rates.map((median) => ({ name: "sim", unit: "iterations", signature, perSecond: { median } }));

Deno.test("a ratio is taken round by round, so a drifting machine adds no error", () => {
  const steady = compared(timed([200, 400, 100]), timed([100, 200, 50]));
  assert.deepEqual([steady.ratio, steady.ratioError, steady.sameResults], [2, 0, true]);
  const noisy = compared(timed([400, 100]), timed([100, 100], "b"));
  assert.deepEqual([noisy.ratio, noisy.ratioError, noisy.sameResults], [2, 1.386, false]);
  assert.equal(compared(timed([1]), timed([1])).ratioError, undefined);
});

Deno.test("bench --against runs the other checkout with the same flags", async () => {
  await using folder = await scratchFolder();
  const { stdout, stderr } = await shell(
    `mkdir -p other/cmd; printf 'at\\nta\\nae\\nea\\neat\\ntea\\n' > few.txt
    echo 'console.log(JSON.stringify({ lexicon: Deno.args.join(" "), workloads: [
      { name: "movegen", signature: "0", perSecond: { median: 1 } }] }))' > other/cmd/bench.ts
    tilepipe bench --against other --only movegen --rounds 1 --lexicon ./few.txt --no-shadow
    tilepipe bench --against other --all
    tilepipe bench --against .`,
    { cwd: folder.path },
  );
  const { lexicon, workloads: [{ ratio, perSecond, sameResults }] } = JSON.parse(stdout);
  assert.equal(lexicon, "--format json --only movegen --rounds=5 --no-shadow --lexicon=./few.txt");
  assert.deepEqual([ratio, sameResults], [perSecond.median, false]);
  assert.match(stderr, /"other" cannot time network, review, hard-endgame; /);
  assert.match(stderr, /"\." is not a checkout of tilepipe/);
});
