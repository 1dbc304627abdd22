import { assert } from "../support/libraries.ts";
import { shell } from "../support/run.ts";

const POSITIONS = "tilepipe selfplay --games 2 --seed 1 | tilepipe positions";

Deno.test("every move of a stream reaches a slow reader, in order, around a bad record", async () => {
  const input = `(${POSITIONS}; echo '{"cgp": "15/15"}'; ${POSITIONS})`;
  const [quick, plain] = await Promise.all(
    ["--all", "--top 1000000"].map((flag) =>
      shell(`${input} | tilepipe movegen ${flag} | (sleep 1; cksum); echo \${PIPESTATUS[1]}`)
    ),
  );
  assert.match(quick.stdout, /^\d+ \d{7,}\n1\n$/);
  assert.deepEqual([quick.stdout, quick.stderr], [plain.stdout, plain.stderr]);
});

Deno.test("a listing ends quietly when its reader does, and in one line on a full disk", async () => {
  const closed = await shell(`${POSITIONS} | tilepipe movegen --all | head -c 1`);
  assert.deepEqual([closed.stdout, closed.stderr], ["{", ""]);
  const { code, stderr } = await shell(`${POSITIONS} | tilepipe movegen --all > /dev/full`);
  assert.match(`${code} ${stderr}`, /^1 tilepipe movegen: Cannot write to standard output: .*\n$/);
});
