// Runs a ROM with no screen, and gives the lines of its log.
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { readLines } from "../base/lines.ts";
import { isFile, scratchFolder, writeFile } from "../host/files.ts";
import { findProgram } from "../host/programs.ts";
import { writeHeader } from "./header.ts";
import { hasCurrentFilters, notesOf, withBatch } from "./pack.ts";
import { compileNatively, requireSources, SOURCES } from "./toolchain.ts";

/** `native` is no emulator: it is the same engine compiled for this machine. */
export const MACHINES = ["blastem", "mame", "native"] as const;
export const BUTTONS = ["up", "down", "left", "right", "a", "b", "c", "start"] as const;

/** Several times what the slowest game takes, so that a ROM that hangs is given up. */
const FRAMES_A_GAME = 100_000;

const LOG_PREFIX = "KDEBUG MESSAGE: ";

export interface RomRun {
  readonly machine: typeof MACHINES[number];
  readonly firstSeed: number;
  readonly games: number;
  readonly isProfiled?: boolean;
  /** Start at the title and press these in turn, in place of a batch of games. MAME only. */
  readonly pad?: readonly string[];
  /** Where to save the last picture. MAME only. */
  readonly screenshot?: string;
}

async function commandOf(
  rom: Uint8Array,
  path: string,
  run: RomRun,
  folder: string,
): Promise<string[]> {
  const { machine, firstSeed, games } = run;
  if (machine === "native") {
    const shadow = notesOf(rom).shadow && hasCurrentFilters(rom);
    return [await compileNatively(shadow, folder), path, `${firstSeed}`, `${games}`];
  }
  const program = findProgram(machine);
  if (!program) {
    throw new InputError(
      `${machine} is not installed; on Debian or Ubuntu, run "apt install ${machine}"`,
    );
  }
  const frames = Math.min(2 ** 31 - 1, FRAMES_A_GAME * games);
  if (machine === "blastem") return [program, "-t", "-b", `${frames}`, path];
  const options =
    "genesis -noreadconfig -video none -sound none -nothrottle -skip_gameinfo -noplugins -snapshot_directory .";
  requireSources();
  const script = join(SOURCES, "mame.lua");
  return [
    program,
    ...options.split(" "),
    "-cart",
    path,
    "-autoboot_script",
    script,
    "-seconds_to_run",
    `${Math.ceil(frames / 60)}`,
  ];
}

export async function* romLog(rom: Uint8Array, run: RomRun): AsyncGenerator<string> {
  const { machine, pad, screenshot } = run;
  await using folder = await scratchFolder();
  const path = join(folder.path, "rom.bin");
  const copy = withBatch(rom, run.firstSeed, pad ? 0 : run.games, run.isProfiled ?? false);
  writeHeader(copy, notesOf(rom).lexicon);
  await writeFile(path, copy);
  const [program, ...args] = await commandOf(rom, path, run, folder.path);
  const env = {
    HOME: folder.path,
    SDL_VIDEODRIVER: "dummy",
    SDL_AUDIODRIVER: "dummy",
    TILEPIPE_PAD: pad?.join() ?? "",
  };
  const child = new Deno.Command(program, {
    args,
    env,
    cwd: folder.path,
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const lastLine = machine === "mame" ? "stopped" : "done";
  let isWhole = false;
  try {
    for await (const { text = "" } of readLines(child.stdout)) {
      if (machine !== "native" && !text.startsWith(LOG_PREFIX)) continue;
      const line = text.replace(LOG_PREFIX, "");
      if (line === "crash") throw new InputError(`The ROM crashed in ${machine}`);
      if ((isWhole = line === lastLine)) break;
      yield line;
    }
  } finally {
    // BlastEm ignores a polite request while it runs a batch.
    await Promise.allSettled([Promise.try(() => child.kill("SIGKILL")), child.status]);
  }
  if (!isWhole) throw new InputError(`${machine} stopped before the ROM had finished`);
  if (screenshot === undefined) return;
  const shot = join(folder.path, "shot.png");
  if (!await isFile(shot)) throw new InputError(`${machine} took no screenshot`);
  await writeFile(screenshot, await Deno.readFile(shot));
}
