import nodePath from "node:path";
import { globSync } from "node:fs";
import { crc32 } from "node:zlib";
import { crc32 as ownCrc32 } from "../../lib/base/crc32.ts";
import * as bytes from "../../lib/host/browser/bytes.ts";
import * as paths from "../../lib/host/browser/paths.ts";
import { joinWords, splitWords } from "../../lib/host/packing.ts";
import { assert, fc } from "../support/libraries.ts";
import { ROOT, scratchFolder, tilepipe } from "../support/run.ts";
import { writeSite } from "../support/site.ts";

const SEEDED = { seed: 1 };

Deno.test("packed words come back, whatever their arcs", () => {
  const arc = fc.oneof(fc.nat(400), fc.nat(300).map((below) => 2 ** 22 - 1 - below));
  const word = fc.tuple(fc.nat(1023), arc).map(([high, arc]) => high * 2 ** 22 + arc);
  fc.assert(
    fc.property(fc.array(word, { size: "medium" }), (words) => {
      const file = new Uint8Array(Uint32Array.from(words).buffer);
      assert.deepEqual(joinWords(splitWords(file)), file);
    }),
    SEEDED,
  );
});

Deno.test("a browser's checksums, buffers and paths are Node's", () => {
  const few = fc.uint8Array({ max: 1, maxLength: 3 });
  const path = fc.array(fc.constantFrom("a", "b.c", "..", ".")).map((names) =>
    `/${names.join("/")}`
  );
  fc.assert(
    fc.property(fc.uint8Array(), few, few, path, path, (data, a, b, first, second) => {
      assert.equal(ownCrc32(data), crc32(data));
      assert.equal(bytes.Buffer.compare(a, b), Buffer.compare(a, b));
      assert.deepEqual([...bytes.Buffer.concat([a, data, b])], [...Buffer.concat([a, data, b])]);
      assert.equal(paths.join(first, second), nodePath.posix.resolve(first, `.${second}`));
      assert.equal(paths.resolve(first, second), nodePath.posix.resolve(first, second));
    }),
    SEEDED,
  );
});

Deno.test("the bundle knows every worker of the engine", () => {
  const listed = Deno.readTextFileSync(`${ROOT}lib/web/site/engine/modules.ts`);
  const workers = globSync("{movegen,evaluation,search,analysis,session,study}/**/*_worker.ts", {
    cwd: `${ROOT}lib`,
  });
  // A tab builds its word map on one thread.
  assert.deepEqual(workers.filter((path) => !listed.includes(`"${path}"`)), [
    "movegen/word_map_worker.ts",
  ]);
});

Deno.test("the bundle knows every module that the engine loads by a computed address", () => {
  const listed = Deno.readTextFileSync(`${ROOT}lib/web/site/engine/modules.ts`);
  const layers = "{rules,lexicon,movegen,game,formats,evaluation,search,analysis,players,session}";
  const loaded = globSync(`${layers}/**/*.ts`, { cwd: `${ROOT}lib` }).flatMap((path) =>
    [...Deno.readTextFileSync(`${ROOT}lib/${path}`).matchAll(/import\(\s*new URL\("([^"]*)"/g)]
      .map(([, target]) => nodePath.posix.join(path, "..", target))
  );
  // A tab has no threads for its word map, and runs no bot of a user's.
  assert.deepEqual(loaded.filter((path) => !listed.includes(`"${path}"`)).sort(), [
    "host/pool.ts",
    "players/toolkit/bot.ts",
  ]);
});

Deno.test("site replaces only its own files, and leaves no lexicon that is no longer named", async () => {
  await using folder = await scratchFolder();
  const [out, list] = [`${folder.path}/site`, `${folder.path}/pets.txt`];
  const held = () => globSync("**/*", { cwd: out }).join();
  await Deno.writeTextFile(list, "cat\ndog\n");
  await Deno.mkdir(`${out}/assets`, { recursive: true });
  for (const name of ["index.html", "CNAME", "assets/mine.0123456789ab.js"]) {
    await Deno.writeTextFile(`${out}/${name}`, "mine");
  }
  const before = held();
  for (
    const [flags, message] of [
      [[], /--out/],
      [["--out", list], /Not a directory/],
      [["--out", out, "--lexicon", "nowhere"], /No lexicon "nowhere"/],
      [["--out", out], /would replace index.html/],
    ]
  ) {
    const { code, stderr } = await tilepipe(["site", ...flags]);
    assert.match(stderr, message);
    assert.deepEqual([code > 0, held()], [true, before]);
  }
  await Deno.remove(`${out}/index.html`);
  const { stderr, records: [record] } = await writeSite(out, "--lexicon", list);
  assert.match(stderr, /holds all of pets.*may not be published/);
  assert.deepEqual([record.lexica, held().includes("pets")], [["pets", "free"], true]);
  const again = await writeSite(out);
  assert.deepEqual([again.stderr, again.records[0].bytes < 15e6], ["", true]);
  assert.match(held(), /^(?!.*pets)(?=.*CNAME)(?=.*mine)/);
  for (const path of globSync("**/*.{js,html,txt,json}", { cwd: out })) {
    assert.ok(!Deno.readTextFileSync(`${out}/${path}`).includes(ROOT), path);
  }
});
