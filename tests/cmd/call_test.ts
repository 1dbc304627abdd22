import { plainCall } from "../../lib/cli/call.ts";
import { optionalFlag, repeatedFlag, switchFlag } from "../../lib/cli/flags.ts";
import { parseCall } from "../../lib/cli/parser.ts";
import { assert, fc } from "../support/libraries.ts";

const flags = {
  topMoves: optionalFlag("N", "", (text) => `${text}!`),
  after: repeatedFlag("MOVE", "", String),
  noShadow: switchFlag(""),
  seed: optionalFlag("N", "", String),
};
const leaf = (name, operands) => ({ name, summary: "", examples: [], operands, flags, run() {} });

Deno.test("a command line that is read without the flag parser is read as the parser does", () => {
  const operands = fc.constantFrom(undefined, "<a>", "[a]", "<a...>", "[a...]", "<a> <b>");
  const command = fc.tuple(operands, operands, fc.nat(2)).map(([own, inner, kind]) => ({
    ...leaf("top", own),
    ...kind > 0 && { subcommands: [leaf("sub", inner)] },
    ...kind > 1 && { run: undefined, flags: undefined },
  }));
  const word = fc.constantFrom(
    ...["--top-moves", "--top-moves=", "--top-moves=a=b", "--topMoves", "--after", "--after=-3"],
    ...["--no-shadow", "--no-shadow=1", "--shadow", "--seed", "--threads", "--threads=2"],
    ...["--help", "-h", "--", "-", "-3", "-=", "--=", "", "a", "a=b", "sub", "help"],
  );
  let plain = 0;
  fc.assert(
    fc.property(command, fc.array(word, { maxLength: 5 }), (command, args) => {
      const call = plainCall(command, args);
      if (!call) return;
      plain++;
      const { showUsage: _, ...parsed } = parseCall(command, args);
      assert.deepEqual(call, parsed);
    }),
    { seed: 1, numRuns: 10_000 },
  );
  assert.ok(plain > 1000);
});
