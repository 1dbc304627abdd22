import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { build, fetch, list } from "./lexicon/files.ts";
import { alphagrams, hooks } from "./lexicon/study.ts";
import { anagram, check, phony, words } from "./lexicon/words.ts";

const lexicon = defineCommand({
  name: "lexicon",
  summary: "Build, fetch, search and study lexica",
  examples: [
    "tilepipe lexicon fetch NWL23",
    "tilepipe lexicon build CSW24.txt --out CSW24.kwg",
    "tilepipe lexicon check --lexicon NWL23 QI ZE",
    "tilepipe lexicon anagram 'AEINST?'",
    "tilepipe lexicon alphagrams --length 7 --ranks 1-100",
  ],
  subcommands: [build, fetch, list, check, words, anagram, hooks, alphagrams, phony],
});

export default lexicon;
if (import.meta.main) await runCommand(lexicon);
