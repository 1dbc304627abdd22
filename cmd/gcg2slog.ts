import { crc32 } from "node:zlib";
import { InputError, printable, quote, UsageError } from "../lib/base/errors.ts";
import { sum } from "../lib/base/numbers.ts";
import { anyText, wholeNumber } from "../lib/base/options.ts";
import { Random } from "../lib/base/random.ts";
import type { Infer } from "../lib/base/schema.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { FORMAT_FLAG, optionalFlag, valueFlag } from "../lib/cli/flags.ts";
import { forEachGame } from "../lib/cli/games.ts";
import { INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { complain } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { checkOutput } from "../lib/cli/output_guard.ts";
import { DEAL_BYTES, encodeGame, Unstorable } from "../lib/formats/slog/encode.ts";
import { SlogWriter } from "../lib/formats/slog/file.ts";
import type { SlogReportSchema } from "../lib/formats/slog/record_schema.ts";

interface Part {
  name: string;
  share: number;
}

/** The named parts, then "train" with what they leave. */
function parseSplit(text: string): Part[] {
  const parts = text.split(",").map((part) => {
    const [, name, share] = /^\s*([\w-]+)=(\d*\.?\d+)\s*$/.exec(part) ?? [];
    if (name === undefined) throw new UsageError(`Expected NAME=SHARE, not ${quote(part)}`);
    return { name, share: Number(share) };
  });
  const rest = 1 - sum(parts.map(({ share }) => share));
  if (rest < -1e-9) throw new UsageError("The shares add up to more than 1");
  if (rest > 1e-9) parts.push({ name: "train", share: rest });
  if (new Set(parts.map(({ name }) => name)).size === parts.length) return parts;
  throw new UsageError('A part is named twice; "train" is whatever the others leave');
}

const gcg2slog = defineCommand({
  name: "gcg2slog",
  summary: "Convert games to a .slog training log",
  operands: "[inputs...]",
  examples: [
    "tilepipe gcg2slog archive/ --out games.slog",
    "tilepipe selfplay --games 1000 | tilepipe gcg2slog --out games.slog --split test=0.1",
  ],
  flags: {
    out: optionalFlag("FILE", "the .slog to write (required)", anyText),
    split: optionalFlag("NAME=SHARE,…", "write FILE.NAME.slog and FILE.train.slog", parseSplit),
    seed: valueFlag("N", "chooses the split", wholeNumber(0), 0),
    ...INPUT_FLAGS,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { out, split, seed } = flags;
    if (!out) throw new UsageError("Name the .slog to write with --out");
    const paths = split?.map(({ name }) => `${out.replace(/\.slog$/i, "")}.${name}.slog`) ?? [out];
    for (const path of paths) checkOutput("--out", path, "slog", inputs, flags);
    const shares = split?.map(({ share }) => share) ?? [1];
    const writers = paths.map((path) => new SlogWriter(path));
    const reasons: Record<string, number> = {};
    await forEachGame(inputs, flags, ({ transcript }) => {
      try {
        const game = encodeGame(transcript);
        // By the deal, so that the two games of a pair, or two copies of one, are never parted.
        const random = new Random(seed, crc32(game.body.subarray(0, DEAL_BYTES)));
        writers[random.weighted(shares)].add(game);
      } catch (error) {
        if (!(error instanceof Unstorable)) throw error;
        reasons[error.message] = (reasons[error.message] ?? 0) + 1;
      }
    });
    for (const [reason, count] of Object.entries(reasons)) {
      complain(`Skipped ${count} ${count === 1 ? "game" : "games"}: ${reason}`);
    }
    const files = writers.map(({ path, games }) => ({ path, games }));
    const games = sum(files.map(({ games }) => games));
    if (games === 0 && Deno.exitCode !== 0) {
      throw new InputError(`No games, so ${out} is not written`);
    }
    for (const writer of writers) await writer.finish();
    const record: Infer<typeof SlogReportSchema> = {
      type: "slog",
      games,
      skipped: sum(Object.values(reasons)),
      reasons,
      files,
    };
    writeRecord(
      flags.format,
      record,
      () => files.map(({ path, games }) => printable(`${path}: ${games} games`)),
    );
  },
});

export default gcg2slog;
if (import.meta.main) await runCommand(gcg2slog);
