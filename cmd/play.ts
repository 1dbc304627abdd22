import process from "node:process";
import { createInterface } from "node:readline";
import { AnalysisService } from "../lib/analysis/service.ts";
import { printable } from "../lib/base/errors.ts";
import { freshSeed, Random } from "../lib/base/random.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { THREADS_FLAG } from "../lib/cli/flags.ts";
import { writeText } from "../lib/cli/output.ts";
import { openTable, SESSION_FLAGS } from "../lib/cli/sessions.ts";
import { isFile } from "../lib/host/files.ts";
import { type Console, PlayLoop } from "../lib/terminal/play_loop.ts";

const [HOME, CLEAR, SAVE_CURSOR, RESTORE_CURSOR] = ["\x1b[H", "\x1b[2J", "\x1b7", "\x1b8"];

function openConsole(): Console & Disposable {
  const hasPerson = Deno.stdin.isTerminal();
  const isScreen = hasPerson && Deno.stdout.isTerminal() && Deno.env.get("TERM") !== "dumb";
  const keyboard = createInterface({
    input: process.stdin,
    output: process.stdout,
    terminal: isScreen,
  });
  const typed = keyboard[Symbol.asyncIterator]();
  const interrupted = new AbortController();
  let [isOpen, drawn]: [boolean, readonly string[]] = [true, []];
  keyboard.on("close", () => isOpen = false).on("SIGINT", () => {
    interrupted.abort();
    keyboard.close();
  });
  return {
    hasPerson,
    isScreen,
    signal: interrupted.signal,
    readLine: async () => (await typed.next()).value,
    draw(lines): void {
      drawn = lines;
      writeText(`${isScreen ? HOME + CLEAR : "\n"}${lines.join("\n")}\n`);
      if (isScreen && isOpen) keyboard.prompt(true);
    },
    retouch(lines): void {
      const hasScrolled = drawn.length >= process.stdout.rows;
      if (hasScrolled || lines.every((line, row) => line === drawn[row])) return;
      drawn = drawn.toSpliced(0, lines.length, ...lines);
      writeText(SAVE_CURSOR + HOME + lines.join("\r\n") + RESTORE_CURSOR);
    },
    [Symbol.dispose]: () => keyboard.close(),
  };
}

const play = defineCommand({
  name: "play",
  needs: ["run", "ffi"],
  summary: "Play a game in the terminal",
  examples: [
    "tilepipe play --player casual",
    "tilepipe play --lexicon CSW24.txt --player best --challenge five-point --clock tournament",
    "tilepipe play --player human:name=First --player human:name=Second",
    "tilepipe play --resume last",
  ],
  flags: { ...SESSION_FLAGS, ...THREADS_FLAG },
  async run(flags): Promise<void> {
    const table = await openTable(flags);
    try {
      using service = new AnalysisService({ threads: flags.threads });
      using console = openConsole();
      await new PlayLoop(table, service, console, new Random(flags.seed ?? freshSeed())).run();
    } finally {
      await table[Symbol.asyncDispose]();
    }
    if (!await isFile(table.path)) return writeText("\n");
    const next = table.session.referee.isOver ? "" : "; go on with --resume";
    writeText(`\nSaved as ${printable(table.path)}${next}\n`);
  },
});

export default play;
if (import.meta.main) await runCommand(play);
