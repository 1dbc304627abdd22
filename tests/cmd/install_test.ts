import { findProgram } from "../../lib/host/programs.ts";
import { assert } from "../support/libraries.ts";
import { DENO_DIR, ROOT, scratchFolder, shell } from "../support/run.ts";

/** A repository of the files that a clone would have, so that edits not yet committed count. */
const COPY =
  `mkdir source; tar -C '${ROOT}' -c cmd lib lexica positions genesis docs deno.json package.json README.md LICENSE | tar -C source -x`;

const ROUTES = {
  "an npm tarball":
    'npm pack --silent ./source >/dev/null; npm install --silent --global --prefix "$PWD/home" ./tilepipe-*.tgz',
  "a git URL":
    `git -C source init -q; git -C source add .; git -C source -c user.name=t -c user.email=t@localhost commit -qm t
    npm install --silent --global --prefix "$PWD/home" "git+file://$PWD/source"`,
  "deno install":
    'deno install -q -g -A -n tilepipe --root "$PWD/home" --config source/deno.json source/cmd/tilepipe.ts',
};

for (const [route, install] of Object.entries(ROUTES)) {
  const canRun = findProgram("npm") && findProgram("git");
  Deno.test({
    name: `installed from ${route}, the commands run in another folder${
      canRun ? "" : " (skipped: no npm or git)"
    }`,
    ignore: !canRun,
    async fn() {
      await using folder = await scratchFolder();
      const { code, stdout, stderr } = await shell(
        `set -eo pipefail; ${COPY}; ${install}
        unset -f tilepipe; PATH="$PWD/home/bin:$PATH"; mkdir elsewhere; cd elsewhere
        tilepipe selfplay --games 600 --player hasty --player greedy --pairs | tilepipe stats
        tilepipe selfplay | tilepipe eval --turn 5
        ${
          findProgram("m68k-linux-gnu-gcc")
            ? "tilepipe rom --out a.bin >/dev/null; test -s a.bin"
            : ""
        }
        tilepipe serve --port 0 --no-open > server.json & trap 'kill $!' EXIT
        for try in $(seq 600); do test -s server.json && break; sleep 0.1; done
        deno eval 'console.log((await fetch(JSON.parse(Deno.readTextFileSync("server.json")).url + "assets/play.js")).status)'`,
        { cwd: folder.path, env: { DENO_DIR, XDG_DATA_HOME: folder.path } },
      );
      assert.equal(code, 0, stderr);
      const [stats, position, status] = stdout.trim().split("\n").map((line) => JSON.parse(line));
      assert.deepEqual([stats.games, position.moves[0].net.win > 0, status], [600, true, 200]);
    },
  });
}
