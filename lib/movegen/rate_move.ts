// The static equity of one given move, worked out plainly. The kernel must agree with it.
import { InputError, quote } from "../base/errors.ts";
import { wordJudge } from "../lexicon/judge.ts";
import { squareOf } from "../rules/board.ts";
import { moveFault } from "../rules/legality.ts";
import { leaveAfter, type Move, type Play } from "../rules/move.ts";
import { parseMoveOnBoard } from "../rules/notation.ts";
import { bagSize, endgameOpponentRack, type Position } from "../rules/position.ts";
import type { Rules } from "../rules/rules.ts";
import { scorePlay } from "../rules/scoring.ts";
import { joinLetters, letterOf, pointsOf } from "../rules/tiles.ts";
import type { Engine } from "./engine.ts";
import { RATED_PASS, type RatedMove } from "./generator.ts";
import { leaveValue, POINT } from "./leave_table.ts";

/** What not going out costs on top of the leftover tiles. */
export const STAYING_IN_PENALTY = 10;
/** For each step of multiplier on a premium square beside a vowel of the opening play. */
export const OPENING_VOWEL_PENALTY = 0.35;

export function rateMove({ leaves }: Engine, position: Position, move: Move): RatedMove {
  if (move.kind === "pass") return RATED_PASS;
  const { rules, board, rack } = position;
  const leave = leaveAfter(rack, move);
  const score = move.kind === "play" ? scorePlay(rules, board, move) : 0;
  let equity = score;
  if (bagSize(position) > 0) equity += leaveValue(leaves, leave);
  else if (leave.length === 0) equity += 2 * pointsOf(rules.tiles, endgameOpponentRack(position));
  else equity -= 2 * pointsOf(rules.tiles, leave) + STAYING_IN_PENALTY;
  if (move.kind === "play" && board.tileCount === 0) equity -= openingPenalty(rules, move);
  return { move, score, equity: Math.round(equity * POINT) / POINT + 0 };
}

/** A vowel beside a premium square lets the opponent score there. */
function openingPenalty({ tiles, layout }: Rules, play: Play): number {
  const { size, letterMultipliers, wordMultipliers } = layout;
  let steps = 0;
  for (const [index, tile] of play.tiles.entries()) {
    for (const side of tiles.vowels[letterOf(tile)] ? [-1, 1] : []) {
      const lane = (play.down ? play.column : play.row) + side;
      const square = squareOf(layout, play, index) + side * (play.down ? 1 : size);
      if (lane >= 0 && lane < size) {
        steps += letterMultipliers[square] + wordMultipliers[square] - 2;
      }
    }
  }
  return steps * OPENING_VOWEL_PENALTY;
}

/** A move that the user named, which must be legal. */
export function rateNamedMove(engine: Engine, position: Position, text: string): RatedMove {
  const { rules, board } = position;
  const written = text.replace(/^\s*pass\s*$/i, "-");
  const isWord = wordJudge(engine.lexicon.graph, rules.variant);
  const readings = [written, joinLetters(rules.tiles, written)]
    .map((spelling) => parseMoveOnBoard(rules.tiles, board, spelling));
  const move = readings.find((move) => !moveFault(position, move, isWord)) ?? readings[0];
  const fault = moveFault(position, move, isWord);
  if (fault) throw new InputError(`The move ${quote(text)}: ${fault}`);
  return rateMove(engine, position, move);
}
