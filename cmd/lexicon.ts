import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { build, fetch, list } from "./lexicon/files.ts";
import { anagram, check, phony, words } from "./lexicon/words.ts";

const lexicon = defineCommand({
  name: "lexicon",
  summary: "Build, fetch and search lexica",
  examples: [
    "tilepipe lexicon fetch NWL23",
    "tilepipe lexicon build CSW24.txt --out CSW24.kwg",
    "tilepipe lexicon check --lexicon NWL23 QI ZE",
    "tilepipe lexicon anagram 'AEINST?'",
  ],
  subcommands: [build, fetch, list, check, words, anagram, phony],
});

export default lexicon;
if (import.meta.main) await runCommand(lexicon);
