import { assert } from "../support/libraries.ts";
import { tilepipe } from "../support/run.ts";

Deno.test("bench prints the release's signature on the free lexicon", async () => {
  const { code, stderr, records: [bench] } = await tilepipe(["bench"]);
  assert.equal(code, 0, stderr);
  assert.equal(typeof bench.workloads[0].work, "object");
  const signatureOf = (workload) => bench.workloads.find(({ name }) => name === workload).signature;
  assert.deepEqual(
    [bench.lexicon, ...["selfplay", "movegen", "sim", "endgame"].map(signatureOf), bench.signature],
    ["free", "0a612367", "d2198429", "84d8b93d", "8b633324", "1faa35ee"],
  );
});
