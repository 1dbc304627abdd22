import { oneOf, wholeNumber } from "../lib/base/options.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines, NO_SHADOW_FLAG } from "../lib/cli/engines.ts";
import { ENGINE_FLAGS, FORMAT_FLAG, switchFlag, valueFlag } from "../lib/cli/flags.ts";
import { load } from "../lib/cli/on_demand.ts";
import { attempt } from "../lib/cli/inputs.ts";
import { forEachPosition, type InputPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import { startWriting, wantsText, writeText } from "../lib/cli/output.ts";
import type { MoveJson } from "../lib/formats/move_json.ts";
import { moveRecord } from "../lib/formats/move_record.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { generatorOf } from "../lib/movegen/generator.ts";

/** Without the word map, listing every move takes as long as so many searches for the best. */
const SEARCHES_IN_A_LISTING = 6;

/** Reading and listing by turns would each push the other out of the processor's caches. */
const MOST_READ_AHEAD = 256;

const movegen = defineCommand({
  name: "movegen",
  summary: "List a position's moves by static equity",
  operands: "[inputs...]",
  examples: [
    "tilepipe movegen --cgp '15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ?EINRST/ 0/10 0'",
    "tilepipe movegen game.gcg --turn 12 --lexicon NWL23 --top 5",
  ],
  flags: {
    top: valueFlag("N", "how many moves to list", wholeNumber(1), 15),
    all: switchFlag("list every move, whatever --top says"),
    sort: valueFlag("equity|score", "what ranks the moves", oneOf("equity", "score"), "equity"),
    ...NO_SHADOW_FLAG,
    ...POSITION_FLAGS,
    ...ENGINE_FLAGS,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const engines = new Engines(flags);
    const count = flags.all ? Infinity : flags.top;
    // Two take turns, so that one's line is written while the other's moves are found.
    const jsons: MoveJson[] = [];
    let turn = 0;
    let writing: Promise<void> | undefined;
    const list = async ({ position, record }: InputPosition, engine: Engine): Promise<void> => {
      const generator = generatorOf(engine);
      if (flags.all && flags.sort === "equity" && !wantsText(flags.format)) {
        jsons[turn] ??= await (await load("../formats/move_json.ts")).MoveJson.open();
        const line = jsons[turn].line(record, position, generator);
        await writing;
        writing = startWriting(line);
        turn ^= 1;
        return;
      }
      const found = flags.sort === "equity"
        ? generator.top(position, count)
        : generator.all(position).sort((a, b) => b.score - a.score).slice(0, count);
      const moves = found.map((rated) => moveRecord(position, rated));
      if (!wantsText(flags.format)) return writeText(`${JSON.stringify({ ...record, moves })}\n`);
      const { drawAnalysis, drawMoves } = await load("../terminal/moves.ts");
      writeText(`${drawAnalysis(record, position, drawMoves(moves)).join("\n")}\n`);
    };

    // All that wait have one engine, so that no more are kept in memory.
    const waiting: InputPosition[] = [];
    let theirEngine: Engine;
    const catchUp = async (): Promise<void> => {
      for (const input of waiting.splice(0)) {
        await attempt(input.place, () => list(input, theirEngine));
      }
      await writing;
    };
    await forEachPosition(inputs, flags, async (input) => {
      const engine = await engines.forPosition(input, flags.all ? SEARCHES_IN_A_LISTING : 1);
      if (engine !== theirEngine) await catchUp();
      theirEngine = engine;
      // For a person, each complaint stays between the positions around it.
      if (waiting.push(input) >= MOST_READ_AHEAD || wantsText(flags.format)) await catchUp();
    }, catchUp);
    await catchUp();
  },
});

export default movegen;
if (import.meta.main) await runCommand(movegen);
