import { decimal, webAddress } from "../lib/base/options.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { optionalFlag, valueFlag } from "../lib/cli/flags.ts";
import { GAME_FORMAT_FLAG, writeGame } from "../lib/cli/game_output.ts";
import { admit, attempt, INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { overridesOf } from "../lib/cli/overrides.ts";
import { recordOfTranscript } from "../lib/formats/game_record.ts";
import { fetchGames, parseGameAddress } from "../lib/formats/game_sites.ts";

const fetch = defineCommand({
  name: "fetch",
  needs: ["net"],
  summary: "Download games from Woogles or cross-tables, by address or id",
  operands: "<games...>",
  examples: [
    "tilepipe fetch https://woogles.io/game/ID | tilepipe review",
    "tilepipe fetch 'https://www.cross-tables.com/annotated.php?u=ID' --format gcg > game.gcg",
  ],
  flags: {
    ...GAME_FORMAT_FLAG,
    url: optionalFlag("URL", "ask this server in place of the site", webAddress),
    timeout: valueFlag("S", "seconds to wait for each download", decimal(0.01, 3600), 30),
    ...INPUT_FLAGS,
  },
  async run(flags, addresses): Promise<void> {
    const { url: server, timeout: seconds, encoding } = flags;
    const options = { server, seconds, encoding, overrides: await overridesOf(flags) };
    for (const address of addresses) {
      await attempt(address, async () => {
        for (const transcript of await fetchGames(parseGameAddress(address), options)) {
          if (!admit(transcript, (line) => `${address}: Line ${line}`, flags.strict)) continue;
          writeGame(flags.format, { transcript, record: () => recordOfTranscript(transcript) });
        }
      });
    }
  },
});

export default fetch;
if (import.meta.main) await runCommand(fetch);
