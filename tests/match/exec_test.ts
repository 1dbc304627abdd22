import { EngineProcess } from "../../lib/players/engine_process.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, shell } from "../support/run.ts";

// The engines run until their input closes, which is when this process ends.
const LEAKY = { sanitizeOps: false, sanitizeResources: false };

Deno.test("an engine that complains and reads on fails with its message", LEAKY, async () => {
  const engine = new EngineProcess("while read q; do echo 'Cannot do' $q >&2; done", {}, 600);
  await assert.rejects(engine.ask("it"), /refused a position; it said: Cannot do it$/);
});

Deno.test("an engine that logs, even of errors, keeps answering", LEAKY, async () => {
  const script = "while read q; do echo 'error 0.1' >&2; sleep 0.4; echo $q; done";
  const engine = new EngineProcess(script, {}, 600);
  for (const question of ["a", "b", "c", "d"]) assert.equal(await engine.ask(question), question);
});

Deno.test("a silent engine is reminded to flush", LEAKY, async () => {
  await assert.rejects(new EngineProcess("read a; read b", {}, 0.05).ask("it"), /0.05 s.*flush/);
});

Deno.test("an engine is told of a lexicon's path, and a record cannot name one", async () => {
  await using folder = await scratchFolder();
  const { stdout, stderr } = await shell(
    `printf 'AT\\nTO\\nIN\\nON\\nRE\\n' > 'my words.txt'
    echo 'tee asked | tilepipe movegen' > engine
    declare -f tilepipe | cat - engine > engine.sh
    tilepipe selfplay --seed 1 --lexicon './my words.txt' --player 'exec:bash engine.sh' --summary
    head -1 asked; head -1 asked | tilepipe movegen`,
    { cwd: folder.path },
  );
  const [summary, asked] = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(summary.games, 1);
  assert.match(asked.lexiconPath, /^\/.*\/my words.txt$/);
  assert.match(stderr, /^tilepipe movegen: stdin:1: No lexicon "my_words"[^\n]*\n$/);
});
