import { shellQuote } from "../../lib/base/text.ts";
import { PAGE, withTables } from "../../tools/encoding_page.ts";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell, TILEPIPE } from "../support/run.ts";

Deno.test("the manual lists the tensors, columns and planes that the code has", () => {
  const page = Deno.readTextFileSync(PAGE);
  assert.ok(page === withTables(page), 'Run "deno task encoding"');
});

/** One that has PyTorch and onnx. */
const PYTHON = Deno.env.get("TILEPIPE_PYTHON");

Deno.test({
  name: `a network goes through PyTorch and back${
    PYTHON ? "" : " (skipped: TILEPIPE_PYTHON is not set)"
  }`,
  ignore: !PYTHON,
  async fn() {
    await using folder = await scratchFolder();
    const script = [PYTHON, `${ROOT}docs/examples/board_net.py`].map(shellQuote).join(" ");
    const { code, stderr, records } = await shell(
      `set -e; ${script} --games 300 --match-games 20
      tilepipe eval --rack AEINRST --model board.onnx --top 2`,
      {
        cwd: folder.path,
        env: { TILEPIPE: TILEPIPE.map(shellQuote).join(" "), OMP_NUM_THREADS: "1" },
      },
    );
    assert.equal(code, 0, stderr);
    const [{ steps, squareLoss: [first, last], gap, games }, { moves }] = records;
    assert.ok(steps > 20 && last < 0.9 * first, "it learns");
    assert.ok(gap < 1e-3, "tilepipe gets PyTorch's ratings");
    assert.equal(games, 20);
    assert.ok(moves[0].net.win > 0.5);
  },
});
