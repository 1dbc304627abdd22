// What `play` can tell a person of the position, of words, and of the finished game.
import { reviewGame } from "../analysis/review/game.ts";
import { InputError } from "../base/errors.ts";
import { decimal } from "../base/options.ts";
import { recordOfTranscript } from "../formats/game_record.ts";
import { unseenCounts } from "../rules/position.ts";
import { BLANK } from "../rules/tiles.ts";
import { adviceOf, CANDIDATES, HINT, QUICK_REVIEW } from "../session/advice.ts";
import { judgeWords } from "../session/word_tools.ts";
import type { Prompt } from "./play_prompt.ts";
import { fitted, PANEL_WIDTH, type Shown } from "./play_screen.ts";
import { drawReview } from "./review.ts";
import { percent, styled } from "./style.ts";
import { wrapped } from "./width.ts";

const HINTS = 3;
const MOST_SECONDS = 600;

export async function showHint({ table: { session }, service }: Prompt): Promise<Shown> {
  session.checkTurn(session.activeSeat);
  const position = session.referee.game.position();
  const analysis = await service.analyse(session.engine, position, { ...HINT, top: HINTS });
  const said = adviceOf(position, analysis).moves.map(({ label, score, leave, win }) =>
    `Hint: ${label} for ${score}${leave && `, keeping ${leave}`}; wins ${
      analysis.exact ? "" : "about "
    }${percent(win!, 0)}`
  );
  return { said };
}

export async function showAnalysis(prompt: Prompt, seconds: string): Promise<Shown> {
  const { table: { session }, service, signal } = prompt;
  session.checkTurn(session.activeSeat);
  const position = session.referee.game.position();
  const request = seconds === ""
    ? CANDIDATES
    : { top: CANDIDATES.top, seconds: decimal(0.001, MOST_SECONDS)(seconds) };
  prompt.show({ said: ["Analysing..."] });
  const found = await service.analyse(session.engine, position, { ...request, signal });
  const { moves, analysis } = adviceOf(position, found);
  const row = (move: string, leave: string, score: string, win: string): string =>
    `${fitted(move, 20)} ${fitted(leave, 7)} ${score.padStart(5)} ${win.padStart(6)}`;
  return {
    panel: [
      styled("dim", row("Move", "Leave", "Score", "Win")),
      ...moves.map(({ label, leave, score, win }) => row(label, leave, `${score}`, percent(win!))),
    ],
    said: [analysis.summary],
  };
}

export function showJudgement({ table: { session } }: Prompt, words: string): Shown {
  const verdicts = judgeWords(session, words)
    .map(({ word, valid }) => `${word} is ${valid ? "" : "not "}valid`);
  return { said: [`${verdicts.join(", ")} in ${session.engine.lexicon.name}.`] };
}

export function showUnseen({ table: { session } }: Prompt): Shown {
  const { activeSeat, referee: { game: { rules, board, racks, bag } } } = session;
  const { letters, vowels } = rules.tiles;
  const rack = activeSeat === undefined ? [] : racks[activeSeat];
  const counts = [...unseenCounts({ rules, board, rack })];
  const group = (name: string, has: (tile: number) => boolean): string[] => {
    const tiles = counts.flatMap((count, tile) => count > 0 && has(tile) ? tile : []);
    return [
      styled("dim", `${name}: ${tiles.reduce((sum, tile) => sum + counts[tile], 0)}`),
      ...wrapped(tiles.map((tile) => `${letters[tile]}×${counts[tile]}`).join(" "), PANEL_WIDTH),
    ];
  };
  const total = counts.reduce((sum, count) => sum + count);
  return {
    panel: [
      ...group("Vowels", (tile) => tile !== BLANK && vowels[tile]),
      ...group("Consonants", (tile) => tile !== BLANK && !vowels[tile]),
      styled("dim", `Blanks: ${counts[BLANK]}`),
    ],
    said: [`${total} tiles are unseen, and ${bag.length} of them are in the bag.`],
  };
}

/** Against a bot, only the person's turns. */
export async function showReview(prompt: Prompt): Promise<Shown> {
  const { table: { session }, service, signal } = prompt;
  if (!session.referee.isOver) throw new InputError("A game is reviewed once it is over");
  const { humanSeats, engine, plan } = session;
  const [game, seat] = [session.transcript(), humanSeats.length === 1 ? humanSeats[0] : undefined];
  const onTurn = ({ turn }: { turn: number }): void =>
    prompt.hasPerson ? prompt.show({ said: [`Reviewing turn ${turn + 1}...`] }) : undefined;
  onTurn({ turn: 0 });
  const review = await service.consult(
    engine,
    (analyst) =>
      reviewGame(analyst, game, { ...QUICK_REVIEW, seat, signal, onTurn, sharesThreads: true }),
  );
  return {
    page: drawReview(recordOfTranscript(game), review, plan.lexicon, seat),
    said: ["Enter shows the board again, new starts a game, and q quits."],
  };
}
