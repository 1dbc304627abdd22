import { bundleUrl } from "../../lib/web/pages.ts";
import { bundle, PAGES } from "../../tools/pages.ts";
import { assert } from "../support/libraries.ts";

for (const [name, entry] of Object.entries(PAGES)) {
  Deno.test(`the committed bundle of the ${name} page is what its source builds`, async () => {
    const isCurrent = await bundle(entry) === await Deno.readTextFile(bundleUrl(name));
    assert.ok(isCurrent, `Run "deno task pages ${name}"`);
  });
}
