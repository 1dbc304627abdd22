import { checksum } from "../../lib/base/checksum.ts";
import { checksumOf, fingerprintOf } from "../../lib/host/checksum.ts";
import { assert, fc } from "../support/libraries.ts";
import { scratchFolder } from "../support/run.ts";

const noise = Uint8Array.from({ length: 300_000 }, (_, at) => Math.imul(at, at + 77) >>> 11);

Deno.test("the checksum is XXH32", () => {
  assert.deepEqual(
    ["", "abc", "Nobody inspects the spammish repetition"].map((text) => checksum(text)),
    [0x02cc5d05, 0x32d153ff, 0xe2293b2f],
  );
});

Deno.test("the kernel's checksum is the plain one", async () => {
  const length = fc.oneof(fc.nat(70), fc.integer({ min: 65_490, max: 65_560 }), fc.nat(200_000));
  await fc.assert(
    fc.asyncProperty(fc.nat(9), length, async (start, length) => {
      const bytes = noise.subarray(start, start + length);
      assert.equal(await checksumOf(bytes), checksum(bytes));
    }),
    { seed: 1 },
  );
});

Deno.test("a file's fingerprint changes with any part of it", async () => {
  await using folder = await scratchFolder();
  const path = `${folder.path}/file`;
  const found = new Set();
  for (const at of [0, 131_071, 131_072, noise.length - 1]) {
    Deno.writeFileSync(path, noise.with(at, ~noise[at]));
    found.add(await fingerprintOf(path, Infinity)).add(await fingerprintOf(path, Infinity));
  }
  assert.equal(found.size, 4);
  for (const other of [path, folder.path, `${path}.missing`]) {
    assert.equal(await fingerprintOf(other, noise.length - 1), undefined);
  }
});
