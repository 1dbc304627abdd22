import { scratchFolder } from "../../lib/host/files.ts";
import { PLAYERS } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { referencePath, referenceTest } from "../support/reference.ts";
import { shell, tilepipe } from "../support/run.ts";

const WORDS = "CAT CATS AT TA AS SO TO OAT OATS COAT COATS TACO TACOS SAT".split(" ");

async function withLexica(lexica: Record<string, string[]>) {
  const folder = await scratchFolder();
  for (const [name, words] of Object.entries(lexica)) {
    await Deno.writeTextFile(`${folder.path}/${name}.txt`, words.join("\n"));
  }
  return folder;
}

Deno.test("the lexicon is the flag's, the record's, the default, a guess or the free one, and says which", async () => {
  await using folder = await withLexica({
    SMALL: WORDS,
    LARGE: [...WORDS, "OX", "ZA", "ZO", "TAS", "TAOS"],
    OTHER: ["DOG", "DO"],
  });
  const game = `${PLAYERS}>a: ACT 8G CAT +10 10\n>b: OS J8 SO +8 8\n#rack1 AT\n`;
  await Deno.mkdir(`${folder.path}/games`);
  await Deno.writeTextFile(`${folder.path}/games/bare.gcg`, game);
  await Deno.writeTextFile(`${folder.path}/games/named.gcg`, `#lexicon large\n${game}`);
  const { records, stderr } = await shell(
    `export TILEPIPE_LEXICA=${folder.path}
    tilepipe movegen games
    tilepipe movegen games --lexicon other
    TILEPIPE_DEFAULT_LEXICON=OTHER tilepipe movegen games
    tilepipe positions games --turn 1 | tilepipe movegen
    tilepipe positions games --turn 1 | tilepipe movegen --default-lexicon ./OTHER.txt
    TILEPIPE_LEXICA= tilepipe positions games/bare.gcg --turn 2 | TILEPIPE_LEXICA= tilepipe movegen | tilepipe movegen`,
    { cwd: folder.path, env: { XDG_DATA_HOME: folder.path } },
  );
  const chosen = records.map(({ cgp, lexiconSource }) =>
    `${/lex (\w+);/.exec(cgp)[1].toUpperCase()} ${lexiconSource}`
  );
  assert.deepEqual(chosen, [
    ...["SMALL guess", "LARGE record", "OTHER flag", "OTHER flag", "OTHER default", "LARGE record"],
    ...["SMALL guess", "LARGE record", "OTHER default", "LARGE record", "FREE free"],
  ]);
  assert.match(
    stderr,
    /^tilepipe movegen: games\/bare.gcg:1: .*fit SMALL better.*\ntilepipe movegen: stdin:1: .*verdicts may be wrong; "tilepipe lexicon fetch NWL23 CSW24".*\n$/,
  );
});

referenceTest(
  "games without a name are told apart by their words, and our own stay on the free list",
  async () => {
    await using folder = await scratchFolder();
    const { records, stderr } = await shell(
      `for name in NWL23 CSW24 free; do
      tilepipe selfplay --games 50 --seed 5 --lexicon $name | tilepipe games --format gcg | grep -v '^#lexicon' > $name.gcg
    done
    tilepipe selfplay --games 4 --seed 5 --lexicon FRA20 | tilepipe games --format gcg | grep -v '^#lexicon\\|^#tile' > FRA20.gcg
    tilepipe positions --turn 1 NWL23.gcg CSW24.gcg FRA20.gcg free.gcg`,
      { cwd: folder.path },
    );
    assert.equal(stderr, "");
    const rightOf = (name: string) =>
      records.filter(({ id, lexicon }) => id.startsWith(name) && lexicon === name).length;
    assert.ok(
      rightOf("NWL23") + rightOf("CSW24") >= 98 && rightOf("free") >= 42,
      `${["NWL23", "CSW24", "free"].map(rightOf)}`,
    );
    assert.equal(rightOf("FRA20"), 4);
  },
);

referenceTest("a real game is judged by its own words, whatever a phony or two say", async () => {
  const text = Deno.readTextFileSync(referencePath("gcg", "macondo", "noah_vs_mishu.gcg"));
  // Only Collins has ZO.
  const withPhony = `${
    text.slice(0, text.indexOf(">whatnoloan: AEEFITT"))
  }>whatnoloan: O 11E .O +16 315\n`;
  for (const stdin of [text, withPhony]) {
    const { records: [game] } = await tilepipe(["review", "--iterations", "2", "--time", "0.01"], {
      stdin,
    });
    assert.deepEqual([game.lexicon, game.lexiconSource], ["NWL23", "guess"]);
    const phonies = game.review.turns.flatMap(({ phonies = [] }) => phonies);
    assert.deepEqual(phonies, stdin === withPhony ? ["ABO", "ZO"] : ["ABO"]);
  }
});

Deno.test("a default that lacks two of a game's words still judges, with a warning that names a likelier one", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(
    `${folder.path}/game.gcg`,
    `${PLAYERS}>a: ACT 8G CAT +10 10\n>b: OS J8 SO +8 8\n#rack1 AT\n`,
  );
  const lists = { FULL: "CAT CATS SO", NEAR: "CAT CATS", FAR: "CAT DOG" };
  for (const [name, words] of Object.entries(lists)) {
    await Deno.writeTextFile(`${folder.path}/${name}.txt`, words.replaceAll(" ", "\n"));
  }
  const judged = (name: string) =>
    shell(`TILEPIPE_LEXICA=. tilepipe movegen game.gcg --default-lexicon ${name}`, {
      cwd: folder.path,
      env: { XDG_DATA_HOME: folder.path },
    });
  const [far, near] = [await judged("FAR"), await judged("NEAR")];
  assert.match(far.stderr, /Judged by your default, FAR, though its words fit FULL better/);
  assert.deepEqual([far.records[0].lexiconSource, near.stderr], ["default", ""]);
});
