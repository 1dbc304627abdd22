// A player with a person's limits. It takes the best of the moves that it knows and notices.
import { Random } from "../../base/random.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../../movegen/generator.ts";
import { wordsFormed } from "../../rules/board.ts";
import { leaveAfter, type Move, PASS, placedCount, type Play } from "../../rules/move.ts";
import { bagSize, type Position } from "../../rules/position.ts";
import { BLANK, type Tile } from "../../rules/tiles.ts";
import { definePlayerType, type Player, type PlayerType } from "../player.ts";
import { crudeLeaveValue } from "./crude_leave.ts";
import { type Skill, SKILLS } from "./skills.ts";
import { lotOf, openCommonWords, vocabularyOf } from "./vocabulary.ts";

/** Even a beginner does not spend a blank for a point or two more. */
const BEGINNERS_BLANK = 8;
/** Without learnt leave values, people exchange only when their plays are this much worse. */
const EXCHANGE_RELUCTANCE = 8;

function valueOf(
  { leaves }: Skill,
  position: Position,
  { move, score, equity }: RatedMove,
): number {
  if (leaves === "learnt" || bagSize(position) === 0) return equity;
  const leave = leaveAfter(position.rack, move);
  const kept = leaves === "crude"
    ? crudeLeaveValue(position.rules.tiles, leave)
    : BEGINNERS_BLANK * leave.filter((tile) => tile === BLANK).length;
  // Of exchanges that seem alike, the largest is taken.
  return move.kind === "play" ? score + kept : kept - EXCHANGE_RELUCTANCE - leave.length / 10;
}

/** A word that does not come to mind on this turn is missed wherever it would fit. */
function notices(skill: Skill, turn: number, play: Play, words: readonly Tile[][]): boolean {
  const placeLot = new Random(turn, play.row, play.column, +play.down, play.tiles.length).float();
  return placeLot < skill.perPlace * skill.perCrossWord ** (words.length - 1) &&
    lotOf(turn, words[0]) < skill.perTile ** (placedCount(play) - 2);
}

export function personPlayer(
  engine: Engine,
  skill: Skill,
  commonWords: ReadonlySet<string> | undefined,
): Player {
  const generator = generatorOf(engine);
  const knows = vocabularyOf(skill, engine.rules.tiles, commonWords);
  return {
    choose(position, random): Move {
      const turn = random.uint32();
      const count = generator.listAll(position);
      const bestOf = (isSeen: (play: Play, words: Tile[][]) => boolean): Move => {
        let [best, bestValue]: [Move, number] = [PASS, -Infinity];
        for (let index = 0; index < count; index++) {
          const rated = generator.listed(index, position.board);
          const value = valueOf(skill, position, rated);
          if (value <= bestValue) continue;
          const { move } = rated;
          if (move.kind === "play") {
            const words = wordsFormed(position.board, move);
            if (!isSeen(move, words) || !words.every(knows)) continue;
          }
          [best, bestValue] = [move, value];
          // The list is in order of equity.
          if (skill.leaves === "learnt") break;
        }
        return best;
      };
      const move = bestOf((play, words) => notices(skill, turn, play, words));
      // Nobody passes without a longer look.
      return move.kind === "pass" ? bestOf(() => true) : move;
    },
  };
}

export function levelType(level: string): PlayerType {
  const skill = SKILLS[level];
  return definePlayerType({
    options: {},
    prepare: (_, { engine, reporter }) =>
      openCommonWords(engine.lexicon, skill.grade, level, reporter),
    create: (commonWords, engine) => personPlayer(engine, skill, commonWords),
  });
}
