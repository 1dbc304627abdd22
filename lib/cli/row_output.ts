// Where the command line sends rows.
import { basename, dirname, join } from "node:path";
import { quote, UsageError } from "../base/errors.ts";
import { anyText, decimal, wholeNumber } from "../base/options.ts";
import { filesIn } from "../host/files.ts";
import type { Metadata } from "../rows/safetensors.ts";
import { frames, Parts, RowFile, type RowSink, rowsThatFit } from "../rows/sinks.ts";
import type { RowLayout } from "../rows/tensors.ts";
import { type FlagValues, optionalFlag } from "./flags.ts";
import { complain } from "./messages.ts";
import { writeBytes } from "./output.ts";
import { checkOutput, checkOutputFolder } from "./output_guard.ts";

export const MEGABYTE = 1e6;
const EXTENSION = ".safetensors";
const ROWS_IN_FRAME = 256;

export const ROW_OUTPUT_FLAGS = {
  out: optionalFlag(
    "FILE",
    "the .safetensors to write (default: frames on standard output)",
    anyText,
  ),
  shardMb: optionalFlag(
    "MB",
    "write FILE.00001.safetensors and so on, each at most this large",
    decimal(0.001, 1e6),
  ),
  batch: optionalFlag(
    "N",
    `rows in a frame on standard output (default: ${ROWS_IN_FRAME})`,
    wholeNumber(1, 65_536),
  ),
};

type Flags = FlagValues<typeof ROW_OUTPUT_FLAGS>;

export class RowOutput {
  readonly files: RowFile[] = [];
  readonly isStream: boolean;
  readonly #flags: Flags;
  /** Of the shards' paths. */
  readonly #stem: string;

  /** Refuses what cannot be written, before any work is done. */
  constructor(flags: Flags & Parameters<typeof checkOutput>[4], inputs: readonly string[]) {
    const { out = "-", shardMb, batch } = flags;
    this.#flags = flags;
    this.#stem = out.replace(/\.safetensors$/i, "");
    this.isStream = out === "-";
    if (this.isStream) {
      if (shardMb !== undefined) throw new UsageError("--shard-mb needs --out");
      if (!Deno.stdout.isTerminal()) return;
      throw new UsageError("Rows are binary; name a file with --out, or pipe them to a program");
    }
    if (/\.(npz|npy|pt|h5|parquet|csv)$/i.test(out)) {
      throw new UsageError(
        `--out: ${quote(out)} would hold safetensors; end its name in ${EXTENSION}`,
      );
    }
    if (batch !== undefined) throw new UsageError("--batch is for standard output, not --out");
    if (shardMb === undefined || out === "") checkOutput("--out", out, "tensors", inputs, flags);
    else checkOutputFolder("--out", dirname(this.#shardPath(1)), "tensors", this.#isShard, flags);
  }

  open(layout: RowLayout, metadata: Metadata): RowSink {
    const { out, shardMb, batch = ROWS_IN_FRAME } = this.#flags;
    if (this.isStream) return frames(layout, metadata, batch, writeBytes, () => !Deno.exitCode);
    const rows = shardMb === undefined
      ? Infinity
      : rowsThatFit(layout, metadata, Math.floor(shardMb * MEGABYTE));
    return new Parts(layout, rows, () => {
      const path = shardMb === undefined ? out! : this.#shardPath(this.files.length + 1);
      this.files.push(new RowFile(path, layout, metadata));
      return this.files.at(-1)!;
    });
  }

  /** A pattern that matches this run's shards would match those too. */
  warnOfStaleShards(): void {
    if (this.#flags.shardMb === undefined) return;
    const folder = dirname(this.#shardPath(1));
    const written = new Set(this.files.map(({ path }) => basename(path)));
    const stale = filesIn(folder).filter((name) => this.#isShard(name) && !written.has(name));
    if (stale.length === 0) return;
    const others = stale.length > 1 ? ` and ${stale.length - 1} more are` : " is";
    complain(`${quote(join(folder, stale[0]))}${others} left from an earlier run`);
  }

  #shardPath(number: number): string {
    return `${this.#stem}.${`${number}`.padStart(5, "0")}${EXTENSION}`;
  }

  readonly #isShard = (name: string): boolean => {
    const number = /\.(\d{5,})\.safetensors$/.exec(name)?.[1];
    return number !== undefined && name === basename(this.#shardPath(Number(number)));
  };
}
