import { readLines } from "../../lib/base/lines.ts";
import { findProgram } from "../../lib/host/programs.ts";
import { packagesNamed } from "../../tools/lock.ts";
import { assert } from "../support/libraries.ts";
import { DENO_DIR, eventually, ROOT, scratchFolder, shell } from "../support/run.ts";

/** A repository of the files that a clone would have, so that edits not yet committed count. */
const COPY =
  `mkdir source; tar -C '${ROOT}' -c cmd lib lexica positions genesis docs deno.json deno.lock package.json README.md LICENSE | tar -C source -x`;

const ROUTES = {
  "an npm tarball":
    'npm pack --silent ./source >/dev/null; npm install --silent --global --prefix "$PWD/home" ./tilepipe-*.tgz',
  "a git URL":
    `git -C source init -q; git -C source add .; git -C source -c user.name=t -c user.email=t@localhost commit -qm t
    npm install --silent --global --prefix "$PWD/home" "git+file://$PWD/source"`,
  "deno install":
    'deno install -q -g -A -n tilepipe --root "$PWD/home" --config source/deno.json source/cmd/tilepipe.ts',
  "a URL": 'deno install -q -g -A -n tilepipe --root "$PWD/home" "$SOURCE_URL/cmd/tilepipe.ts"',
};

/** The checkout's files, as a code host serves them. */
function serveSource() {
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) =>
      Deno.readFile(ROOT + new URL(request.url).pathname).then(
        (bytes) => new Response(bytes, { headers: { "Content-Type": "text/plain" } }),
        () => new Response(null, { status: 404 }),
      ),
  );
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, [Symbol.asyncDispose]: () => server.shutdown() };
}

for (const [route, install] of Object.entries(ROUTES)) {
  const canRun = findProgram("npm") && findProgram("git");
  Deno.test({
    name: `installed from ${route}, the commands run in another folder${
      canRun ? "" : " (skipped: no npm or git)"
    }`,
    ignore: !canRun,
    async fn() {
      await using folder = await scratchFolder();
      await using source = serveSource();
      const env = { DENO_DIR, XDG_DATA_HOME: folder.path, SOURCE_URL: source.url };
      // Another run's server may have had the same port.
      if (route === "a URL") {
        Object.assign(env, { XDG_CACHE_HOME: folder.path, DENO_DIR: `${folder.path}/deno` });
      }
      const { code, stdout, stderr } = await shell(
        `set -eo pipefail; ${COPY}; ${install}
        unset -f tilepipe; PATH="$PWD/home/bin:$PATH"; mkdir elsewhere; cd elsewhere
        tilepipe selfplay --games 600 --player hasty --player greedy --pairs | tilepipe stats
        tilepipe selfplay | tilepipe eval --turn 5
        ${
          findProgram("m68k-linux-gnu-gcc") && route !== "a URL"
            ? "tilepipe rom --out a.bin >/dev/null; test -s a.bin"
            : ""
        }
        tilepipe site --out site >/dev/null; test -s site/service_worker.js
        tilepipe serve --port 0 --no-open > server.json & trap 'kill $!' EXIT
        for try in $(seq 600); do test -s server.json && break; sleep 0.1; done
        deno eval 'console.log((await fetch(JSON.parse(Deno.readTextFileSync("server.json")).url + "assets/play.js")).status)'`,
        { cwd: folder.path, env },
      );
      assert.equal(code, 0, stderr);
      const [stats, position, status] = stdout.trim().split("\n").map((line) => JSON.parse(line));
      assert.deepEqual([stats.games, position.moves[0].net.win > 0, status], [600, true, 200]);
    },
  });
}

Deno.test("the lock has every package with its hash, and names no registry", () => {
  const text = Deno.readTextFileSync(`${ROOT}deno.lock`);
  const { specifiers, npm } = JSON.parse(text);
  assert.deepEqual(Object.keys(specifiers).sort(), packagesNamed(), 'Run "deno task lock"');
  assert.ok(Object.values(npm).every(({ integrity }) => integrity.startsWith("sha512-")));
  assert.doesNotMatch(text, /https?:/);
});

Deno.test("under the lock, a command downloads only what it uses", async () => {
  await using folder = await scratchFolder();
  const { code, stdout, stderr } = await shell(
    `deno task -q tilepipe selfplay --help >/dev/null && ls "$DENO_DIR"/npm/*/`,
    { cwd: ROOT, env: { DENO_DIR: folder.path } },
  );
  assert.equal(code, 0, stderr);
  assert.match(stdout, /commander/);
  assert.doesNotMatch(stdout, /onnx|playwright/);
});

/** Where npm leaves Deno when it is not allowed to run install scripts. */
const LAUNCHER_HOMES = { "beside the package": "source", "on the PATH": "elsewhere" };

for (const [where, prefix] of Object.entries(LAUNCHER_HOMES)) {
  const node = findProgram("npm") && findProgram("node");
  Deno.test({
    name: `with npm's Deno ${where}, the launcher passes on signals and exit codes${
      node ? "" : " (skipped: no npm)"
    }`,
    ignore: !node,
    async fn() {
      await using folder = await scratchFolder();
      const cwd = folder.path;
      const installed = await shell(
        `set -e; ${COPY}
        npm install --silent --ignore-scripts --no-save --prefix ${prefix} deno@${Deno.version.deno}`,
        { cwd },
      );
      assert.equal(installed.code, 0, installed.stderr);
      const launch = (...args: string[]) =>
        new Deno.Command(node, {
          args: ["source/cmd/launcher.mjs", ...args],
          cwd,
          env: { DENO_DIR, XDG_DATA_HOME: cwd, PATH: `${cwd}/elsewhere/node_modules/.bin` },
          stdout: "piped",
          stderr: "null",
        }).spawn();
      const server = launch("serve", "--port", "0", "--no-open", "--threads", "1");
      const { url } = JSON.parse((await readLines(server.stdout).next()).value.text);
      server.kill("SIGTERM");
      assert.equal((await server.status).signal, "SIGTERM");
      await eventually(() => fetch(url).then((response) => response.body.cancel(), () => true), 10);
      assert.equal((await launch("movegen", "--no-such-flag").output()).code, 2);
    },
  });
}
