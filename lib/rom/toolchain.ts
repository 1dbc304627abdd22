// Compiles genesis/ for the console, or for this machine.
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { fileURLToPath } from "../host/paths.ts";
import { findProgram } from "../host/programs.ts";
import { IS_REMOTE } from "../host/shipped.ts";
import { layoutForC, PACK_ADDRESS } from "./pack_layout.ts";

export const SOURCES = fileURLToPath(new URL("../../genesis/", import.meta.url));

const CROSS_PREFIXES = ["m68k-elf-", "m68k-linux-gnu-"];

const CONSOLE_FLAGS = [
  ["-m68000", "-O2", "-ffreestanding", "-nostdlib", "-static", "-fno-pic", "-fomit-frame-pointer"],
  // The 68000 faults on a word at an odd address, and these passes merge bytes into words.
  [
    "-fno-store-merging",
    "-fno-tree-vectorize",
    "-fno-expensive-optimizations",
    "-fno-tree-loop-distribute-patterns",
  ],
  // Code is an eighth smaller so, and the 68000 predicts no branches.
  ["-freorder-blocks-algorithm=simple"],
  // Each build has only one of the two searches.
  ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"],
  // For the profile's source lines.
  ["-g"],
  ["-fno-delete-null-pointer-checks", "-Wl,--build-id=none,-z,noexecstack"],
].flat();

/** A server does not list its folders. */
export function requireSources(): void {
  if (IS_REMOTE) throw new InputError("This needs the C sources; install from a clone, not a URL");
}

function sourcesIn(folder: string): string[] {
  requireSources();
  return [...Deno.readDirSync(join(SOURCES, folder))].map(({ name }) => join(SOURCES, folder, name))
    .filter((path) => /\.[cs]$/.test(path)).sort();
}

async function run(program: string, args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args }).output();
  if (success) return new TextDecoder().decode(stdout);
  const lines = new TextDecoder().decode(stderr).trim().split("\n");
  throw new InputError(
    `${program} failed: ${lines.find((line) => /error|undefined|overflow/.test(line)) ?? lines[0]}`,
  );
}

/** Writes layout.h into `folder`, where the compiler will find it. */
async function engineArguments(shadow: boolean, folder: string): Promise<string[]> {
  await Deno.writeTextFile(join(folder, "layout.h"), layoutForC());
  return [
    "-std=gnu11",
    "-Wall",
    `-I${folder}`,
    `-DUSES_SHADOW=${Number(shadow)}`,
    ...sourcesIn("engine"),
  ];
}

export interface ConsoleCode {
  readonly bytes: Uint8Array;
  readonly symbols: [string, number][];
  /** The source line of each word of code, such as "engine/walk.c:12". */
  readonly lines: string[];
  readonly ramBytes: number;
}

export async function compileForConsole(shadow: boolean, folder: string): Promise<ConsoleCode> {
  const prefix = CROSS_PREFIXES.find((prefix) => findProgram(`${prefix}gcc`));
  if (prefix === undefined) {
    throw new InputError(
      'A ROM needs m68k-elf-gcc or m68k-linux-gnu-gcc; on Debian or Ubuntu, run "apt install gcc-m68k-linux-gnu"',
    );
  }
  const [elf, binary] = [join(folder, "rom.elf"), join(folder, "rom.bin")];
  const script = join(SOURCES, "console", "rom.ld");
  await run(`${prefix}gcc`, [
    ...CONSOLE_FLAGS,
    ...await engineArguments(shadow, folder),
    ...sourcesIn("console"),
    `-Wl,--defsym=pack_address=${PACK_ADDRESS}`,
    "-T",
    script,
    "-o",
    elf,
  ]);
  await run(`${prefix}objcopy`, ["-O", "binary", elf, binary]);
  const table = (await run(`${prefix}nm`, ["-n", elf])).trim().split("\n").map((line) =>
    line.split(" ")
  );
  const addressOf = (wanted: string): number =>
    parseInt(table.find(([, , name]) => name === wanted)![0], 16);
  const bytes = await Deno.readFile(binary);
  const addresses = Array.from({ length: bytes.length >> 1 }, (_, at) => (2 * at).toString(16));
  const places = await run(`${prefix}addr2line`, ["-e", elf, ...addresses]);
  return {
    bytes,
    lines: places.trim().split("\n").map((place) => place.match(/\w+\/\w+\.[chs]:\d+/)?.[0] ?? "?"),
    symbols: table.filter(([, kind]) => kind.toLowerCase() === "t").map((
      [address, , name],
    ) => [name, parseInt(address, 16)]),
    ramBytes: addressOf("ram_end") - addressOf("ram_start"),
  };
}

/** Returns the program's path. */
export async function compileNatively(shadow: boolean, folder: string): Promise<string> {
  const compiler = findProgram("cc", "gcc", "clang");
  if (!compiler) {
    throw new InputError(
      'The native build needs a C compiler; on Debian or Ubuntu, run "apt install gcc"',
    );
  }
  const program = join(folder, "native");
  await run(compiler, [
    "-O2",
    ...await engineArguments(shadow, folder),
    join(SOURCES, "native.c"),
    "-o",
    program,
  ]);
  return program;
}
