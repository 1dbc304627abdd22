import { join } from "node:path";
import { openWinTable } from "../../lib/evaluation/win_table.ts";
import { filesIn } from "../../lib/host/files.ts";
import { assert } from "../support/libraries.ts";
import { DENO_DIR, ROOT, scratchFolder, shell } from "../support/run.ts";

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

Deno.test("a checksum is remembered only while its file is untouched", async () => {
  await using folder = await scratchFolder();
  const { stdout, stderr } = await shell(
    `best() { deno run -A -q --config ${ROOT}deno.json $early ${ROOT}cmd/tilepipe.ts movegen \\
      --rack AEINRST --lexicon ./a.kwg --leaves a.klv2 < /dev/null; }
    # For the wait: the process is told that it began two minutes from now.
    echo 'Object.defineProperty(performance, "timeOrigin", { value: Date.now() + 120e3 })' > later.js
    # The size and the time of change stay as they were.
    spoil() { touch -r $1 was; printf '\\377\\377\\377\\377%.0s' $(seq 999) |
      dd of=$1 bs=4 seek=$2 conv=notrunc status=none; touch -r was $1; }
    sums() { ls tilepipe | grep -cE '(-[0-9]+){5}[.]'; }
    tilepipe lexicon words --format text | head -40000 > a.txt; tilepipe lexicon build a.txt --out a.kwg > /dev/null
    gunzip < ${ROOT}lexica/english.klv2.gz > a.klv2
    rm -f tilepipe/entry-*; best > sound; sums
    early='--preload ./later.js'; best | cmp - sound; sums; best | cmp - sound; sums
    sleep 1; spoil tilepipe/leaves-* 2; best | cmp - sound
    spoil a.klv2 5000; best; spoil a.kwg 2; best`,
    { cwd: folder.path, env: { XDG_CACHE_HOME: folder.path, DENO_DIR } },
  );
  assert.equal(stdout, "0\n3\n3\n");
  assert.match(
    stderr,
    /^[^\n]*a\.klv2: File is damaged[^\n]*\n[^\n]*a\.kwg: File is damaged[^\n]*\n$/,
  );
});

Deno.test("the win table from the cache is the one in its file", async () => {
  const parsed = await openWinTable(`${ROOT}lexica/win_table.csv.gz`);
  // A module keeps the table, so each copy of it reads anew, and the second from the cache.
  for (const copy of ["first", "second"]) {
    const { openWinTable } = await import(`../../lib/evaluation/win_table.ts?${copy}`);
    assert.deepEqual(await openWinTable(), parsed);
  }
});
