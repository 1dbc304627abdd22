// A position's past turns in its record: "8D WO.D", "8D WO.D --" if withdrawn, "-3" or "-".
import { at, InputError, quote } from "../base/errors.ts";
import { exchangeCount } from "../game/transcript.ts";
import { type Board, copyBoard, liftPlay, squareOf } from "../rules/board.ts";
import { fitFault } from "../rules/legality.ts";
import { PASS, PLAYED_THROUGH } from "../rules/move.ts";
import { formatMove } from "../rules/notation.ts";
import type { PastTurn, Position } from "../rules/position.ts";
import type { Rules } from "../rules/rules.ts";
import { scorePlay } from "../rules/scoring.ts";
import { parseAction } from "./action.ts";
import type { HistoryReader } from "./cgp_setting.ts";

const WITHDRAWN = " --";

export function formatHistory({ rules, history }: Position): string[] {
  return history.map((turn) => {
    if (turn.kind === "pass") return "-";
    if (turn.kind === "exchange") return `-${turn.count}`;
    return formatMove(rules.tiles, turn.play) + (turn.kind === "withdrawn" ? WITHDRAWN : "");
  });
}

export function historyReader(written: readonly string[] | undefined): HistoryReader | undefined {
  return written && ((position) => parseHistory(written, position));
}

interface History {
  readonly written: readonly string[];
  readonly rules: Rules;
  /** The one that it leads to. */
  readonly board: Board;
}

/** In a stream of a game's positions, each history is the one before with a turn more. */
let last: History & { readonly turns: readonly PastTurn[] } | undefined;

function startsWith({ written, rules, board }: History, earlier: History): boolean {
  return rules.tiles === earlier.rules.tiles && rules.bingoBonus === earlier.rules.bingoBonus &&
    board.layout === earlier.board.layout &&
    earlier.written.every((text, index) => text === written[index]) &&
    earlier.board.squares.every((tile, square) => tile === board.squares[square]);
}

/** Takes the turns back one by one, which checks them against the board and gives their scores. */
export function parseHistory(
  written: readonly string[],
  { rules, board: now }: Position,
): PastTurn[] {
  const board = copyBoard(now);
  const takeBack = (text: string): PastTurn => {
    const isWithdrawn = text.endsWith(WITHDRAWN);
    const words = (isWithdrawn ? text.slice(0, -WITHDRAWN.length) : text).split(" ");
    const play = parseAction(rules.tiles, words, 0, false);
    if (play.kind === "pass") return PASS;
    if (play.kind === "exchange") return { kind: "exchange", count: exchangeCount(play) };
    if (play.kind !== "play") throw new InputError("Not a turn");
    if (!isWithdrawn) {
      const isThere = play.tiles.every((tile, index) =>
        tile === PLAYED_THROUGH || board.squares[squareOf(board.layout, play, index)] === tile
      );
      if (!isThere) throw new InputError("The play is not on the board");
      liftPlay(board, play);
    }
    const fault = fitFault(board, play);
    if (fault) throw new InputError(fault);
    if (isWithdrawn) return { kind: "withdrawn", play };
    return { kind: "play", play, score: scorePlay(rules, board, play) };
  };
  const turns: PastTurn[] = [];
  for (let left = written.length; left > 0; left--) {
    if (left === last?.written.length && startsWith({ written, rules, board }, last)) {
      turns.push(...last.turns.toReversed());
      break;
    }
    const text = written[left - 1];
    turns.push(at(() => `History ${quote(text)}`, () => takeBack(text)));
  }
  last = { written: [...written], rules, board: copyBoard(now), turns: turns.reverse() };
  return [...turns];
}
