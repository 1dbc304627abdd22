import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell } from "../support/run.ts";

/** Gives Deno the builds that browsers run, and names each. */
const SWAP = `const read = Deno.readFileSync;
  Deno.readFileSync = (path) => {
    if (path.endsWith("tuned.wasm")) console.error(path.split("/").at(-2));
    return read(path.replace("tuned.wasm", "kernel.wasm"));
  };`;

Deno.test("the browsers' reader and solver find what the tuned ones do", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(`${folder.path}/swap.js`, SWAP);
  const [tuned, portable] = await Array.fromAsync(["", "--preload ./swap.js"], (flag) =>
    shell(
      `deno run -A -q --config ${ROOT}deno.json ${flag} ${ROOT}cmd/tilepipe.ts bench --only network --only endgame`,
      { cwd: folder.path },
    ));
  const found = ({ records: [{ workloads }] }) => workloads.map(({ signature }) => signature);
  assert.deepEqual(portable.stderr.trim().split("\n").sort(), ["evaluation", "movegen", "solve"]);
  assert.deepEqual(found(portable), found(tuned));
  assert.equal(found(tuned).length, 2);
});
