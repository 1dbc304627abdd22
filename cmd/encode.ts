import { basename } from "node:path";
import { shippedModelFor } from "../lib/analysis/analyst.ts";
import { InputError, OutputError, printable, UsageError } from "../lib/base/errors.ts";
import { sum } from "../lib/base/numbers.ts";
import { anyText, decimal, oneOf, wholeNumber } from "../lib/base/options.ts";
import { freshSeed, Random } from "../lib/base/random.ts";
import type { Infer } from "../lib/base/schema.ts";
import { defineCommand, exitWith, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  type FlagValues,
  FORMAT_FLAG,
  optionalFlag,
  SEED_FLAG,
  switchFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { exitOnSignals } from "../lib/cli/interrupt.ts";
import { complain, refuse, reporter } from "../lib/cli/messages.ts";
import { MODEL_FLAGS, modelOf } from "../lib/cli/models.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { POSITION_FLAGS } from "../lib/cli/positions.ts";
import { MEGABYTE, ROW_OUTPUT_FLAGS, RowOutput } from "../lib/cli/row_output.ts";
import { forEachSource, type FoundSource } from "../lib/cli/row_sources.ts";
import { ENCODER_NAMES } from "../lib/evaluation/encoder.ts";
import { type Model, modelMetadata } from "../lib/evaluation/model.ts";
import { openWinTable } from "../lib/evaluation/win_table.ts";
import { describeLexicon, lexiconFields } from "../lib/game/lexicon_choice.ts";
import { settingOf } from "../lib/game/setting.ts";
import { Threads } from "../lib/host/threads.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { requireWordMap } from "../lib/movegen/word_map.ts";
import type { RowsReportSchema } from "../lib/rows/record_schema.ts";
import { RowStream } from "../lib/rows/row_stream.ts";
import { Shuffle } from "../lib/rows/shuffle.ts";
import { bytesInRow, rowLayout } from "../lib/rows/tensors.ts";
import { checkSymmetric } from "../lib/rows/transpose.ts";

const MOST_CANDIDATES = 1000;
const SHUFFLE_MB = 500;

const FLAGS = {
  encoder: valueFlag(
    ENCODER_NAMES.join("|"),
    "planes are the board, with the features beside it",
    oneOf(...ENCODER_NAMES),
    "features",
  ),
  ...ROW_OUTPUT_FLAGS,
  sample: optionalFlag("SHARE", "keep about this share of the turns, such as 0.1", decimal(0, 1)),
  top: optionalFlag(
    "K",
    "a row for each of the K best static moves, beside the move that was made",
    wholeNumber(1, MOST_CANDIDATES),
  ),
  transpose: switchFlag("give each game again, with rows and columns swapped"),
  shuffle: switchFlag("mix the rows"),
  shuffleMb: optionalFlag(
    "MB",
    `shuffle, with so much memory for rows to wait in (default: ${SHUFFLE_MB})`,
    decimal(0.001, 1e6),
  ),
  ...SEED_FLAG,
  ...MODEL_FLAGS,
  model: optionalFlag(
    "PATH|shipped|none",
    "the model behind the td target (default: ours if it suits, else the win table)",
    anyText,
  ),
  ...POSITION_FLAGS,
  ...ENGINE_FLAGS,
  ...THREADS_FLAG,
  ...FORMAT_FLAG,
};

type Flags = FlagValues<typeof FLAGS>;

/** The first game or position settles the lexicon and rules of all the rows. */
interface Run {
  readonly first: FoundSource;
  readonly engine: Engine;
  readonly stream: RowStream;
  /** If anything is left to chance. */
  readonly seed?: number;
}

function modelFor(engine: Engine, flags: Flags): Promise<Model | undefined> | undefined {
  if (flags.model === "none") return undefined;
  return flags.model ?? flags.provider ? modelOf(engine, flags) : shippedModelFor(engine);
}

async function startRun(
  first: FoundSource,
  flags: Flags,
  output: RowOutput,
  threads: Threads,
): Promise<Run> {
  const { encoder, sample, top, shuffleMb = flags.shuffle ? SHUFFLE_MB : undefined } = flags;
  const { place, rules, lexicon, choice } = first;
  if (flags.transpose) checkSymmetric(rules.layout);
  const engine = await new Engines(flags).open(rules, lexicon, 0);
  await requireWordMap(engine, reporter);
  if (choice.source === "guess") {
    complain(`${place}: The lexicon is ${describeLexicon(lexicon, "guess")}; --lexicon names it`);
  }
  const model = await modelFor(engine, flags);
  const seed = (sample ?? shuffleMb) === undefined ? undefined : flags.seed ?? freshSeed();
  const layout = rowLayout(rules, encoder);
  let sink = output.open(layout, {
    ...modelMetadata(engine, encoder),
    lexiconSource: choice.source,
    tdModel: model ? basename(flags.model ?? "shipped") : "none",
    ...seed !== undefined && { seed: `${seed}` },
  });
  if (shuffleMb !== undefined) {
    const capacity = Math.ceil(shuffleMb * MEGABYTE / bytesInRow(layout));
    sink = new Shuffle(layout, capacity, new Random(seed!), sink);
  }
  const transpose = flags.transpose ? "both" as const : undefined;
  const winTable = await openWinTable();
  const plan = { engine, winTable, encoder, model, sample, top, transpose, seed };
  const stream = new RowStream(plan, threads, sink, (fault) => refuse(new InputError(fault)));
  return { first, engine, stream, seed };
}

/** Why its rows cannot stand beside those of the first. */
function mismatch({ first }: Run, found: FoundSource): string | undefined {
  if (found.lexicon === first.lexicon && found.rules === first.rules) return undefined;
  const [own, theirs] = [found, first].map(({ choice }) => lexiconFields(choice).lexicon);
  if (own.toLowerCase() !== theirs.toLowerCase()) {
    return `the lexicon is ${describeLexicon(own, found.choice.source)}, and the rows' is ` +
      `${theirs}; encode each apart, or name one with --lexicon`;
  }
  const [a, b] = [found, first].map(({ rules }) => JSON.stringify(settingOf(rules, undefined)));
  return a === b ? undefined : "the tiles, board or rules are not the rows'; encode each apart";
}

/** What fails for all the inputs must end the command, and not be blamed on the one at hand. */
function fatal(error: unknown): never {
  if (!(error instanceof InputError) || error instanceof OutputError) throw error;
  exitWith(error);
}

const encode = defineCommand({
  name: "encode",
  needs: ["ffi"],
  summary: "Turn games or positions into tensors, to train a network on",
  operands: "[inputs...]",
  examples: [
    "tilepipe encode games.slog --lexicon NWL23 --out rows.safetensors",
    "tilepipe encode archive/ --encoder planes --transpose --out rows.safetensors --shard-mb 500",
    "tilepipe selfplay --games 10000 | tilepipe encode --shuffle --seed 1 | python train.py",
  ],
  flags: FLAGS,
  async run(flags, inputs): Promise<void> {
    if (flags.sample === 0) throw new UsageError("--sample: A share of 0 would keep no turn");
    const output = new RowOutput(flags, inputs);
    if (!output.isStream) exitOnSignals();
    using threads = new Threads(flags.threads);
    threads.warmUp();
    const reasons: Record<string, number> = {};
    let run: Run | undefined;
    await forEachSource(inputs, flags, async (found) => {
      run ??= await startRun(found, flags, output, threads).catch(fatal);
      const fault = mismatch(run, found);
      if (fault) Deno.exitCode = 1;
      const source = fault ?? found.sourceFor(run.engine);
      if (typeof source === "string") reasons[source] = (reasons[source] ?? 0) + 1;
      else await run.stream.add(source).catch(fatal);
    });
    await run?.stream.finish();
    for (const [reason, count] of Object.entries(reasons)) {
      complain(`Skipped ${count} ${count === 1 ? "input" : "inputs"}: ${reason}`);
    }
    const { rows = 0, unknownTurns = 0 } = run?.stream ?? {};
    if (unknownTurns > 0) {
      complain(
        `Skipped ${unknownTurns} ${unknownTurns === 1 ? "turn" : "turns"}: ` +
          "the rack or the tiles exchanged are unknown, or the play was withdrawn",
      );
    }
    if (!run || rows === 0) {
      throw new InputError(output.isStream ? "No rows" : `No rows, so ${flags.out} is not written`);
    }
    if (output.isStream) return;
    output.warnOfStaleShards();
    const { choice } = run.first;
    const record: Infer<typeof RowsReportSchema> = {
      type: "rows",
      encoder: flags.encoder,
      ...lexiconFields(choice),
      rows,
      skipped: sum(Object.values(reasons)),
      reasons,
      seed: run.seed,
      files: output.files.map(({ path, count }) => ({ path, rows: count })),
    };
    writeRecord(flags.format, record, () =>
      [
        ...record.files.map(({ path, rows }) => `${path}: ${rows} rows of ${flags.encoder}`),
        `Lexicon: ${describeLexicon(choice.lexicon, choice.source)}`,
      ].map(printable));
  },
});

export default encode;
if (import.meta.main) await runCommand(encode);
