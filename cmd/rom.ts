import { at, printable, quote, UsageError } from "../lib/base/errors.ts";
import { anyText, oneOf, wholeNumber } from "../lib/base/options.ts";
import type { Infer } from "../lib/base/schema.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { engineOf } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  FORMAT_FLAG,
  LEXICON_FLAGS,
  optionalFlag,
  switchFlag,
  valueFlag,
} from "../lib/cli/flags.ts";
import { complain } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { checkOutput, filesOfEngine, isSameFile } from "../lib/cli/output_guard.ts";
import { readFile, writeFile } from "../lib/host/files.ts";
import { saveKlv } from "../lib/lexicon/klv.ts";
import { buildRom } from "../lib/rom/build.ts";
import { romGames } from "../lib/rom/game_log.ts";
import { BUTTONS, MACHINES, romLog } from "../lib/rom/machines.ts";
import { MAX_ROM_BYTES, notesOf, type RomNotes } from "../lib/rom/pack.ts";
import { type RomProfile, romProfile } from "../lib/rom/profile.ts";
import type { RomSchema } from "../lib/rom/record_schema.ts";
import { drawResult } from "../lib/terminal/game.ts";
import { percent } from "../lib/terminal/style.ts";
import { drawTable } from "../lib/terminal/table.ts";

/** As text. The record has them all. */
const LINES_SHOWN = 40;

const BATCH_FLAGS = {
  seed: valueFlag(
    "N",
    "of the first game; each later one has the next",
    wholeNumber(0, 2 ** 30),
    1,
  ),
  games: valueFlag("N", "how many games", wholeNumber(1, 65535), 1),
  emulator: optionalFlag(
    MACHINES.join("|"),
    "default: blastem, or mame for a pad or a screenshot",
    oneOf(...MACHINES),
  ),
  ...FORMAT_FLAG,
};

function parsePad(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean).map(oneOf(...BUTTONS));
}

async function openRom(path: string): Promise<{ bytes: Uint8Array; notes: RomNotes }> {
  const bytes = await readFile(path, MAX_ROM_BYTES);
  return { bytes, notes: at(path, () => notesOf(bytes)) };
}

const run = defineCommand({
  name: "run",
  needs: ["run"],
  summary: "Play a ROM in an emulator with no screen, and print its games",
  operands: "<rom>",
  examples: [
    "tilepipe rom run scrabble.bin --games 25 | jq .rom.framesPerMove",
    "tilepipe rom run scrabble.bin --emulator native --games 1000 | tilepipe stats",
    "tilepipe rom run scrabble.bin --seed 2 --pad 'start start right a start a' --screenshot hint.png",
  ],
  flags: {
    screenshot: optionalFlag("FILE", "save the last picture as a PNG", anyText),
    pad: optionalFlag(
      "BUTTONS",
      `from the title, press these in turn: ${BUTTONS.join(", ")}`,
      parsePad,
    ),
    ...BATCH_FLAGS,
  },
  async run({ seed: firstSeed, games, emulator, pad, screenshot, format }, [path]): Promise<void> {
    const needsMame = pad !== undefined || screenshot !== undefined;
    const machine = emulator ?? (needsMame ? "mame" : "blastem");
    if (needsMame && machine !== "mame") {
      throw new UsageError(`A pad or a screenshot needs mame, not ${quote(machine)}`);
    }
    checkOutput("--screenshot", screenshot, "png", [path]);
    const { bytes, notes } = await openRom(path);
    for await (
      const game of romGames(romLog(bytes, { machine, firstSeed, games, pad, screenshot }), notes)
    ) {
      for (const { message } of game.warnings ?? []) complain(`${game.id}: ${message}`);
      const speed = game.rom.framesPerMove === undefined
        ? ""
        : `  ${game.rom.framesPerMove} frames a move`;
      writeRecord(format, game, () => [drawResult(game) + speed]);
    }
  },
});

function drawShares(title: string, shares: RomProfile["lines"]): string[] {
  return drawTable(
    [title, "Samples", "Share", "Cycles a move"],
    shares.map((
      { name, samples, share, cyclesPerMove },
    ) => [printable(name), `${samples}`, percent(share), `${cyclesPerMove}`]),
  );
}

const profile = defineCommand({
  name: "profile",
  needs: ["run"],
  summary: "Give a ROM's cycles by function and by source line, from 28 samples a frame",
  operands: "<rom>",
  examples: [
    "tilepipe rom profile scrabble.bin --games 5",
    "tilepipe rom profile scrabble.bin --games 20 --min-frames 60",
  ],
  flags: {
    minFrames: valueFlag(
      "N",
      "only the moves that take at least so many frames",
      wholeNumber(0, 100_000),
      0,
    ),
    ...BATCH_FLAGS,
  },
  async run(
    { seed: firstSeed, games, emulator: machine = "blastem", minFrames, format },
    [path],
  ): Promise<void> {
    if (machine === "native") throw new UsageError("A profile needs an emulator");
    const { bytes } = await openRom(path);
    const record = await romProfile(bytes, { machine, firstSeed, games }, minFrames);
    writeRecord(format, record, () => [
      ...drawShares("Function", record.functions),
      "",
      ...record.lines.length > 0
        ? drawShares("Line", record.lines.slice(0, LINES_SHOWN))
        : ["This ROM has no source lines: build it again"],
    ]);
  },
});

const rom = defineCommand({
  name: "rom",
  needs: ["run"],
  summary: "Build a Sega Genesis cartridge that plays Scrabble",
  examples: ["tilepipe rom --lexicon NWL23 --out scrabble.bin", "tilepipe rom run scrabble.bin"],
  flags: {
    out: optionalFlag("FILE", "the ROM to write (required)", anyText),
    noShadow: switchFlag("walk every anchor; the moves are the same, found more slowly"),
    leavesOut: optionalFlag("FILE", "also write the ROM's own leave values, as a .klv2", anyText),
    ...LEXICON_FLAGS,
    leaves: ENGINE_FLAGS.leaves,
    ...FORMAT_FLAG,
  },
  subcommands: [run, profile],
  async run(flags): Promise<void> {
    const { out: path, noShadow, leavesOut } = flags;
    if (!path) throw new UsageError("Name the ROM to write with --out");
    const engine = await engineOf(flags, 0);
    checkOutput("--out", path, "rom", filesOfEngine(engine, flags));
    checkOutput("--leaves-out", leavesOut, "klv", filesOfEngine(engine, flags));
    if (leavesOut !== undefined && isSameFile(path, leavesOut)) {
      throw new UsageError("--out and --leaves-out name the same file");
    }
    const { bytes, checksum, sizes, ramBytes, leaves } = await buildRom(engine, !noShadow);
    await writeFile(path, bytes);
    if (leavesOut !== undefined) await saveKlv(leavesOut, leaves);
    const { name: lexicon } = engine.lexicon;
    const record: Infer<typeof RomSchema> = {
      type: "rom",
      path,
      lexicon,
      shadow: !noShadow,
      bytes: bytes.length,
      checksum,
      sizes,
      ramBytes,
    };
    writeRecord(flags.format, record, () => [
      printable(`${path}: ${lexicon}, ${bytes.length} bytes`),
      ...drawTable(
        ["Part", "Bytes"],
        Object.entries(sizes).map(([part, size]) => [part, `${size}`]),
      ),
    ]);
  },
});

export default rom;
if (import.meta.main) await runCommand(rom);
