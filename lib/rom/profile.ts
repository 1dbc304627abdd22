// Where a ROM's cycles go, from the samples of the program counter in its log.
import { Buffer } from "node:buffer";
import { deflateSync, inflateSync } from "node:zlib";
import { InputError } from "../base/errors.ts";
import { mean, rounded, sum } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { romLog, type RomRun } from "./machines.ts";
import { notesOf } from "./pack.ts";
import type { ProfileSchema } from "./record_schema.ts";

/** NTSC: 262 scan lines of 3,420 clocks, of which the processor gets one in seven. */
export const CYCLES_A_FRAME = 262 * 3420 / 7;

const MAX_LINES_BYTES = 2 ** 21;

export type RomProfile = Infer<typeof ProfileSchema>;

/** The source line of each word of code, made small enough to keep in the ROM's notes. */
export function packLines(lines: readonly string[]): string {
  return deflateSync(lines.join(), { level: 9 }).toString("base64");
}

function unpackLines(packed: string): string[] {
  try {
    return inflateSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_LINES_BYTES })
      .toString().split(",");
  } catch {
    throw new InputError("The ROM's table of source lines is damaged");
  }
}

async function framesOfMoves(log: AsyncIterable<string>): Promise<number[]> {
  const frames: number[] = [];
  for await (const line of log) {
    if (line.startsWith("frames ")) frames.push(Number(line.split(" ")[1]));
  }
  return frames;
}

/** Samples by address, over the moves that `isWanted` picks. */
async function samplesOf(
  log: AsyncIterable<string>,
  isWanted: readonly boolean[],
): Promise<Map<number, number>> {
  const counts = new Map<number, number>();
  let [move, address] = [0, 0];
  const add = (samples: number) => counts.set(address, (counts.get(address) ?? 0) + samples);
  for await (const line of log) {
    const [figure, number] = line.split(" ");
    if (figure === "frames") move++;
    if (line[0] === "@" && isWanted[move]) {
      address = parseInt(line.slice(1), 16);
      add(1);
    }
    // A ROM of the first release logs its counts after each game.
    if (figure === "address") address = Number(number);
    if (figure === "samples") add(Number(number));
  }
  return counts;
}

/** Sampling takes time, so the games are played twice: once for the frames, and once for the shares. */
export async function romProfile(rom: Uint8Array, run: RomRun, minFrames = 0): Promise<RomProfile> {
  const notes = notesOf(rom);
  const lines = notes.lines === undefined ? undefined : unpackLines(notes.lines);
  if (!lines && minFrames > 0) {
    throw new InputError("This ROM profiles only whole games: build it again");
  }
  const frames = await framesOfMoves(romLog(rom, run));
  const isWanted = frames.map((count) => count >= minFrames);
  const wanted = frames.filter((_, move) => isWanted[move]);
  if (wanted.length === 0) {
    const slowest = frames.reduce((most, count) => Math.max(most, count), 0);
    throw new InputError(`No move took ${minFrames} frames: the slowest took ${slowest}`);
  }
  const counts = await samplesOf(romLog(rom, { ...run, isProfiled: true }), isWanted);
  const [total, cycles] = [sum(counts.values()), mean(wanted) * CYCLES_A_FRAME];
  const sharesBy = (nameOf: (address: number) => string): RomProfile["lines"] =>
    [...Map.groupBy(counts, ([address]) => nameOf(address))].map(([name, group]) => {
      const samples = sum(group.map(([, count]) => count));
      const share = samples / total;
      return { name, samples, share: rounded(share, 4), cyclesPerMove: Math.round(share * cycles) };
    }).sort((a, b) => b.samples - a.samples);
  return {
    type: "profile",
    samples: total,
    moves: wanted.length,
    cyclesPerMove: Math.round(cycles),
    // The compiler marks its own variants of a function with a suffix.
    functions: sharesBy((address) =>
      notes.symbols.findLast(([, start]) => start <= address)![0].split(".")[0]
    ),
    lines: lines ? sharesBy((address) => lines[address >> 1]) : [],
  };
}
