// The rollouts of several candidates, a deal at a time. All of them meet the same rack on nearly
// the same board, so the opponent's replies share most of their search.
import type { Random } from "../../base/random.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../../movegen/generator.ts";
import { boardAfter, copyBoard } from "../../rules/board.ts";
import { type Position, unseenTiles } from "../../rules/position.ts";
import type { Rack } from "../../rules/rack.ts";
import { type Beliefs, dealOf } from "./deal.ts";
import { rollOut, type RolloutGround, type RolloutResult } from "./rollout.ts";

export { MOST_SIBLINGS } from "../../movegen/kernel_layout.ts";

/**
 * Gives what each candidate's `Rollouts` would, except that the board of a result's `last` lasts
 * only until the next rollout. Nothing else may pin the generator meanwhile.
 */
export class SiblingRollouts {
  readonly #ground: RolloutGround;
  readonly #candidates: readonly RatedMove[];
  readonly #unseen: Rack;

  /** Of at most `MOST_SIBLINGS` candidates. */
  constructor(
    engine: Engine,
    winTable: WinTable,
    position: Position,
    candidates: readonly RatedMove[],
  ) {
    const { board } = position;
    this.#ground = {
      engine,
      generator: generatorOf(engine),
      winTable,
      position,
      spare: copyBoard(board),
    };
    this.#candidates = candidates;
    this.#unseen = unseenTiles(position);
    const boards = candidates.map(({ move }) => boardAfter(board, move, copyBoard(board)));
    this.#ground.generator.pinSiblings(board, boards);
  }

  /** Deals the hidden tiles. The function plays them out for the candidate with that index. */
  deal(plies: number, random: Random, beliefs?: Beliefs): (index: number) => RolloutResult {
    const { generator, position } = this.#ground;
    const deal = dealOf(position, this.#unseen, random, beliefs);
    const replies = generator.bestOnSiblings(deal.racks[1]);
    return (index) => {
      if (plies > 1 || !replies[index]) generator.returnToSibling(index);
      return rollOut(
        this.#ground,
        this.#candidates[index],
        deal,
        plies,
        random.copy(),
        replies[index],
      );
    };
  }
}
