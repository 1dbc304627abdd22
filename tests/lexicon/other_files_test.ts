// Lexica and leaves as other programs save them.
import { buildWordGraph } from "../../lib/lexicon/build.ts";
import { fetchLexicon } from "../../lib/lexicon/download.ts";
import { forEachLeave, formatKlv, leaveGraph, parseKlv } from "../../lib/lexicon/klv.ts";
import { formatKwg } from "../../lib/lexicon/kwg.ts";
import { checkKwg } from "../../lib/lexicon/kwg_check.ts";
import { coversLeaves } from "../../lib/lexicon/leave_cover.ts";
import { openLexicon } from "../../lib/lexicon/lexicon.ts";
import { countWords } from "../../lib/lexicon/word_graph.ts";
import { readWordList } from "../../lib/lexicon/word_list.ts";
import { openEngine } from "../../lib/movegen/engine.ts";
import { leaveValue } from "../../lib/movegen/leave_table.ts";
import { parseRack } from "../../lib/rules/rack.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { ENGLISH, ENGLISH_SUPER } from "../../lib/rules/tile_sets.ts";
import { formatWord, parseWord } from "../../lib/rules/tiles.ts";
import { toyEngine, toyRules } from "../support/engines.ts";
import { assert, fc } from "../support/libraries.ts";

const GRAPH = buildWordGraph(["AT", "OX"].map((word) => parseWord(ENGLISH, word)));

/** Every leave of these tiles, valued by `valueOf`. */
function leavesOf(tiles: string, valueOf = () => 1) {
  const graph = leaveGraph(toyRules(tiles).tiles);
  const values = new Float32Array(countWords(graph));
  forEachLeave(graph, (leave, index) => values[index] = valueOf(leave));
  return { graph, values };
}

function listener() {
  const warnings = [];
  return { warnings, reporter: { warn: (message) => warnings.push(message), progress() {} } };
}

Deno.test("a column of front hooks is not taken for the words", () => {
  const read = (text) =>
    [...readWordList(text, ENGLISH, "list", [])].map((word) => formatWord(ENGLISH, word)).join();
  const list = "bcf\tAT\tet\n\tQI\ts\ndgh\tOX\toy\n";
  for (
    const text of [
      list,
      list.toUpperCase(),
      list.toLowerCase(),
      list.replaceAll("\t", ","),
      list.replaceAll("\t", "  "),
      list.replace("\tQI", "a#\t·QI"),
      `front hooks\tword\tback hooks\n${list}`,
    ]
  ) assert.equal(read(text), "AT,QI,OX", text);
  assert.equal(read("at\tPREP\ncat\tNOUN\n"), "AT,CAT");
  assert.equal(read("at a place\nox an animal\n"), "AT,OX");
});

Deno.test("wolges' .klv and .kbwg are named", async () => {
  const klv = leavesOf("AAB");
  const older = formatKlv(klv).subarray(0, -2 * klv.values.length);
  assert.throws(() => parseKlv(older), /older \.klv/);
  // The index moves to the top 24 bits, the flags and the tile to the low byte.
  const kbwg = formatKwg(
    GRAPH.map((node) => (node & 0x3fffff) << 8 | node >>> 16 & 0xc0 | node >>> 24),
  );
  assert.throws(() => checkKwg(kbwg), /\.kbwg/);
  const path = await Deno.makeTempFile({ suffix: ".kbwg" });
  await Deno.writeFile(path, kbwg);
  await assert.rejects(openLexicon(path), /wolges' \.kbwg/).finally(() => Deno.remove(path));
});

Deno.test("a table covers a tile set just if it lists each of its leaves", () => {
  const tiles = fc.string({ unit: fc.constantFrom(..."?ABE"), minLength: 1, maxLength: 12 });
  const listed = ({ graph }) => {
    const leaves = new Set();
    forEachLeave(graph, (leave) => leaves.add(`${leave}`));
    return leaves;
  };
  const property = fc.property(tiles, tiles, (ours, theirs) => {
    const expected = listed(leavesOf(ours)).isSubsetOf(listed(leavesOf(theirs)));
    assert.equal(coversLeaves(leavesOf(theirs), toyRules(ours).tiles), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("a leave that the table lacks is estimated from its parts, and that is said once", async () => {
  const worth = (leave) => leave.reduce((sum, tile) => sum + (tile === 0 ? 25 : tile), 0);
  const { warnings, reporter } = listener();
  const rules = toyRules("????AAST");
  const { leaves } = await toyEngine(["AT"], rules, leavesOf("??AST", worth), { reporter });
  forEachLeave(
    leaveGraph(rules.tiles),
    (leave) => assert.equal(leaveValue(leaves, leave), worth(leave)),
  );
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /lack 31 leaves of the toy tiles, such as AA; each is estimated/);
  await toyEngine(["AT"], rules, leavesOf("????AASTT"), { reporter });
  assert.equal(warnings.length, 1);
});

Deno.test("Super Scrabble's leaves are fetched, and used with its tiles alone", async () => {
  const files = {
    "/NWL99.kwg": formatKwg(GRAPH),
    "/NWL99.klv2": formatKlv(leavesOf("?S", () => 1)),
    "/super-NWL99.klv2": formatKlv(leavesOf("?S", () => 2)),
  };
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const body = files[new URL(url).pathname];
    return new Response(body, { status: body ? 200 : 404 });
  });
  const folder = await Deno.makeTempDir();
  try {
    const { path } = await fetchLexicon("nwl99", {
      url: `http://127.0.0.1:${server.addr.port}`,
      folder,
    });
    for (const [tiles, value] of [[ENGLISH, 1], [ENGLISH_SUPER, 2]]) {
      const { leaves } = await openEngine({ ...STANDARD_RULES, tiles }, { lexicon: path });
      assert.equal(leaveValue(leaves, parseRack(tiles, "S")), value);
    }
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});
