import { ByteSource } from "../../lib/base/byte_source.ts";
import { Random } from "../../lib/base/random.ts";
import { readGcg } from "../../lib/formats/gcg/parse.ts";
import { readGames } from "../../lib/formats/read_games.ts";
import { readRecords } from "../../lib/formats/records.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

const CGP = `${"15/".repeat(14)}15 AEINRST/ 0/0 0`;
const GCG = "#player1 a José\n#player2 b b\n>a: ACT 8G CAT +10 10\n";
const JSON_GAME = JSON.stringify({ players: [{ nickname: "José" }, { nickname: "b" }] }, null, 1);

const utf8 = (text) => new TextEncoder().encode(text);
const latin = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const utf16 = (text, order = (bytes) => bytes) =>
  Uint8Array.from([...text].flatMap((c) => order([c.charCodeAt(0) & 255, c.charCodeAt(0) >> 8])));

/** Each record's `n` or, for a fault, "!" and its line. */
async function found(...chunks) {
  const all = [];
  for await (const batch of readRecords(new ByteSource(chunks))) {
    for (const { record, line } of batch) all.push(record ? record.n ?? "cgp" : `!${line}`);
  }
  return all.join(" ");
}

Deno.test("a broken record costs one message, and no other record", async () => {
  for (
    const [text, expected] of [
      ['{"n":1}\n{"n":\n{"n":3}\n{"n":4}', "1 !2 3 4"],
      ['{"n":\n{"n":2}\nword\n{"n":4}', "!1 2 !3 4"],
      ['{"n":1,"a":\n  {"n":2}\n}', "1"],
      ['{"a":[{"b":1},\n{"n":2}\n{"n":3}\n', "!1 2 3"],
      ['{"a":1,\n{"n":2}', "!1 2"],
      ['{"a":"cut\n{bad\n{"n":3} x\n{"n":4}', "!1 !2 !3 4"],
      [`{"a":[\n${CGP}\nword\n{"n":4}`, "!1 cgp !3 4"],
      ['{\n "a": "cut\n "b": [\n  {\n  }\n ]\n}\n{\n "n": 2\n}', "!1 2"],
      ['{\n "a": 1\n{\n "n": 2\n}', "!1 2"],
      ['[\n {"n": 1},\n {"n": oops},\n {"n": 3}\n]', "1 !3 3"],
      ['[{"n":1},\n{"n":2}', "1 2 !2"],
      [`Title\nmore\nand more\n${CGP}`, "!1 !2 cgp"],
      ["Dear a,\n\n12/03/2024 was a fine day.\n[unsigned]\n", "!1"],
    ]
  ) assert.equal(await found(utf8(text)), expected, text);
});

Deno.test("any layout, cut into any chunks, gives the same records", async () => {
  const random = new Random(5);
  const records = [1, 2, 3].map((n) => ({ n, text: '}{"\\ é\ufffd]', inner: [{ a: [] }, {}] }));
  for (let round = 0; round < 200; round++) {
    const write = (value) => JSON.stringify(value, null, random.below(3));
    const between = ["", "\n", "\r\n\r\n", " "][random.below(4)];
    const bytes = utf8(round % 2 ? write(records) : records.map(write).join(between));
    const cut = random.below(bytes.length);
    assert.equal(await found(bytes.subarray(0, cut), bytes.subarray(cut)), "1 2 3");
  }
});

const FOREIGN = [
  [latin("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n{\n#"), /a PNG image/],
  [latin("\xff\xd8\xff\xe0\0\x10JFIF\0"), /a JPEG image/],
  [latin("%PDF-1.7\n1 0 obj\n"), /a PDF document/],
  [latin("PK\x03\x04\x14\0a.gcg\n"), /a zip archive/],
  [latin("PK\x03\x04\x14\0[Content_Types].xml\nword/document.xml"), /a Word document/],
  [latin("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"), /a Word or other Office/],
  [latin("\x1f\x8b\x08\0\0\0"), /a gzip archive/],
  [latin("\x7fELF\0\0\n\0\n"), /binary data/],
  [utf8("\n<!DOCTYPE html>\n<p>\n"), /an HTML page/],
  [utf16(`\ufeff${GCG}`), /UTF-16.*--encoding utf-16le/],
  [utf16(CGP, (bytes) => bytes.reverse()), /UTF-16.*--encoding utf-16be/],
  [utf8("Dear b,\n\nThanks for the game.\n> Well played\n"), /Not a game or a position.*Dear b/],
  [utf8("# Minutes\n\nWe met.\n"), /Not a game or a position/],
];

Deno.test("a file of another kind gets one line that names it, under any name", async () => {
  await using folder = await scratchFolder();
  const paths = [];
  for (const [index, [bytes, cause]] of FOREIGN.entries()) {
    for (const read of [readGcg, readGames]) {
      await assert.rejects(read(bytes), cause);
      await assert.rejects(read(new TextDecoder().decode(bytes)), cause);
    }
    for (const extension of ["gcg", "json", "cgp"]) {
      paths.push(`${folder.path}/${index}.${extension}`);
      await Deno.writeFile(paths.at(-1), bytes);
    }
  }
  const { stderr, code } = await tilepipe(["positions", "-", ...paths], { stdin: FOREIGN[0][0] });
  const [first, ...lines] = stderr.trimEnd().split("\n");
  assert.deepEqual([code, lines.length], [1, paths.length]);
  assert.match(first, /stdin: This is a PNG/);
  lines.forEach((line, index) => assert.match(line, FOREIGN[Math.floor(index / 3)][1]));
});

Deno.test("--encoding is the remedy for GCG, CGP and JSON alike", async () => {
  await using folder = await scratchFolder();
  const run = async (encode, flags) => {
    const texts = { "a.gcg": GCG, "b.cgp": `${CGP} id José;`, "c.json": JSON_GAME };
    for (const [name, text] of Object.entries(texts)) {
      await Deno.writeFile(`${folder.path}/${name}`, encode(text));
    }
    return await tilepipe(["positions", folder.path, ...flags]);
  };
  const clean = await run(utf8, []);
  assert.equal(clean.records.length, 4);
  const bigEndian = (text) => utf16(`\ufeff${text}`, (bytes) => bytes.reverse());
  for (const [encode, name] of [[latin, "latin1"], [utf16, "utf-16le"], [bigEndian, "utf-16"]]) {
    assert.match((await run(encode, [])).stderr, /^(.*--encoding.*\n){3}$/);
    const { stdout, stderr } = await run(encode, ["--encoding", name]);
    assert.deepEqual([stdout, stderr], [clean.stdout, ""]);
  }
  await assert.rejects(readGames(utf8(GCG), {}, "utf-16le"), /not UTF-16/);
  const ours = JSON.stringify({ type: "position", cgp: CGP, id: "José" });
  const { records } = await tilepipe(["positions", "--encoding", "latin1"], { stdin: ours });
  assert.equal(records[0].id, "José");
});

Deno.test("a folder's other JSON files are passed over, with a warning", async () => {
  await using folder = await scratchFolder();
  const files = { a: JSON_GAME, empty: "", roster: '{"players":["a"]}', sums: '{"type":"stats"}' };
  for (const [name, text] of Object.entries(files)) {
    await Deno.writeTextFile(`${folder.path}/${name}.json`, text);
  }
  const { code, records, stderr } = await tilepipe(["games", folder.path]);
  assert.deepEqual([code, records.length], [0, 1]);
  assert.match(stderr, /^(.*json: No game or position.*\n){3}$/);
});
