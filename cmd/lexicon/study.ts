// The subcommands for learning words.
import { printable, UsageError } from "../../lib/base/errors.ts";
import { oneOf, wholeNumber } from "../../lib/base/options.ts";
import type { Infer } from "../../lib/base/schema.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { engineOf } from "../../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  type FlagValues,
  optionalFlag,
  THREADS_FLAG,
  valueFlag,
} from "../../lib/cli/flags.ts";
import { complain, reporter } from "../../lib/cli/messages.ts";
import { wantsText, writeRecord, writeText } from "../../lib/cli/output.ts";
import { describeLexicon } from "../../lib/game/lexicon_choice.ts";
import {
  type Alphagram,
  alphagramKey,
  type PlayCounts,
  rankedAlphagrams,
} from "../../lib/lexicon/alphagrams.ts";
import { hooksOf } from "../../lib/lexicon/hooks.ts";
import type { Lexicon } from "../../lib/lexicon/lexicon.ts";
import type { AlphagramSchema, WordSchema } from "../../lib/lexicon/record_schema.ts";
import { isWord } from "../../lib/lexicon/word_graph.ts";
import { formatListedWord } from "../../lib/lexicon/word_list.ts";
import { searchWords } from "../../lib/lexicon/word_search.ts";
import { countPlays } from "../../lib/match/playability.ts";
import { RACK_SIZE } from "../../lib/rules/rack.ts";
import { parseWord, type Tile } from "../../lib/rules/tiles.ts";
import { drawAlphagrams, drawHooks } from "../../lib/terminal/word_study.ts";
import {
  FOR_LETTERS,
  lexiconOf,
  NOT_IN_FLAG,
  otherLexiconOf,
  parseRange,
  queryOf,
  SEARCH_FLAGS,
  sourceOf,
  WORD_FLAGS,
} from "./flags.ts";
import { forEachWordGiven } from "./given_words.ts";

type AlphagramRecord = Infer<typeof AlphagramSchema>;

const USUAL_GAMES = 50_000;
const TURNS_A_GAME = 24;

function withHooks(lexicon: Lexicon, word: readonly Tile[]): AlphagramRecord["words"][number] {
  const { tiles } = lexicon;
  const { front, back } = hooksOf(lexicon, word);
  return {
    word: formatListedWord(tiles, word),
    frontHooks: front.map((tile) => tiles.letters[tile]),
    backHooks: back.map((tile) => tiles.letters[tile]),
  };
}

export const hooks = defineCommand({
  name: "hooks",
  summary: "Print the letters that can go before and after each word",
  operands: "[words...]",
  examples: [
    "tilepipe lexicon hooks --lexicon NWL23 RAIN QUA",
    "tilepipe lexicon words --length 2 | tilepipe lexicon hooks",
  ],
  flags: WORD_FLAGS,
  async run(flags, operands): Promise<void> {
    const lexicon = await lexiconOf(flags);
    const named = { lexicon: lexicon.name, lexiconSource: sourceOf(flags) };
    let heading = [printable(`Lexicon ${describeLexicon(lexicon.name, named.lexiconSource)}`)];
    await forEachWordGiven(operands, (given) => {
      const letters = parseWord(lexicon.tiles, given.word);
      const hooked = { ...withHooks(lexicon, letters), valid: isWord(lexicon.graph, letters) };
      const record: Infer<typeof WordSchema> = { type: "word", ...given, ...hooked, ...named };
      writeRecord(flags.format, record, () => [...heading, drawHooks(hooked)]);
      heading = [];
    });
  },
});

const ALPHAGRAM_FLAGS = {
  order: valueFlag(
    "probability|playability",
    "by the chance of drawing it, or by how often it is played",
    oneOf("probability", "playability"),
    "probability",
  ),
  ranks: optionalFlag(
    "FIRST-LAST",
    "only these, of each length",
    (text) => parseRange(text, "ranks such as 1-100 or 501-"),
  ),
  ...NOT_IN_FLAG,
  blanks: optionalFlag("N", "blanks that a draw may use (default: all)", wholeNumber(0)),
  games: optionalFlag(
    "N",
    `games that playability is counted in (default: ${USUAL_GAMES})`,
    wholeNumber(1),
  ),
  seed: valueFlag("N", "chooses those games", wholeNumber(0), 1),
  leaves: ENGINE_FLAGS.leaves,
  ...THREADS_FLAG,
  ...SEARCH_FLAGS,
  length: { ...SEARCH_FLAGS.length, help: `tiles in the word (default: ${RACK_SIZE})` },
};

type AlphagramFlags = FlagValues<typeof ALPHAGRAM_FLAGS>;

/** Nothing unless the order is by playability. */
function gamesOf({ order, games, leaves }: AlphagramFlags): number | undefined {
  if (order === "playability") return games ?? USUAL_GAMES;
  if ((games ?? leaves) === undefined) return undefined;
  throw new UsageError("--games and --leaves are for --order playability");
}

async function playsIn(games: number, flags: AlphagramFlags): Promise<PlayCounts> {
  const engine = await engineOf(flags, games * TURNS_A_GAME);
  return await countPlays({ engine, seed: flags.seed }, games, flags.threads, reporter);
}

export const alphagrams = defineCommand({
  name: "alphagrams",
  summary: "List sets of tiles with their words, likeliest or most played first",
  instead: FOR_LETTERS,
  examples: [
    "tilepipe lexicon alphagrams --length 7 --ranks 1-100",
    "tilepipe lexicon alphagrams --length 4-5 --order playability --pattern '*[JQXZ]*'",
    "tilepipe lexicon alphagrams --lexicon CSW24 --not-in NWL23 --length 8 --ranks 1-1000",
  ],
  flags: ALPHAGRAM_FLAGS,
  async run(flags): Promise<void> {
    const { blanks, ranks: [first, last] = [1, Infinity] } = flags;
    const games = gamesOf(flags);
    const lexicon = await lexiconOf(flags);
    const { name, tiles, graph } = lexicon;
    const other = await otherLexiconOf(tiles, flags);
    const wanted = new Set<string>();
    const query = { minLength: RACK_SIZE, maxLength: RACK_SIZE, ...queryOf(tiles, flags) };
    searchWords(graph, query, (word) => {
      if (other?.lacks(word) ?? true) wanted.add(alphagramKey(word));
    });
    const plays = games && wanted.size > 0 ? await playsIn(games, flags) : undefined;
    const recordOf = (
      { letters, rank, combinations, probability, plays, words }: Alphagram,
    ): AlphagramRecord => ({
      type: "alphagram",
      alphagram: formatListedWord(tiles, letters),
      rank,
      combinations,
      probability: Number(probability.toPrecision(6)),
      plays,
      games,
      words: words.map((word) => ({
        ...withHooks(lexicon, word),
        notIn: other?.lacks(word) ? other.name : undefined,
      })),
      lexicon: name,
      lexiconSource: sourceOf(flags),
    });
    let isFirst = true;
    for (const length of new Set([...wanted].map((key) => key.length).sort((a, b) => a - b))) {
      const records = rankedAlphagrams(lexicon, length, { blanks, plays })
        .filter(({ rank, letters }) =>
          rank >= first && rank <= last && wanted.has(alphagramKey(letters))
        )
        .map(recordOf);
      if (records.length === 0) continue;
      const lines = wantsText(flags.format)
        ? [...isFirst ? [] : [""], ...drawAlphagrams(records, length)]
        : records.map((record) => JSON.stringify(record));
      writeText(`${lines.join("\n")}\n`);
      isFirst = false;
    }
    const hint = flags.length ? "" : `; --length is ${RACK_SIZE} unless given`;
    if (isFirst) complain(`No alphagram of ${name} fits${hint}`);
  },
});
