import nodePath from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as paths from "../../lib/host/system_paths.ts";
import { assert, fc } from "../support/libraries.ts";

Deno.test("paths are taken apart and put together as Node does", () => {
  const piece = fc.constantFrom("/", "/", ".", "..", "a", "é b", "%2f", "#", "\n");
  const path = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(path, fc.array(path, { maxLength: 3 }), (one, several) => {
      for (const name of ["basename", "dirname", "extname"]) {
        assert.equal(paths[name](one), nodePath[name](one), name);
      }
      for (const name of ["join", "resolve"]) {
        assert.equal(paths[name](...several), nodePath[name](...several), name);
      }
      assert.equal(paths.pathOfFileUrl(pathToFileURL(one)), fileURLToPath(pathToFileURL(one)));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
