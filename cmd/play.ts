import process from "node:process";
import { createInterface } from "node:readline";
import { AnalysisService } from "../lib/analysis/service.ts";
import { InputError } from "../lib/base/errors.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { THREADS_FLAG } from "../lib/cli/flags.ts";
import { writeText } from "../lib/cli/output.ts";
import { openSession, SESSION_FLAGS } from "../lib/cli/sessions.ts";
import { isFile } from "../lib/host/files.ts";
import { isQuit, isUrgent, obey } from "../lib/terminal/play_commands.ts";
import { drawPlayScreen } from "../lib/terminal/play_screen.ts";
import { printable } from "../lib/terminal/style.ts";

const CLEAR_SCREEN = "\x1b[H\x1b[2J";

const play = defineCommand({
  name: "play",
  needs: ["run", "ffi"],
  summary: "Play a game in the terminal",
  examples: [
    "tilepipe play",
    "tilepipe play --lexicon CSW24.txt --player best --challenge five-point",
    "tilepipe play --player human:name=First --player human:name=Second",
    "tilepipe play --resume last",
  ],
  flags: { ...SESSION_FLAGS, ...THREADS_FLAG },
  async run(flags): Promise<void> {
    const session = await openSession(flags);
    using service = new AnalysisService({ threads: flags.threads });
    const terminal = Deno.stdin.isTerminal() && Deno.stdout.isTerminal() &&
      Deno.env.get("TERM") !== "dumb";
    const keyboard = createInterface({ input: process.stdin, output: process.stdout, terminal });
    const lines = keyboard[Symbol.asyncIterator]();
    let isOpen = true;
    keyboard.on("close", () => isOpen = false).on("SIGINT", () => keyboard.close());
    const show = (messages: readonly string[] = []): void => {
      if (!terminal && session.isThinking) return;
      writeText(
        `${terminal ? CLEAR_SCREEN : "\n"}${
          drawPlayScreen(session, session.activeSeat, messages).join("\n")
        }\n`,
      );
      if (terminal && isOpen) keyboard.prompt(true);
    };
    const isDone = (): boolean =>
      session.referee.game.end !== "unfinished" &&
      !(session.referee.challengeable && session.activeSeat === session.referee.game.onTurn);
    const done = Promise.withResolvers<{ value?: string }>();
    const stopListening = session.listen(() => {
      show();
      if (isDone()) done.resolve({});
    });
    show([session.notice, "Type a play such as 8H QUIZ, or help."]);
    while (!isDone()) {
      // A script's lines wait their turn. At a terminal, a person may interrupt the bot.
      if (!terminal) await session.settled();
      const { value: line } = await Promise.race([done.promise, lines.next()]);
      if (line === undefined || isQuit(line)) break;
      if (!isUrgent(line)) await session.settled();
      if (session.referee.game.end !== "unfinished" && !/^\s*(challenge|undo)/i.test(line)) break;
      const { version } = session;
      try {
        const messages = await obey(session, session.activeSeat, line, service);
        if (session.version === version) show(messages);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        show([error.message]);
      }
    }
    stopListening();
    keyboard.close();
    await session[Symbol.asyncDispose]();
    const path = printable(session.path);
    if (!await isFile(session.path)) return writeText("\n");
    writeText(
      `\nSaved as ${path}${
        session.referee.game.end === "unfinished" ? "; go on with --resume" : ""
      }\n`,
    );
  },
});

export default play;
if (import.meta.main) await runCommand(play);
