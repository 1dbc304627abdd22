// What a person can type during a game.
import { InputError, quote } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import { isAsTyped, readTypedPlay } from "../game/typed_play.ts";
import { phoniesOf } from "../rules/legality.ts";
import { PASS } from "../rules/move.ts";
import { spelledOut } from "../rules/notation.ts";
import { parseRack } from "../rules/rack.ts";
import { scorePlay } from "../rules/scoring.ts";
import { formatWord } from "../rules/tiles.ts";
import { showAnalysis, showHint, showJudgement, showReview, showUnseen } from "./play_advice.ts";
import { chooseNewGame } from "./play_new_game.ts";
import { isYes, type Prompt, splitCommand } from "./play_prompt.ts";
import { chooseSavedGame } from "./play_saved.ts";
import type { Shown } from "./play_screen.ts";

const HELP: Shown = {
  panel: [
    "exchange ABC  give tiles back",
    "pass, challenge, undo, resign",
    "shuffle       reorder your rack",
    "unseen        count the tiles to come",
    "check WORD    whether it is valid",
    "hint          three good moves, at once",
    "analyse [S]   the best moves, in S seconds",
    "pause         stop the clocks",
    "new           choose an opponent and rules",
    "games         open a saved game",
    "review        the finished game",
    "q to quit; the game is saved",
  ],
  said: [
    "8H QUIZ plays across and H8 QUIZ down: the whole word, or only your letters.",
    "A blank is found for you; to choose, type its letter alone in lower case: QUiZ.",
  ],
};

type Command = (prompt: Prompt, rest: string) => Promise<Shown | void> | Shown | void;

const COMMANDS: Record<string, Command> = {
  exchange({ table: { session } }, rest): void {
    const tiles = parseRack(
      session.engine.rules.tiles,
      rest.replaceAll(" ", ""),
      session.referee.game.position().rack,
    );
    session.move(session.activeSeat, { kind: "exchange", tiles });
  },
  pass: ({ table: { session } }) => session.move(session.activeSeat, PASS),
  challenge: ({ table: { session } }) => session.challenge(session.activeSeat),
  undo: ({ table }) => table.undo(table.session.activeSeat),
  async resign(prompt): Promise<void> {
    const { session } = prompt.table;
    const seat = session.activeSeat;
    const asks = prompt.hasPerson && !session.referee.isOver;
    if (asks && !isYes(await prompt.ask({ said: ["Resign, and lose this game? (y/n)"] }))) return;
    session.resign(seat);
  },
  async pause(prompt): Promise<void> {
    const { session } = prompt.table;
    session.pause(true);
    const line = await prompt.ask({ page: [], said: ["The clocks are stopped. Enter goes on."] });
    if (line !== undefined) session.pause(false);
  },
  shuffle: (prompt) => prompt.shuffleRack(),
  unseen: showUnseen,
  check: showJudgement,
  hint: showHint,
  analyse: showAnalysis,
  review: showReview,
  new: chooseNewGame,
  games: chooseSavedGame,
  help: () => HELP,
};

const SHORT_FORMS = new Map(Object.entries({
  x: "exchange",
  ex: "exchange",
  exch: "exchange",
  "-": "pass",
  "?": "help",
  analyze: "analyse",
}));

export function isQuit(line: string): boolean {
  return /^(q|quit|exit)$/i.test(line.trim());
}

/** Whether the line makes sense while a bot is thinking. */
export function isUrgent(line: string): boolean {
  return /^((undo|help|\?|shuffle|unseen|pause|resign|new|games)?|check \D+)$/i.test(line.trim());
}

async function playTyped(prompt: Prompt, text: string): Promise<Shown | void> {
  const { session } = prompt.table;
  const { activeSeat: seat, referee } = session;
  session.checkTurn(seat);
  const { rules, board } = referee.game;
  const play = readTypedPlay(referee.game.position(), text, referee.isWord);
  // Under the void rule a script's play can form nothing but valid words.
  const asks = !isAsTyped(rules.tiles, text, play) && !referee.faultOf(play) &&
    (prompt.hasPerson || referee.rule !== "void");
  if (asks) {
    const words = phoniesOf(board, play, () => false).map((word) => formatWord(rules.tiles, word));
    const question = `That is ${spelledOut(rules.tiles, board, play)} for ${
      scorePlay(rules, board, play)
    }${words.length > 1 ? `, forming ${words.join(", ")}` : ""}. Play it? (y/n)`;
    if (!isYes(await prompt.ask({ said: [question] }))) return { said: ["Nothing was played."] };
  }
  session.move(seat, play);
}

export async function obey(prompt: Prompt, line: string): Promise<Shown | void> {
  const [first, rest] = splitCommand(line.trim().replace(/^-(?=\S)/, "exchange "));
  const name = SHORT_FORMS.get(first) ?? first;
  if (first === "") return;
  // "pass 8h" is a play.
  if (Object.hasOwn(COMMANDS, name) && (!/\d/.test(rest) || /^[\d.]+$/.test(rest))) {
    return await COMMANDS[name](prompt, rest);
  }
  if (!/\d/.test(line)) {
    throw new InputError(
      `Unknown command ${quote(first)}${suggestion(first, Object.keys(COMMANDS))}`,
    );
  }
  return await playTyped(prompt, line.replace(/^\s*play\s+(?=\S+\s+\S)/i, ""));
}
