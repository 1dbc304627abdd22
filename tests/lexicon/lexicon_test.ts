import { buildWordGraph } from "../../lib/lexicon/build.ts";
import { compileWordList } from "../../lib/lexicon/compile.ts";
import { fetchLexicon } from "../../lib/lexicon/download.ts";
import { formatKlv, leaveGraph, openKlv, parseKlv } from "../../lib/lexicon/klv.ts";
import { formatKwg } from "../../lib/lexicon/kwg.ts";
import { checkKwg } from "../../lib/lexicon/kwg_check.ts";
import { phonyWords } from "../../lib/lexicon/phony.ts";
import {
  countWords,
  forEachWord,
  gaddagRoot,
  isWord,
  listWords,
} from "../../lib/lexicon/word_graph.ts";
import { InputError } from "../../lib/base/errors.ts";
import { leaveValue } from "../../lib/movegen/leave_table.ts";
import { parseRack } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { formatWord } from "../../lib/rules/tiles.ts";
import { engineNamed, toyRules } from "../support/engines.ts";
import { assert, fc } from "../support/libraries.ts";
import { referencePath, referenceTest } from "../support/reference.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

const wordsIn = (text: string) =>
  listWords(compileWordList(text, ENGLISH, "list").graph).map((word) => formatWord(ENGLISH, word));
const small = formatKwg(compileWordList("AT\nCAT\nCATS\nTA", ENGLISH, "list").graph);

Deno.test("a built graph holds exactly its words, and every way into each", () => {
  const word = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 6 });
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 60 }), (words) => {
    const graph = buildWordGraph(words);
    const distinct = (lists) => [...new Set(lists.map(String))].sort();
    checkKwg(formatKwg(graph));
    assert.deepEqual(listWords(graph).map(String).sort(), distinct(words));
    const paths = [];
    forEachWord(graph, (path) => paths.push(`${path}`), gaddagRoot(graph));
    const splits = words.flatMap((word) =>
      word.map((
        _,
        at,
      ) => [
        ...word.slice(0, at + 1).reverse(),
        ...at + 1 < word.length ? [0, ...word.slice(at + 1)] : [],
      ])
    );
    assert.deepEqual(paths.sort(), distinct(splits));
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("a word list reads the same however it was saved", () => {
  for (
    const text of [
      "aa\r\ncat\r\nqi\r\nzoo\r\n",
      "Collins Scrabble Words (2024). 4 words\n\nAA\nCAT\nQI\nZOO",
      "AA\t(Hawaiian) rough lava [n -S]\nCAT\tto hoist [v]\nQI\tlife force [n]\nZOO\ta park [n]\n",
      "\n# mine\nZOO \n\nQI\nCat\nAA\nAA\n",
    ]
  ) assert.deepEqual(wordsIn(text), ["AA", "CAT", "QI", "ZOO"]);
  assert.throws(() => wordsIn("AA\nCAT\nCAFÉ\nZOO"), /list:3: No tile "É"/);
});

Deno.test("a truncated, cyclic or mutated graph gets a clear error or is sound", () => {
  assert.throws(() => checkKwg(small.subarray(0, small.length - 8)), InputError);
  assert.throws(
    () => checkKwg(formatKwg(Uint32Array.of(0x400002, 0x400002, 0x1c00002))),
    InputError,
  );
  const property = fc.property(fc.nat(small.length - 1), fc.nat(255), (at, byte) => {
    const bytes = small.with(at, byte);
    try {
      checkKwg(bytes);
    } catch (error) {
      return assert.ok(error instanceof InputError);
    }
    assert.ok(listWords(new Uint32Array(bytes.buffer)).length < 1000);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

Deno.test("leaves are written and read back, and damaged ones are refused", () => {
  const graph = leaveGraph(toyRules("?AAB").tiles);
  const klv = {
    graph,
    values: Float32Array.from({ length: countWords(graph) }, (_, index) => index / 2),
  };
  assert.equal(klv.values.length, 2 * 3 * 2 - 1);
  assert.deepEqual(parseKlv(formatKlv(klv)), klv);
  assert.throws(() => parseKlv(formatKlv(klv).subarray(0, -4)), InputError);
});

Deno.test("phonies are no words, and about as many of each length", async () => {
  const { graph } = (await engineNamed()).lexicon;
  const phonies = phonyWords(graph, 1);
  assert.ok(phonies.every((word) => !isWord(graph, word)));
  const sevens = (words) => words.filter(({ length }) => length === 7).length;
  assert.equal(sevens(phonies), sevens(listWords(graph)));
});

referenceTest("CSW24 builds to within a tenth of the reference file's size", () => {
  const { graph } = compileWordList(
    Deno.readTextFileSync(referencePath("lexica", "CSW24.txt")),
    ENGLISH,
    "CSW24.txt",
  );
  assert.equal(countWords(graph), 280_887);
  assert.ok(graph.byteLength < 1.1 * Deno.statSync(referencePath("lexica", "CSW24.kwg")).size);
});

referenceTest("reference leaves have their published values", async () => {
  const { leaves } = await engineNamed("NWL23");
  const values = ["?", "S", "Q", "AEINST"].map((leave) =>
    leaveValue(leaves, parseRack(ENGLISH, leave))
  );
  assert.deepEqual(values, [28.656, 8.524, -6.29, 33.793]);
  assert.equal(
    (await openKlv(referencePath("lexica", "NWL23.klv2"))).values.length,
    countWords(leaveGraph(ENGLISH)),
  );
});

Deno.test("fetch follows redirects, and leaves nothing behind after a 404 or a cut-off body", async () => {
  await using folder = await scratchFolder();
  await using server = Deno.serve({
    hostname: "127.0.0.1",
    port: 0,
    onListen() {},
    onError: () => new Response(),
  }, ({ url }) => {
    const { pathname } = new URL(url);
    if (pathname === "/MOVED.kwg") return Response.redirect(new URL("/real", url));
    if (pathname === "/real" || pathname === "/HALF.kwg") return new Response(small);
    if (!/CUT.kwg|HALF.klv2/.test(pathname)) return new Response("no", { status: 404 });
    return new Response(ReadableStream.from([small.subarray(0, 8)]), {
      headers: { "content-length": "4000" },
    });
  });
  const options = {
    url: `http://127.0.0.1:${server.addr.port}/`,
    folder: folder.path,
    stallSeconds: 5,
  };
  await assert.rejects(fetchLexicon("NONE", options), /404/);
  await assert.rejects(fetchLexicon("CUT", options), InputError);
  await assert.rejects(fetchLexicon("HALF", options), InputError);
  assert.deepEqual([...Deno.readDirSync(folder.path)], []);
  assert.deepEqual(await Deno.readFile((await fetchLexicon("moved", options)).path), small);
});

Deno.test("the lexicon command builds, lists, judges and searches", async () => {
  await using folder = await scratchFolder();
  const env = { TILEPIPE_LEXICA: folder.path, XDG_DATA_HOME: folder.path };
  const run = async (...args: string[]) =>
    (await tilepipe(["lexicon", ...args], { env, stdin: "\ufeffact\ncat\ncats\nat\n" })).records;
  assert.equal((await run("build", "--out", `${folder.path}/MINE.kwg`))[0].words, 4);
  assert.deepEqual((await run("list")).map(({ name }) => name), ["free", "MINE"]);
  assert.deepEqual(
    (await run("check", "--lexicon", "mine", "cat", "tac")).map(({ valid }) => valid),
    [true, false],
  );
  assert.deepEqual((await run("anagram", "--lexicon", "MINE", "T?C")).map(({ word }) => word), [
    "ACT",
    "CAT",
  ]);
  assert.deepEqual(
    (await run("words", "--lexicon", "MINE", "--pattern", "C*")).map(({ word }) => word),
    ["CAT", "CATS"],
  );
  const missing = await tilepipe([
    "movegen",
    "--lexicon",
    "NWL99",
    "--cgp",
    `${Array(15).fill(15).join("/")} A/ 0/0 0`,
  ], { env });
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /lexicon fetch NWL99/);
});
