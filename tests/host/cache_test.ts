import { join } from "node:path";
import { filesIn } from "../../lib/host/files.ts";
import { assert } from "../support/libraries.ts";
import { DENO_DIR, scratchFolder, shell } from "../support/run.ts";

Deno.test("a cache entry that is empty, cut, changed or another's is built again", async () => {
  await using folder = await scratchFolder();
  const { stdout, stderr } = await shell(
    `printf 'AT\\nCAT\\n' > a.txt; printf 'OX\\n' > b.txt
    words() { tilepipe lexicon words --lexicon ./$1.txt --format text | tr '\\n' ' '; }
    words b > /dev/null; mv tilepipe/* other; words a; entry=$(echo tilepipe/*); cp $entry sound
    for damage in 'head -c 4 /dev/zero' 'head -c 8 /dev/zero' true 'head -c -1 sound' 'cat other' \\
      'sed $s/.$/x/ sound'; do
      $damage > $entry; chmod 444 $entry; words a; cmp $entry sound
    done`,
    { cwd: folder.path, env: { XDG_CACHE_HOME: folder.path, DENO_DIR } },
  );
  assert.deepEqual([stdout, stderr], ["AT CAT ".repeat(7), ""]);
  assert.equal(filesIn(join(folder.path, "tilepipe")).length, 1);
});
