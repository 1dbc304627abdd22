// The trainers that learn tables from static self-play.
import { join } from "node:path";
import { printable } from "../../lib/base/errors.ts";
import { anyText, wholeNumber } from "../../lib/base/options.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { engineOf } from "../../lib/cli/engines.ts";
import { ENGINE_FLAGS, optionalFlag, RULES_FLAGS, valueFlag } from "../../lib/cli/flags.ts";
import { reporter } from "../../lib/cli/messages.ts";
import { writeRecord } from "../../lib/cli/output.ts";
import { checkOutput, filesOfEngine } from "../../lib/cli/output_guard.ts";
import { overridesOf } from "../../lib/cli/overrides.ts";
import { rulesOf } from "../../lib/game/setting.ts";
import { openKlv } from "../../lib/lexicon/klv.ts";
import { openLexicon } from "../../lib/lexicon/lexicon.ts";
import { createEngine } from "../../lib/movegen/custom_engine.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { percent } from "../../lib/terminal/style.ts";
import { drawTable } from "../../lib/terminal/table.ts";
import { RUN_FILES } from "../../lib/train/controls.ts";
import { trainLeaves } from "../../lib/train/leaves/train.ts";
import { RunFolder } from "../../lib/train/run_folder.ts";
import { trainWinTable } from "../../lib/train/win_table/train.ts";
import { checkRunFiles, RUN_FLAGS, runPathOf, settingsOfEngine, withTilesOfRun } from "./common.ts";

const TABLE_FILES = [RUN_FILES.metrics, RUN_FILES.status];

export const leaves = defineCommand({
  name: "leaves",
  summary: "Learn a value for every leave, and write a .klv2",
  examples: ["tilepipe train leaves --lexicon NWL23 --run runs/leaves --out NWL23.klv2"],
  flags: {
    out: optionalFlag("FILE", "the .klv2 or .klv2.gz (default: leaves.klv2 in the run)", anyText),
    games: valueFlag("N", "games over all generations", wholeNumber(1), 100_000),
    generations: valueFlag("N", "each twice the size of the last", wholeNumber(1, 30), 9),
    start: optionalFlag("PATH", "go on from these leaves (default: from nothing)", anyText),
    ...RULES_FLAGS,
    ...RUN_FLAGS,
  },
  async run(flags): Promise<void> {
    const { games, generations, seed, threads } = flags;
    const path = runPathOf(flags);
    const rules = rulesOf({}, await overridesOf(await withTilesOfRun(flags)));
    const lexicon = await openLexicon(flags.lexicon ?? flags.defaultLexicon, {
      tiles: rules.tiles,
      reporter,
    });
    const out = flags.out ?? join(path, "leaves.klv2");
    checkOutput(flags.out ? "--out" : "--run", out, "klv", [lexicon.path], flags);
    checkRunFiles(path, TABLE_FILES);
    const start = flags.start === undefined ? undefined : await openKlv(flags.start, rules.tiles);
    const engine = await createEngine(rules, lexicon, start, { reporter });
    const settings = { trainer: "leaves", ...settingsOfEngine(engine), games, generations, seed };
    using folder = new RunFolder(path, settings);
    await useWordMap(engine, reporter);
    const training = { engine, folder, out, games, generations, seed, threads, reporter };
    for await (const record of trainLeaves(training)) {
      const ranked = Object.entries(record.tiles).sort((a, b) => b[1] - a[1]);
      const extremes = [...ranked.slice(0, 4), ...ranked.slice(-4)].map((pair) => pair.join(" "));
      writeRecord(flags.format, record, () => [
        `Generation ${record.generation}, ${record.games} games: ${extremes.join(", ")}`,
      ]);
    }
  },
});

export const winTable = defineCommand({
  name: "win-table",
  summary: "Learn the chance of winning by spread and unseen tiles",
  examples: ["tilepipe train win-table --lexicon NWL23 --run runs/wins --games 400000"],
  flags: {
    out: optionalFlag("FILE", "the .csv or .csv.gz (default: win_table.csv in the run)", anyText),
    games: valueFlag("N", "games to learn from", wholeNumber(1, 10_000_000), 400_000),
    ...ENGINE_FLAGS,
    ...RUN_FLAGS,
  },
  async run(flags): Promise<void> {
    const { games, seed, threads } = flags;
    const path = runPathOf(flags);
    const engine = await engineOf(await withTilesOfRun(flags), Infinity);
    const out = flags.out ?? join(path, "win_table.csv");
    checkOutput(
      flags.out ? "--out" : "--run",
      out,
      "winTable",
      filesOfEngine(engine, flags),
      flags,
    );
    checkRunFiles(path, TABLE_FILES);
    using folder = new RunFolder(path, { trainer: "win-table", ...settingsOfEngine(engine), seed });
    const record = await trainWinTable({ engine, folder, out, games, seed, threads, reporter });
    writeRecord(flags.format, record, () => [
      printable(`${out}: ${record.games} games. On ${record.freshGames} fresh games:`),
      ...drawTable(
        ["Predicted", "Won", "Turns"],
        record.calibration.map((
          bin,
        ) => [percent(bin.predicted), percent(bin.actual), `${bin.count}`]),
      ),
    ]);
  },
});
