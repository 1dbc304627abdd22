import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../deno.json" with { type: "json" };
import npmManifest from "../package.json" with { type: "json" };
import { assert } from "./support/libraries.ts";
import { ROOT } from "./support/run.ts";

/** A folder may import from its own, and from those on earlier lines. */
const LAYERS = [
  ["lib/base"],
  ["lib/host"],
  ["lib/rules"],
  ["lib/lexicon"],
  ["lib/movegen"],
  ["lib/game"],
  ["lib/formats"],
  ["lib/evaluation"],
  ["lib/search", "lib/rows"],
  ["lib/analysis"],
  ["lib/players"],
  ["lib/match", "lib/session", "lib/study"],
  ["lib/train", "lib/bench", "lib/library"],
  ["lib/web", "lib/terminal", "lib/rom"],
  ["lib/cli", "lib/mod.ts"],
  ["cmd"],
];

const sources = new Map(
  globSync("{cmd,lib}/**/*.{ts,tsx}", { cwd: ROOT }).map((
    path,
  ) => [path, Deno.readTextFileSync(ROOT + path)]),
);
const folderOf = (path: string) =>
  LAYERS.flat().find((folder) => `${path}/`.startsWith(`${folder}/`));
const rankOf = (path: string) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));

function importsOf(path: string, pattern = /(?:from |new URL\()"(\.[^"]*\.(?:tsx?|as))"/g) {
  return [...sources.get(path).matchAll(pattern)].map(([, target]) =>
    join(dirname(path), target).replace(/\.as$/, ".as.ts")
  );
}

Deno.test("imports point one way", () => {
  assert.ok(sources.size > 100);
  for (const path of sources.keys()) {
    assert.ok(rankOf(path) >= 0, `${path} is in no layer`);
    for (const target of importsOf(path)) {
      assert.ok(
        folderOf(target) === folderOf(path) || rankOf(target) < rankOf(path),
        `${path} imports ${target}`,
      );
    }
  }
});

Deno.test("no module imports itself, even for a type", () => {
  const done = new Set();
  const visit = (path: string, trail: string[]) => {
    assert.ok(!trail.includes(path), [...trail, path].join(" > "));
    if (done.has(path)) return;
    for (
      const target of importsOf(path, /^(?:import|export) [^;]*from "(\.[^"]*\.(?:tsx?|as))"/gm)
    ) {
      visit(target, [...trail, path]);
    }
    done.add(path);
  };
  for (const path of sources.keys()) visit(path, []);
});

Deno.test("the engine knows no flags and no terminal, and one file knows the flag parser", () => {
  for (const [path, text] of sources) {
    assert.equal(text.includes("npm:commander"), path === "lib/cli/parser.ts", path);
    if (!/^(cmd|lib\/(cli|terminal))\//.test(path)) {
      assert.doesNotMatch(text, /Deno\.(args|exit|stdout|stdin)\b|console\.\w+\(/, path);
    }
  }
});

Deno.test("the engine reaches Deno and Node only through lib/host", () => {
  for (const [path, text] of sources) {
    if (folderOf(path) === "lib/host" || rankOf(path) > rankOf("lib/session")) continue;
    assert.doesNotMatch(text, /\bDeno\.|"node:/, path);
  }
});

Deno.test("what a plain movegen and a thread of self-play load needs no package and no Node", () => {
  const loaded = new Set([
    "cmd/tilepipe.ts",
    "cmd/movegen.ts",
    "lib/cli/input_reader.ts",
    "lib/cli/input_game.ts",
    "lib/formats/gcg/parse.ts",
    "lib/game/lexicon_guesser.ts",
    "lib/terminal/moves.ts",
    "lib/host/pool_worker.ts",
    "lib/match/selfplay_worker.ts",
    "lib/players/hasty.ts",
  ]);
  for (const path of loaded) {
    assert.doesNotMatch(
      sources.get(path),
      /^(import|export) (?!type )[^;]*from "(node|npm):/m,
      path,
    );
    for (
      const target of importsOf(path, /^(?:import|export) (?!type )[^;]*from "(\.[^"]*\.ts)"/gm)
    ) {
      loaded.add(target);
    }
  }
  assert.ok(loaded.size > 100);
});

Deno.test("one movegen loads few modules, as each adds to its start", () => {
  const loaded = new Set(["cmd/tilepipe.ts", "cmd/movegen.ts"]);
  // Deno also reads ahead through a literal `import()`.
  const read = /(?:^(?:import|export) (?!type )[^;]*from |await import\()"(\.[^"]*\.ts)"/gm;
  for (const path of loaded) for (const target of importsOf(path, read)) loaded.add(target);
  assert.ok(loaded.size > 50 && loaded.size <= 62, `${loaded.size} modules`);
});

Deno.test("both manifests give one version", () =>
  assert.equal(manifest.version, npmManifest.version));
